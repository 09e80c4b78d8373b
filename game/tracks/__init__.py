"""Track files and their geometry, which `api.add_track` and Race share."""
