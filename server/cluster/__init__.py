"""Several servers as one, through Redis. Only `interface` is imported without `--redis`."""
