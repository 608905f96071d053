"""The benchmarks of the cca monitor."""
