"""Each stage beside the usual way of doing it. Run with `python -m benchmarks`."""
