"""What each command does, whichever protocol brought it."""
