"""Runs graph algorithms on the marts with igraph, and stores the results in landing tables."""
