"""A repository's commits and changed paths, from git to the landing tables."""
