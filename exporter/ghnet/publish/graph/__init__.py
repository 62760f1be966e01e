"""Rankings, communities and the whole graph, as listings and files."""
