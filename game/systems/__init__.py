"""The systems that the server and every client's prediction run."""
