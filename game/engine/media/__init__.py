"""Mods' pictures and sounds: from a file as it was saved to the one form that clients get."""
