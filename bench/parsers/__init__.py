"""Measures what a sandbox around its parser costs a server."""
