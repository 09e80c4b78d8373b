"""The boom car API, on Socket.IO."""
