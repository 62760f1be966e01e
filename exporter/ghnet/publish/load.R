# Reads a ghnet export for igraph, RSiena and relevent.
#
#   source("load.R")
#   x <- read_export(".")
#   graphs <- read_graphs(x)       # needs igraph
#   data <- as_siena(x)            # needs RSiena; ready for getEffects(data)
#   events <- as_rem(x)            # the arguments of relevent's rem.dyad
#
# Waves are numbered from 0 in the files, and from 1 along the arrays.

# The export's tables, as a list.
read_export <- function(dir = ".") {
  if (!file.exists(file.path(dir, "waves.csv"))) {
    stop(dir, " is not a ghnet export: it has no waves.csv. Name one repository's folder.", call. = FALSE)
  }
  # Logins such as NA, 007 and 1e5 must stay text.
  read <- function(name, text) {
    path <- file.path(dir, name)
    if (!file.exists(path)) return(NULL)
    read_as <- function(...) utils::read.csv(path, na.strings = "", encoding = "UTF-8", check.names = FALSE, ...)
    read_as(colClasses = ifelse(names(read_as(nrows = 1)) %in% text, "character", "numeric"))
  }
  attributes <- read("attribute_types.csv", c("attribute", "type", "table"))
  categories <- attributes$attribute[attributes$type == "text"]
  manifest <- readLines(file.path(dir, "manifest.json"))
  is_on <- function(option) any(grepl(sprintf('^ *"%s": true', option), manifest))
  x <- list(
    dir = normalizePath(dir),
    directed = is_on("directed"),
    cumulative = is_on("cumulative"),
    unweighted = is_on("unweighted"),
    joins_people = any(grepl('^ *"nodes": "(developers|organisations)"', manifest)),
    waves = read("waves.csv", c("file", "start", "end", "missing_layers", "caveats", "release")),
    measures = read("measures.csv", c("start", "end", "rule", "caveats")),
    actors = read("actors.csv", c("key", "login", categories)),
    artifacts = read("artifacts.csv", c("key", "label", "context")),
    ties = read("ties.csv", "layer"),
    actor_waves = read("actor_waves.csv", c("key", categories)),
    attributes = attributes,
    events = read("events.csv", c("time", "sender", "receiver", "kind", "artifact", "rule"))
  )
  x$rules <- unique(stats::na.omit(x$measures$rule))
  warn_of_caveats(x)
  x
}

# A wave that is cut short, or lacks most hours or authors, cannot be compared with the others.
warn_of_caveats <- function(x) {
  waves <- x$waves[!is.na(x$waves$caveats), ]
  if (nrow(waves) > 0) {
    listed <- sprintf("wave %d, %s to %s (%s)", waves$wave, waves$start, waves$end, waves$caveats)
    warning("Incomplete in ", basename(x$dir), ": ", paste(listed, collapse = "; "), ".", call. = FALSE)
  }
}

# A layer's rule, its context, and its name in ties.csv. One rule's ties are `all`, and several rules are a layer each.
find_layer <- function(x, layer) {
  contexts <- c("all", "commit", "pull_request", "issue", "file")
  if (length(x$rules) > 1) {
    known <- expand.grid(rule = x$rules, context = contexts, stringsAsFactors = FALSE)
    known$name <- sub("_all$", "", paste(known$rule, known$context, sep = "_"))
    if (!any(grepl("_", x$ties$layer))) known <- known[known$context == "all", ]
  } else {
    known <- data.frame(rule = c(x$rules, NA)[1], context = contexts, name = contexts)
    if (layer %in% x$rules) layer <- "all"
  }
  if (!layer %in% known$name) {
    stop(basename(x$dir), " has no layer `", layer, "`. Its layers are ", toString(known$name), ".", call. = FALSE)
  }
  found <- as.list(known[known$name == layer, ])
  c(found, directed = any(x$measures$directed[x$measures$rule %in% found$rule] == 1))
}

find_rule <- function(x, rule) {
  if (!rule %in% x$rules) stop(basename(x$dir), " has no `", rule, "` ties. Export it with --ties.", call. = FALSE)
  rule
}

default_layers <- function(x) if (length(x$rules) > 1) x$rules else "all"

# For each wave, whether the layer was switched off or has no known author, so that its ties are missing and not absent.
is_layer_missing <- function(x, layer) {
  found <- find_layer(x, layer)
  is_missing <- vapply(strsplit(x$waves$missing_layers, " "), function(missing) found$context %in% missing, NA)
  x$joins_people & !found$rule %in% c("file", "line") & is_missing
}

# One igraph object per wave, oldest first, with the wave's `start`, `end`, `complete` and `caveats` as attributes.
# Each holds only those who are present, since the absent would count as isolates. `roster = "study"` keeps them all.
# With several rules, `rule` keeps the edges of one.
read_graphs <- function(x, roster = c("wave", "study"), rule = NULL) {
  roster <- match.arg(roster)
  if (!is.null(rule)) rule <- find_rule(x, rule)
  lapply(seq_len(nrow(x$waves)), function(wave) {
    graph <- igraph::read_graph(file.path(x$dir, x$waves$file[wave]), format = "graphml")
    if (roster == "wave") graph <- igraph::delete_vertices(graph, which(!as.logical(igraph::V(graph)$present)))
    if (!is.null(rule) && length(x$rules) > 1) {
      graph <- igraph::delete_edges(graph, which(igraph::E(graph)$rule != rule))
      if (igraph::is_directed(graph) && !find_layer(x, rule)$directed) graph <- without_direction(graph)
    }
    for (name in c("start", "end", "complete", "caveats")) {
      graph <- igraph::set_graph_attr(graph, name, x$waves[[name]][wave])
    }
    graph
  })
}

# A directed file has each tie of such a rule once each way.
without_direction <- function(graph) {
  ends <- igraph::as_edgelist(graph, names = FALSE)
  graph <- igraph::delete_edges(graph, which(ends[, 1] > ends[, 2]))
  igraph::graph_from_data_frame(igraph::as_data_frame(graph), FALSE, igraph::as_data_frame(graph, "vertices"))
}

# A column of actor_waves.csv as an actors by waves matrix.
actor_matrix <- function(x, column) {
  if (!column %in% names(x$actor_waves)) {
    stop("actor_waves.csv has no `", column, "`. Its columns are ", toString(names(x$actor_waves)), ".", call. = FALSE)
  }
  values <- matrix(if (column %in% x$attributes$attribute) NA else 0, nrow(x$actors), nrow(x$waves))
  values[cbind(x$actor_waves$row, x$actor_waves$wave + 1)] <- x$actor_waves[[column]]
  values
}

# A binary array of actors by actors (or artifacts) by waves: 1 where the layer's weight reaches the threshold.
# The cells of an actor who is not present hold `absent`: NA, 10 (a structural zero) or 0. A missing layer is NA.
tie_array <- function(x, layer = default_layers(x)[1], threshold = 1, absent = NA, max_gb = 2) {
  found <- find_layer(x, layer)
  two_mode <- !is.null(x$artifacts)
  size <- c(nrow(x$actors), nrow(if (two_mode) x$artifacts else x$actors), nrow(x$waves))
  if (prod(size) * 8 / 1e9 > max_gb) {
    stop(sprintf(
      "An array of %d by %d by %d takes %.1f GB, over max_gb. Export again with --min-waves 2 or longer waves.",
      size[1], size[2], size[3], prod(size) * 8 / 1e9
    ), call. = FALSE)
  }
  ties <- x$ties[x$ties$layer == found$name & x$ties$weight >= threshold, ]
  cells <- cbind(ties$from_row, ties$to_row, ties$wave + 1)
  values <- array(0, size)
  values[cells] <- 1
  if (!two_mode && !found$directed) values[cells[, c(2, 1, 3), drop = FALSE]] <- 1
  values[, , is_layer_missing(x, layer)] <- NA
  present <- actor_matrix(x, "present") == 1
  for (wave in seq_len(size[3])) {
    values[!present[, wave], , wave] <- absent
    if (!two_mode) {
      values[, !present[, wave], wave] <- absent
      values[cbind(seq_len(size[1]), seq_len(size[1]), wave)] <- 0
    }
  }
  values
}

# The measures as actors by waves matrices: all of each actor's, and those of each wave that are named in `of_waves`.
measure_matrices <- function(x, of_waves) {
  present <- actor_matrix(x, "present") == 1
  pattern <- "^(is_newcomer|is_core|degree|strength|betweenness|eigenvector|clustering|k_core|commits)"
  of_actors <- sapply(setdiff(grep(pattern, names(x$actor_waves), value = TRUE), x$attributes$attribute), function(column) {
    values <- actor_matrix(x, column)
    # Whoever is absent has no tie and does nothing. As NA, RSiena would leave a joiner's ties out of the effect.
    is_known <- colSums(!is.na(values)) > 0
    values[!present & is_known[col(values)]] <- 0
    values
  }, simplify = FALSE)
  rules <- split(x$measures, if (length(x$rules) > 1) x$measures$rule else "")
  columns <- names(x$measures)
  of_ties <- columns[seq(match("people", columns), match("contributors", columns) - 1)]
  known <- do.call(c, unname(Map(function(rows, rule) {
    stats::setNames(as.list(rows[of_ties]), sub("_$", "", paste(of_ties, rule, sep = "_")))
  }, rules, names(rules))))
  known <- c(known, as.list(rules[[1]][seq(match("contributors", columns), length(columns))]))
  if (!all(of_waves %in% names(known))) {
    stop("wave_covariates takes any of ", toString(names(known)), ".", call. = FALSE)
  }
  for (name in of_waves) {
    starts <- known[[name]][-nrow(x$waves)]
    if (anyNA(starts) || length(unique(starts)) < 2) {
      stop(
        "`", name, "` cannot be a covariate in ", basename(x$dir), ": it must be known in every wave but the last, ",
        "and differ among them, and it is ", toString(signif(starts, 3)), ".",
        call. = FALSE
      )
    }
  }
  # RSiena has effects with some of these names, such as density.
  of_waves <- stats::setNames(known[of_waves], sprintf("wave_%s", of_waves))
  c(of_actors, lapply(of_waves, matrix, nrow = nrow(x$actors), ncol = nrow(x$waves), byrow = TRUE))
}

# One of people's attributes as an actors by waves matrix, whichever table has it.
attribute_matrix <- function(x, name) {
  if (name %in% names(x$actors)) matrix(x$actors[[name]], nrow(x$actors), nrow(x$waves)) else actor_matrix(x, name)
}

# The values of each attribute that is text, in all these exports, so that a code means the same in each.
categories_of <- function(exports) {
  names <- unique(unlist(lapply(exports, function(x) x$attributes$attribute[x$attributes$type == "text"])))
  sapply(names, function(name) {
    holding <- Filter(function(x) name %in% x$attributes$attribute, exports)
    sort(unique(unlist(lapply(holding, function(x) as.vector(attribute_matrix(x, name))))), method = "radix")
  }, simplify = FALSE)
}

# People's attributes as numbers. A category is coded from 0, for effects such as sameX. With three to ten values, each
# value also has a covariate of 0 and 1, for effects such as egoX.
attribute_matrices <- function(x, categories) {
  found <- list()
  for (name in union(intersect("is_maintainer", names(x$actor_waves)), x$attributes$attribute)) {
    values <- attribute_matrix(x, name)
    if (name %in% names(categories)) {
      levels <- categories[[name]]
      values <- matrix(match(values, levels) - 1, nrow(values))
      if (length(levels) %in% 3:10) {
        flags <- lapply(seq_along(levels) - 1, function(code) (values == code) + 0)
        found <- c(found, stats::setNames(flags, paste(name, levels, sep = "_")))
      }
    }
    found[[name]] <- values
  }
  found
}

advise_on_turnover <- function(x) {
  steps <- x$waves$jaccard[!is.na(x$waves$jaccard)]
  if (any(steps < 0.3)) {
    message(
      "Jaccard is under 0.3 in ", sum(steps < 0.3), " of ", length(steps), " steps of ", basename(x$dir), " (median ",
      round(median(steps), 2), "), and RSiena wants about 0.3. Export again with longer waves (--every), or with ",
      "only the regulars (--min-waves 2)."
    )
  }
}

# What as_siena hands to RSiena, in base R: arrays, constant and changing covariates, and the composition file.
siena_inputs <- function(x, layers = default_layers(x), threshold = 1,
                         absent = c("composition", "structural", "zero"), max_gb = 2, wave_covariates = character(),
                         categories = categories_of(list(x)), keeps_changing = character()) {
  absent <- match.arg(absent)
  waves <- nrow(x$waves)
  if (waves < 2) stop("RSiena needs two waves or more. Export again without --static.", call. = FALSE)
  if (any(x$waves$start[-1] <= x$waves$end[-waves])) {
    stop(
      "The waves of ", basename(x$dir), " overlap. One act then makes a tie in several waves, and RSiena would take ",
      "that for ties that last. Export again without --step.",
      call. = FALSE
    )
  }
  for (layer in layers) {
    if (any(is_layer_missing(x, layer))) {
      stop(
        "The layer `", layer, "` of ", basename(x$dir), " is missing in the waves that start on ",
        toString(x$waves$start[is_layer_missing(x, layer)]), ": none of its authors is known, or it was switched off. ",
        "Run `ghnet enrich`, or load the archive for that time, and export again.",
        call. = FALSE
      )
    }
  }
  if (nrow(x$ties) == 0) stop(basename(x$dir), " has no ties. Export it with other options.", call. = FALSE)
  if (x$unweighted && threshold > 1) stop("A threshold needs weights. Export without --unweighted.", call. = FALSE)
  found <- do.call(rbind, lapply(layers, function(layer) as.data.frame(find_layer(x, layer))))
  if (!all(found$name %in% x$ties$layer)) {
    stop(basename(x$dir), " has ties only in the layers ", toString(unique(x$ties$layer)), ".", call. = FALSE)
  }
  is_whole <- found$context == "all" & found$rule %in% found$rule[duplicated(found$rule)]
  if (any(is_whole)) {
    stop(
      "The layer `", layers[is_whole][1], "` contains the others, so RSiena would constrain them. Leave it out.",
      call. = FALSE
    )
  }
  if (all(c("author", "thread") %in% found$name)) {
    message("Every author tie is also a thread tie, so an effect of `author` on `thread` has no finite estimate.")
  }
  if (x$cumulative) {
    warning("These waves are cumulative: ties never end, which distorts RSiena's estimates.", call. = FALSE)
  }
  warn_of_caveats(x)
  advise_on_turnover(x)
  code <- c(composition = NA, structural = 10, zero = 0)[[absent]]
  arrays <- sapply(layers, function(layer) {
    values <- tie_array(x, layer, threshold, code, max_gb / length(layers))
    if (absent == "composition" && !is.null(x$artifacts)) {
      # In one mode RSiena takes these cells for 0 by itself. In two it would drop a joiner's first ties as missing.
      entry <- max.col(actor_matrix(x, "present"), ties.method = "first")
      for (wave in seq_len(waves)) values[entry > wave, , wave] <- 0
    }
    empty <- apply(values == 1, 3, sum, na.rm = TRUE) == 0
    if (any(empty)) {
      stop(
        "The layer `", layer, "` of ", basename(x$dir), " has no ties in the waves that start on ",
        paste(x$waves$start[empty], collapse = ", "), ". Use longer waves, another period or a lower threshold.",
        call. = FALSE
      )
    }
    values
  }, simplify = FALSE)

  # A changing covariate has a value for each period, taken from the wave that starts it.
  constant <- list(is_bot = x$actors$is_bot, seen_before = x$actors$seen_before, is_linked = x$actors$is_linked)
  activities <- sapply(c("activity", "pull_requests_opened"), actor_matrix, x = x, simplify = FALSE)
  at_starts <- function(values) values[, -waves, drop = FALSE]
  changing <- lapply(c(activities, measure_matrices(x, wave_covariates)), at_starts)
  own <- lapply(attribute_matrices(x, categories), at_starts)
  is_fixed <- function(values) identical(as.vector(values), rep(values[, 1], ncol(values)))
  is_constant <- vapply(own, is_fixed, NA) & !names(own) %in% keeps_changing
  constant <- c(constant, lapply(own[is_constant], function(values) values[, 1]))
  changing <- c(changing, own[!is_constant])
  if (waves == 2) {
    constant <- c(constant, lapply(changing, as.vector))
    changing <- list()
  }
  varies <- function(values) length(unique(stats::na.omit(as.vector(values)))) > 1
  list(
    arrays = arrays,
    constant = Filter(varies, constant),
    changing = Filter(varies, changing),
    categories = categories,
    composition = if (absent == "composition") file.path(x$dir, "composition.txt")
  )
}

# An RSiena data object. Given a list of several exports, a group object with the covariates that vary in all of them.
# Each layer becomes a dependent network of that name, and `all` is called `network`.
as_siena <- function(x, ...) {
  exports <- if (is.null(x[["waves"]])) x else list(x)
  shape <- function(export) c(export$directed, is.null(export$artifacts), export$rules)
  if (length(unique(lapply(exports, shape))) > 1) {
    stop("Groups must agree in --directed, --ties and --nodes. Export them in one command.", call. = FALSE)
  }
  categories <- categories_of(exports)
  inputs <- lapply(exports, siena_inputs, ..., categories = categories)
  # An attribute that changes in one group must be a changing covariate in all.
  changing <- unlist(lapply(inputs, function(input) names(input$changing)))
  if (any(changing %in% unlist(lapply(inputs, function(input) names(input$constant))))) {
    inputs <- suppressWarnings(lapply(exports, siena_inputs, ..., categories = categories, keeps_changing = changing))
  }
  shared <- function(part) Reduce(intersect, lapply(inputs, function(input) names(input[[part]])))
  offered <- unique(unlist(lapply(inputs, function(input) names(c(input$constant, input$changing)))))
  if (length(lost <- setdiff(offered, c(shared("constant"), shared("changing")))) > 0) {
    message("Left out these covariates, as a group has only two waves or they do not vary in it: ", toString(lost), ".")
  }
  groups <- Map(function(export, input) {
    two_mode <- !is.null(export$artifacts)
    networks <- lapply(input$arrays, function(values) {
      if (two_mode) {
        RSiena::sienaDependent(values, type = "bipartite", nodeSet = c("Actors", "Artifacts"), allowOnly = FALSE)
      } else {
        RSiena::sienaDependent(values, allowOnly = FALSE)
      }
    })
    names(networks) <- sub("^all$", "network", names(networks))
    parts <- c(
      networks,
      lapply(input$constant[shared("constant")], RSiena::coCovar),
      lapply(input$changing[shared("changing")], RSiena::varCovar)
    )
    names(parts) <- make.names(names(parts), unique = TRUE)
    if (!is.null(input$composition)) {
      # With its default option, RSiena would count a leaver's last ties as observed in every later wave.
      parts$composition <- RSiena::sienaCompositionChangeFromFile(input$composition, option = 2)
    }
    if (two_mode) {
      parts$nodeSets <- list(
        RSiena::sienaNodeSet(nrow(export$actors), nodeSetName = "Actors"),
        RSiena::sienaNodeSet(nrow(export$artifacts), nodeSetName = "Artifacts")
      )
    }
    do.call(RSiena::sienaDataCreate, parts)
  }, exports, inputs)
  if (length(groups) > 1) RSiena::sienaGroupCreate(unname(groups)) else groups[[1]]
}

# The arguments of relevent's rem.dyad: the acts in their order, with senders and receivers as rows of x$actors.
# Many acts share their second, which relevent refuses, so the model is one of their order and not of their times.
as_rem <- function(x, rule = x$rules[1]) {
  if (!x$joins_people) stop("relevent needs acts between people. Export with --nodes developers.", call. = FALSE)
  if (is.null(x$events)) stop(basename(x$dir), " has no events.csv. Export with --with-events.", call. = FALSE)
  rule <- find_rule(x, rule)
  if (rule %in% c("thread", "file")) {
    stop("A `", rule, "` tie has no sender or receiver. relevent takes the rules `author`, `reply` and `line`.", call. = FALSE)
  }
  warn_of_caveats(x)
  # Where waves overlap, an act has a row for each.
  events <- x$events[x$events$rule == rule & !duplicated(x$events$sequence), ]
  if (nrow(events) == 0) stop(basename(x$dir), " has no acts. Export it with other options.", call. = FALSE)
  edgelist <- cbind(
    time = seq_len(nrow(events)),
    sender = match(events$sender, x$actors$key),
    receiver = match(events$receiver, x$actors$key)
  )
  list(edgelist = edgelist, n = nrow(x$actors), ordinal = TRUE)
}
