"""Measurements, each beside its baseline. Run them with `python -m benchmarks NAME`."""
