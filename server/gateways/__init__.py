"""One gateway for each protocol: bytes to commands and inputs, and a world back to bytes."""
