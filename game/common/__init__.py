"""What the desktop game and the server share."""
