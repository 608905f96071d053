"""How the scanner's time grows with its input."""
