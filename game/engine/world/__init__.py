"""A running world: what a system sees of it, and what steps it."""
