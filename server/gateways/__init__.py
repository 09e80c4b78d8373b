"""One gateway for each wire. A gateway translates bytes and holds no rules."""
