"""Fetches data from GitHub's API and writes it to the landing tables."""
