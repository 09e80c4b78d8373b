"""Finding, loading and reloading mods, and what they declare."""
