"""The protocols of the three original games."""
