# The door through which the two-series functions take their columns and pair them.

#' Read two vectors, or the columns of a table, with their sessions, groups and conditions
#' @param x,y The user's values.
#' @param from,to,session,by,given Quosures of the user's arguments.
#' @param call Environment of the user's call.
#' @return An input from `new_input()`, with the `pairs` from `ordered_pairs()`.
#' @noRd
read_pairs <- function(x, y, from, to, session, by, given, call) {
  if (missing(x)) check_supplied(x, "x", call)
  if (!inherits(x, "data.frame") && NCOL(x) == 1L) {
    series <- two_vectors(x, y, from, to, call)
    input <- new_input(series, vector_context(length(x), session, by, given, call), call)
    # A series that is paired with itself shares the errors of its own clock.
    target <- if (identical(x, y)) 1L else 2L
    input$pairs <- list(from = 1L, to = target, from_name = "x", to_name = "y")
    return(input)
  }
  if (!is.null(tryCatch(y, error = identity))) {
    stop_input("With a table in {.arg x}, name its columns in {.arg from} and {.arg to}.", call)
  }
  if (inherits(x, "data.frame")) {
    context <- table_context(x, session, by, given, call)
  } else {
    x <- matrix_columns(x, call)
    context <- matrix_context(x, list(sessions = session, groups = by, given = given), call)
  }
  chosen <- choose_columns(x, from, to, unlist(lapply(context, names)), call)
  used <- chosen$used
  series <- lapply(used, function(name) series_column(.subset2(x, name), name, call))
  input <- new_input(rlang::set_names(series, used), context, call)
  input$pairs <- chosen$pairs
  input
}

#' The columns of a table that are `used` as sources or targets, and their `pairs`
#' @param taken Character vector: the columns of labels and conditions.
#' @inheritParams read_pairs
#' @noRd
choose_columns <- function(x, from, to, taken, call) {
  spare <- names(x)[!names(x) %in% taken]
  pick <- function(selection, arg) {
    if (quo_is_null(selection)) spare else names(select_columns(x, selection, arg, call))
  }
  sources <- pick(from, "from")
  targets <- pick(to, "to")
  used <- union(sources, targets)
  unclear <- names(x)[names(x) %in% used & (duplicated(names(x)) | names(x) %in% c("", NA))]
  if (length(unclear)) {
    stop_input("Each column needs a name of its own, unlike {first_few(unclear)}.", call)
  }
  if (length(used) < 2L && (quo_is_null(from) || quo_is_null(to))) {
    stop_input("{.arg x} must have two columns to pair, besides those that label its rows.", call)
  }
  list(used = used, pairs = ordered_pairs(match(sources, used), match(targets, used), used, call))
}

#' @inheritParams read_pairs
#' @return List of two columns from `series_column()`.
#' @noRd
two_vectors <- function(x, y, from, to, call) {
  if (!quo_is_null(from) || !quo_is_null(to)) {
    stop_input("{.arg from} and {.arg to} pick columns, so {.arg x} must be a table.", call)
  }
  if (is.null(y)) {
    stop_input("Give a second series in {.arg y}, or a table of several in {.arg x}.", call)
  }
  series <- list(x = series_column(x, "x", call), y = series_column(y, "y", call))
  sizes <- c(length(series$x$values), length(series$y$values))
  if (sizes[[1L]] != sizes[[2L]]) {
    stop_input(c(
      "{.arg x} and {.arg y} must have the same length, not {format_count(sizes[1L])} and
       {format_count(sizes[2L])}.",
      i = "They are paired place by place. For two trains of event times, use {.fn event_transfer}."
    ), call)
  }
  check_same_times(x, y, call)
  series
}

#' Refuse two time series whose values would be paired across different times
#' @inheritParams read_pairs
#' @noRd
check_same_times <- function(x, y, call) {
  timed <- inherits(x, c("ts", "zoo")) && inherits(y, c("ts", "zoo"))
  if (timed && !isTRUE(all.equal(as.double(stats::time(x)), as.double(stats::time(y)), 1e-13))) {
    stop_input(c(
      "{.arg x} and {.arg y} are time series that cover different times.",
      i = "Line them up with {.fn ts.intersect} or zoo's {.fn merge}, and pass the result as
           {.arg x}."
    ), call)
  }
}

#' A matrix as a data frame, whose unnamed columns are V1, V2, ...
#' @inheritParams read_pairs
#' @noRd
matrix_columns <- function(x, call) {
  if (length(dim(x)) != 2L || !is.atomic(x)) {
    stop_input("{.arg x} must be a vector, a matrix or a data frame, not {describe(x)}.", call)
  }
  names <- colnames(x) %||% character(ncol(x))
  names[!nzchar(names)] <- paste0("V", which(!nzchar(names)))
  new_data_frame(rlang::set_names(lapply(seq_len(ncol(x)), function(j) x[, j]), names), n = nrow(x))
}

#' A matrix cannot hold labels, so each argument may either name its columns or be a vector
#' @param data Data frame from `matrix_columns()`.
#' @param selections List of the quosures for `sessions`, `groups` and `given`.
#' @inheritParams read_pairs
#' @noRd
matrix_context <- function(data, selections, call) {
  names_columns <- function(one) !anyNA(plain_positions(quo_get_expr(one), names(data)))
  named <- vapply(selections, names_columns, NA)
  columns <- replace(selections, !named, list(no_selection))
  vectors <- replace(selections, named, list(no_selection))
  Map(
    c, table_context(data, columns$sessions, columns$groups, columns$given, call),
    vector_context(nrow(data), vectors$sessions, vectors$groups, vectors$given, call)
  )
}

#' Every source with every target. A series is its own source only if nothing else was asked for.
#' @param sources,targets Integer vectors.
#' @param names Character vector: the series that they number.
#' @inheritParams read_pairs
#' @return List of the integer vectors `from` and `to`, and their names.
#' @noRd
ordered_pairs <- function(sources, targets, names, call) {
  if (as.double(length(sources)) * length(targets) > most_result_rows) {
    stop_input(
      "{.arg from} and {.arg to} may make at most {format_count(most_result_rows)} pairs.", call
    )
  }
  if (length(sources) == 0L || length(targets) == 0L) {
    stop_input("{.arg from} and {.arg to} must each select at least one column.", call)
  }
  from <- rep(sources, each = length(targets))
  to <- rep.int(targets, length(sources))
  kept <- from != to | length(from) == 1L
  list(from = from[kept], to = to[kept], from_name = names[from[kept]], to_name = names[to[kept]])
}
