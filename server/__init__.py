"""The server. Only its flags, its protocols and `server.testing` are public."""
