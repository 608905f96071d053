"""Native timings for the pku monitor."""
