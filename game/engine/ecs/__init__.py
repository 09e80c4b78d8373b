"""The world: esper's entities over numpy columns, and the schedule that steps them."""
