"""The server. Only its flags, its protocols and `server.testing` are public."""

import game  # noqa: F401 (it puts the path in order)
