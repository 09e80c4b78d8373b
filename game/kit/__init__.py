"""What a mod adds to a world: physics, touches, bots and secrets."""
