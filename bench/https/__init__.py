"""Measures what keeping its keys in domains costs an HTTPS server."""
