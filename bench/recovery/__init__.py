"""Measures rewinding, and calls into sandboxes."""
