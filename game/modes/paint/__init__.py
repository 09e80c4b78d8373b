"""Paint: the mode, and its board as the Ball Game knows it."""
