"""The desktop client, less its screens. Internal."""
