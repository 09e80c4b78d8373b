"""The engine, the game modes and the desktop client. Only `api` and `components` are public."""
