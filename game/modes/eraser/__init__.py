"""Eraser: the mode, its bot, and shoving."""
