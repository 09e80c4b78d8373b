"""Mods that the benchmarks load."""
