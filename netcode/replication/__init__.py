"""Keeping a client's copy of a world in step: what changed, who is sent it, and the clocks."""
