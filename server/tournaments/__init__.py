"""Knockout events. Nothing in here knows a protocol."""
