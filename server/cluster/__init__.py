"""Several servers as one, through Redis. It is imported only for `--redis`."""
