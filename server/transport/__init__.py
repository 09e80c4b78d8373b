"""Sockets and their limits. A gateway sees them through `ports`."""
