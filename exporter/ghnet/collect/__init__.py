"""Fetches data from outside sources and writes it to the landing tables."""
