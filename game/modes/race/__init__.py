"""Race. `mode.py` puts it together."""
