"""A client's copy of a match."""
