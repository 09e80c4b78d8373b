"""The native messages and packets, each declared once."""
