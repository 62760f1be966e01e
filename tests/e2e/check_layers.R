# Checks load.R on a directed export of every rule, against its GraphML and tables. Prints what it has checked.
dir <- commandArgs(TRUE)
source(file.path(dir, "load.R"))
x <- read_export(dir)
inputs <- siena_inputs(x, absent = "zero", wave_covariates = c("modularity_reply", "median_hours_to_merge"))
stopifnot(identical(names(inputs$arrays), x$rules))
for (rule in x$rules) {
  graphs <- read_graphs(x, roster = "study", rule = rule)
  for (wave in seq_along(graphs)) {
    graph <- graphs[[wave]]
    stopifnot(igraph::is_directed(graph) != (rule %in% c("thread", "file")), identical(igraph::V(graph)$name, x$actors$key))
    stopifnot(as.matrix(igraph::as_adjacency_matrix(graph)) == inputs$arrays[[rule]][, , wave])
    if (wave < length(graphs)) {
      stopifnot(igraph::strength(graph) == inputs$changing[[paste0("strength_", rule)]][, wave])
    }
  }
  cat(rule, "\n")
}

modularity <- x$measures$modularity[x$measures$rule == "reply"]
stopifnot(inputs$changing$wave_modularity_reply[1, ] == modularity[-length(modularity)])
stopifnot(c("wave_median_hours_to_merge", "is_core", "is_newcomer", "betweenness_author", "eigenvector_thread", "commits") %in% names(inputs$changing))
# What an author without an account did on GitHub is unknown.
linked <- inputs$constant$is_linked == 1
stopifnot(anyNA(actor_matrix(x, "strength_author")), anyNA(inputs$changing$activity[!linked, ]))
stopifnot(!anyNA(unlist(lapply(inputs$changing, function(values) values[linked, ]))))
cat("covariates\n")

events <- as_rem(x, "reply")
counted <- table(factor(events$edgelist[, 2], seq_len(events$n)), factor(events$edgelist[, 3], seq_len(events$n)))
ties <- x$ties[x$ties$layer == "reply", ]
stopifnot(events$ordinal, is.numeric(events$edgelist), !anyDuplicated(events$edgelist[, 1]), diag(counted) == 0)
stopifnot(counted == xtabs(weight ~ factor(from_row, seq_len(events$n)) + factor(to_row, seq_len(events$n)), ties))

refuses <- function(pattern, call) grepl(pattern, tryCatch(call[[0]], error = conditionMessage))
stopifnot(
  refuses("no sender", as_rem(x, "thread")),
  refuses("Its layers are author, reply, thread, file", siena_inputs(x, layers = "all")),
  refuses("takes any of", siena_inputs(x, wave_covariates = "modularity")),
  refuses("known in every wave but the last", siena_inputs(x, wave_covariates = "jaccard_reply")),
  refuses("no sender", as_rem(x, "file")),
  refuses("has no `fork` ties", as_rem(x, "fork"))
)
cat("events\n")
