"""The native protocol: JSON on a WebSocket, and inputs and snapshots there or on UDP."""
