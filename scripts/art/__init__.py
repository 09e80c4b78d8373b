"""The drawings behind the built-in art. scripts/make_art.py saves them."""
