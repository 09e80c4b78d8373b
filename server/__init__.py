"""The server. Only its flags, its wires and `server.testing` are public."""
