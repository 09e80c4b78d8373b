"""Turns a line of text in any script into pixels. It needs no window."""
