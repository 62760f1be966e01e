"""Networks of who works with whom on GitHub."""
