"""Built-in mods that a room or a round can switch on."""
