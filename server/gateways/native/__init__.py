"""The native wire: JSON on a WebSocket, and inputs and snapshots on UDP or that same WebSocket."""
