"""The log, the counters and /metrics."""
