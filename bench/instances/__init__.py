"""What a domain for each client costs, on both monitors."""
