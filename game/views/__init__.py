"""The desktop screens. Internal."""
