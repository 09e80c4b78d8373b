"""Machine code for the few loops that run for every entity or packet, with no C compiler."""
