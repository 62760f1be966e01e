# Checks each export's load.R against its GraphML, read by igraph alone. Prints the waves checked.
for (dir in commandArgs(TRUE)) {
  source(file.path(dir, "load.R"))
  x <- read_export(dir)
  graphs <- read_graphs(x, roster = "study")
  n <- nrow(x$actors)
  waves <- length(graphs)
  two_mode <- !is.null(x$artifacts)
  others <- if (two_mode) n + seq_len(nrow(x$artifacts)) else seq_len(n)
  weights <- function(wave, name) {
    as.matrix(igraph::as_adjacency_matrix(graphs[[wave]], attr = name))[seq_len(n), others]
  }

  inputs <- siena_inputs(x)
  layers <- siena_inputs(x, layers = c("issue", "pull_request"), threshold = 2, absent = "structural")
  composition <- read.table(inputs$composition)
  stopifnot(nrow(composition) == n, composition$V1 >= 1, composition$V2 <= waves, composition$V1 <= composition$V2)
  stopifnot(is.null(layers$composition), anyNA(inputs$arrays$all), any(layers$arrays$issue == 10))

  for (wave in seq_len(waves)) {
    graph <- graphs[[wave]]
    stopifnot(identical(igraph::V(graph)$name, c(x$actors$key, x$artifacts$key)))
    stopifnot(identical(igraph::V(graph)$label[seq_len(n)], x$actors$login), igraph::is_directed(graph) == x$directed)
    stopifnot(igraph::is_bipartite(graph) == two_mode)

    present <- composition$V1 <= wave & wave <= composition$V2
    stopifnot(present == actor_matrix(x, "present")[, wave], sum(present) == x$waves$present[wave])
    stopifnot(present == igraph::V(graph)$present[seq_len(n)])
    stopifnot(igraph::degree(graph)[seq_len(n)][!present] == 0)
    observed <- if (two_mode) matrix(present, n, length(others)) else outer(present, present, "&") | diag(n) == 1

    expected <- ifelse(observed, weights(wave, "weight") >= 1, NA)
    if (two_mode) expected[composition$V1 > wave, ] <- 0
    stopifnot(identical(as.numeric(expected), as.vector(inputs$arrays$all[, , wave])))
    for (layer in c("issue", "pull_request")) {
      expected <- ifelse(observed, weights(wave, paste0("weight_", layer)) >= 2, 10)
      stopifnot(expected == layers$arrays[[layer]][, , wave])
    }

    # Whoever sent ties has at least that many events, and the level follows from them.
    sent <- table(factor(x$events$sender[x$events$wave == wave - 1 & x$events$kind != "wrote"], x$actors$key))
    events <- actor_matrix(x, "events")[, wave]
    stopifnot(events >= sent, sum(x$events$wave == wave - 1) == sum(igraph::E(graph)$weight))
    if (wave < waves) {
      activity <- if (waves == 2) inputs$constant$activity else inputs$changing$activity[, wave]
      stopifnot(activity == findInterval(events, c(1, 3, 10, 30)), length(activity) == n)
    }
  }
  stopifnot(composition$V1[inputs$constant$seen_before == 1] == 1, is.null(inputs$constant$is_bot))
  stopifnot(waves == 2 || ncol(inputs$changing$pull_requests_opened) == waves - 1)
  cat(waves, "\n")
}

refuses <- function(pattern, ...) grepl(pattern, tryCatch(siena_inputs(x, ...)[[0]], error = conditionMessage))
stopifnot(
  refuses("--min-waves", max_gb = 1e-6),
  refuses("only in the layers", layers = "commit"),
  refuses("no ties in the waves that start on 2021-01-01", threshold = 1e6),
  refuses("contains the others", layers = c("all", "issue"))
)
cat("refusals\n")
