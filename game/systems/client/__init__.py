"""The systems that only a client runs."""
