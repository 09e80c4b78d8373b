"""Reaching a server, and speaking its protocol."""
