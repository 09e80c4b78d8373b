"""Systems. This file imports nothing, so that a server never loads the ones that draw."""
