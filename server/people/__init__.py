"""Who is connected, where each of them is, and what they may do and see."""
