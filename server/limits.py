"""What any one client can ask of the server. docs/hosting.md lists these."""

LOGIN_SECONDS = 10
LONGEST_LINE = LARGEST_MESSAGE = 4096
LARGEST_BATCH = 48_000  # bytes of a Socket.IO request; aiohttp stops buffering a body at 64 KB
COMMAND_BURST = 256
HOPELESS_MESSAGES = 512  # waiting for a client that does not read
