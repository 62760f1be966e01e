"""Finds the repositories that use a library, and reads the history of the files in which they use it."""
