"""Race. `rules.py` puts it together."""
