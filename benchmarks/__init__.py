"""Measurements that docs/benchmarks.md reports. None of them is a test."""
