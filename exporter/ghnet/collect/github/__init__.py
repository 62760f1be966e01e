"""From GitHub's API to the landing tables."""
