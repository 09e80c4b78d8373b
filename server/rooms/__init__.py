"""Where people play. Nothing in here knows a protocol."""
