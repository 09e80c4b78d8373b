"""The built-in games. Each is a mod like any other, and is loaded before the rest."""
