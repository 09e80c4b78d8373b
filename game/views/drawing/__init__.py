"""How the desktop draws: shapes, text, pictures and the perspective view."""
