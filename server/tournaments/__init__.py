"""Events: knockouts and cups. Nothing in here knows a protocol."""
