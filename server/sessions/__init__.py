"""Who is connected, and where each of them is."""
