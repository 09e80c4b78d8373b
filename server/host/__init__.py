"""What the host decides for the whole server."""
