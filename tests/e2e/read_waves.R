# Prints what igraph reads from each GraphML file given: a line per node, then a line per edge.
suppressMessages(library(igraph))
for (file in commandArgs(trailingOnly = TRUE)) {
  graph <- read_graph(file, format = "graphml")
  stopifnot(!is_directed(graph))
  cat(sprintf("%s,node,%s,%s\n", basename(file), V(graph)$name, V(graph)$label), sep = "")
  pairs <- as_edgelist(graph)
  cat(sprintf("%s,edge,%s,%s,%d\n", basename(file), pairs[, 1], pairs[, 2], as.integer(E(graph)$weight)), sep = "")
}
