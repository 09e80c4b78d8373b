"""Whatever a player steers with, each read as the same few actions."""
