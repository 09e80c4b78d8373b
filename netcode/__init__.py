"""Bytes, arrays and a time in; bytes and values out. No sockets, no clock. Internal."""
