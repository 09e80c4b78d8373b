"""Football: the mode, its pitch, its rules and its bots."""
