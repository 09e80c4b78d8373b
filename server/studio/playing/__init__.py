"""Matches that run in a browser's worker, and are relayed by this server."""
