"""What the render system draws with. It needs no window."""
