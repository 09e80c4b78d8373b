"""Entities, columns, the schedule and the mod loader. Internal: mods import `game.api`."""
