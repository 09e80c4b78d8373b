"""Doodle: the mode, and its words."""
