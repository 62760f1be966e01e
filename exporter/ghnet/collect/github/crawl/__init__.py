"""Fetches people's commits, follows and stars, and repositories' contributors and languages."""
