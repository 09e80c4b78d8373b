"""How packets travel: authentication, the fallback from UDP, and a simulated link."""
