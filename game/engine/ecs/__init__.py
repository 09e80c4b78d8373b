"""esper's entities over numpy columns, and the schedule of their systems."""
