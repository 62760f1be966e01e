"""From the edge marts, through igraph, to the landing tables."""
