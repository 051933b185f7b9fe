# The one door through which every sequence function takes its series.

# Counts are 32 bits wide.
longest_series <- 4e9

#' Read `x`, with the `value`, `session` and `by` arguments of the calling function
#' @param x The user's vector or data frame.
#' @param call Environment of the user's call, which must have those three arguments.
#' @return A series: see `new_series()`.
#' @noRd
as_series <- function(x, call = parent.frame()) {
  if (missing(x)) check_supplied(x, "x", call)
  if (inherits(x, "data.frame")) {
    return(table_series(x, call))
  }
  if (!is.null(substitute(value, call)) && !is.null(tryCatch(call$value, error = identity))) {
    stop_input("{.arg value} picks a column, so {.arg x} must be a data frame.", call)
  }
  if (is.null(call$session) && is.null(call$by)) {
    return(new_series(series_values(x, "x", call)))
  }
  values <- series_values(x, "x", call)
  size <- length(values$values)
  sessions <- session_columns(call$session, size, call)
  labelled_series(values, sessions, group_vectors(call$by, size, call), NULL, call)
}

#' The order of the first four fields is what `Groups` in C++ reads.
#' @param values List from `series_values()`.
#' @param begins,ends Numeric vectors: each group's first and last place in the values.
#' @param starts Ascending numeric vector: where sessions start.
#' @param keys Data frame with a row for each group, or `NULL`.
#' @param rows Each value's row in the input, or `NULL` if none has moved.
#' @param size Number: the length of the input.
#' @noRd
new_series <- function(values, begins = 1, ends = length(values$values), starts = 1L, keys = NULL,
                       rows = NULL, size = length(values$values)) {
  list(
    values = values$values, begins = begins, ends = ends, starts = starts,
    symbols = values$symbols, keys = keys, rows = rows, size = size
  )
}

#' @param series A series.
#' @param places Numeric vector of places in its values.
#' @noRd
input_rows <- function(series, places) {
  if (is.null(series$rows)) places else sort(series$rows[places])
}

#' @param data Data frame of any class.
#' @inheritParams as_series
#' @noRd
table_series <- function(data, call) {
  chosen <- eval(quote(list(enquo(value), enquo(session), enquo(by))), call)
  sessions <- select_columns(data, chosen[[2L]], "session", call)
  keys <- select_groups(data, chosen[[3L]], "by", call)
  if (rlang::quo_is_null(chosen[[1L]])) {
    spare <- setdiff(names(data), c(names(sessions), names(keys)))
    if (length(spare) != 1L) {
      stop_input(c(
        "{.arg value} must name the column that holds the series.",
        i = if (length(data)) "The columns are {first_few(names(data), 10L)}."
      ), call)
    }
    column <- .subset2(data, spare)
  } else {
    column <- select_column(data, chosen[[1L]], "value", call)
  }
  values <- series_values(column, "value", call)
  labelled_series(values, unclass(sessions), unclass(keys), data, call)
}

#' Numbers that C++ can read in place, or symbols as whole numbers
#' @param x The user's vector.
#' @param arg String that names it.
#' @inheritParams as_series
#' @return A list of `values`, and of `symbols` if they stand for some.
#' @noRd
series_values <- function(x, arg, call) {
  if (length(x) == 0L) stop_input("{.arg {arg}} is empty.", call)
  if (length(x) > longest_series) {
    stop_input("{.arg {arg}} must hold at most {format_count(longest_series)} values.", call)
  }
  if (is.numeric(x) && is.null(dim(x)) && !inherits(x, "integer64")) {
    return(list(values = x))
  }
  if (is_symbolic(x)) as_symbols(x, arg, call) else list(values = as_numbers(x, arg, call))
}

#' The user's `by` as a checked, named list of vectors
#' @param by `NULL`, a vector, or a list or data frame of vectors.
#' @param size Number: the length of the series.
#' @inheritParams as_series
#' @noRd
group_vectors <- function(by, size, call) {
  columns <- session_columns(by, size, call, "by")
  names <- rlang::names2(columns)
  unnamed <- which(names == "")
  names[unnamed] <- if (length(columns) == 1L) "group" else paste0("group", unnamed)
  stats::setNames(columns, names)
}

#' A series with sessions and groups
#' @inheritParams new_series
#' @param sessions,keys Lists of label vectors, perhaps empty.
#' @param data The table that they came from, or `NULL`.
#' @inheritParams as_series
#' @noRd
labelled_series <- function(values, sessions, keys, data, call) {
  size <- length(values$values)
  starts <- session_starts(sessions, size, call)
  runs <- session_starts(keys, size, call, "by")
  blank <- blank_input_rows(values$values, sessions, starts, keys, runs, data)
  if (length(blank) && length(blank) < size) {
    return(reordered_series(seq_len(size)[-blank], values, sessions, keys, call))
  }
  if (length(keys) == 0L) {
    return(new_series(values, starts = starts))
  }
  heads <- new_data_frame(lapply(slice_labels(keys, runs), trim_labels))
  ends <- c(runs[-1L] - 1L, size)
  if (vctrs::vec_duplicate_any(heads)) {
    group <- rep.int(vctrs::vec_group_id(heads), ends - runs + 1L)
    keys <- vctrs::vec_slice(vctrs::vec_unique(heads), group)
    return(reordered_series(order(group, method = "radix"), values, sessions, keys, call))
  }
  alike <- unlist(lapply(heads, lookalike_labels))
  if (length(alike)) {
    warn_input(c(
      "These labels may be the same, but were analysed as separate groups: {first_few(alike)}.",
      i = "Spell them alike or, if they do differ, make {.arg by} a factor."
    ))
  }
  order <- if (length(runs) == 1L) 1L else vctrs::vec_order(heads)
  new_series(values, runs[order], ends[order], starts, vctrs::vec_slice(heads, order))
}

#' The series of some rows, in that order
#' @param rows Integer vector.
#' @inheritParams labelled_series
#' @noRd
reordered_series <- function(rows, values, sessions, keys, call) {
  size <- length(values$values)
  values$values <- .subset(values$values, rows)
  series <- labelled_series(
    values, slice_labels(sessions, rows), slice_labels(keys, rows), FALSE, call
  )
  series$rows <- if (is.null(series$rows)) rows else rows[series$rows]
  series$size <- size
  series
}

#' @param labels List of vectors.
#' @param rows Numeric vector.
#' @noRd
slice_labels <- function(labels, rows) {
  new_data_frame(lapply(labels, function(x) unname(vctrs::vec_slice(x, rows))), n = length(rows))
}

#' The blank rows of a spreadsheet, which are no events at all
#'
#' A missing value is a gap unless its labels are missing too. A table of measurements alone has no
#' labels to say so.
#' @param values Vector.
#' @param starts,runs Numeric vectors: where `sessions` and `keys` change.
#' @param data The table, `NULL` for vectors, or `FALSE` if blank rows are already gone.
#' @inheritParams labelled_series
#' @noRd
blank_input_rows <- function(values, sessions, starts, keys, runs, data) {
  if (isFALSE(data)) {
    return(integer())
  }
  labels <- c(sessions, keys)
  possible <- if (length(labels)) {
    any(is_blank(labels[[1L]][if (length(sessions)) starts else runs]))
  } else {
    length(data) > 1L && anyNA(values) && !all(vapply(data, is.double, NA))
  }
  if (possible) blank_rows(c(list(values), labels, data)) else integer()
}
