# The one door through which the sequence functions take their series.

# Counts are 32 bits wide.
longest_series <- 4e9

#' Read one series, with its sessions, groups and conditions
#' @param x The user's vector or data frame.
#' @param value,session,by,given Quosures of the user's arguments.
#' @param call Environment of the user's call.
#' @param skip Logical: look for the rows that `interevent_times()` marks as no events?
#' @return An input: see `new_input()`. Its first column is the series.
#' @noRd
read_series <- function(x, value = no_selection, session = no_selection, by = no_selection,
                        given = no_selection, call, skip = TRUE) {
  if (missing(x)) check_supplied(x, "x", call)
  if (!inherits(x, "data.frame")) {
    if (!missing(value) && !is.null(tryCatch(eval_tidy(value), error = identity))) {
      stop_input("{.arg value} picks a column, so {.arg x} must be a data frame.", call)
    }
    series <- list(x = series_column(x, "x", call))
    context <- if (!missing(session)) vector_context(length(x), session, by, given, call)
    return(new_input(series, context, call, skip))
  }
  context <- table_context(x, session, by, given, call)
  if (quo_is_null(value)) {
    spare <- setdiff(names(x), unlist(lapply(context, names)))
    if (length(spare) != 1L) {
      stop_input(c(
        "{.arg value} must name the column that holds the series.",
        i = if (length(x)) "The columns are {first_few(names(x), 10L)}."
      ), call)
    }
    column <- .subset2(x, spare)
  } else {
    column <- select_column(x, value, "value", call)
  }
  new_input(list(value = series_column(column, "value", call)), context, call)
}

no_selection <- rlang::quo(NULL)

#' The columns of a table that `session`, `by` and `given` select
#' @param data Data frame of any class.
#' @inheritParams read_series
#' @return A context: the named lists of vectors `sessions`, `groups` and `given`.
#' @noRd
table_context <- function(data, session, by, given, call) {
  list(
    sessions = as.list(select_columns(data, session, "session", call)),
    groups = as.list(select_groups(data, by, "by", call)),
    given = as.list(select_columns(data, given, "given", call))
  )
}

#' The same from vectors, or lists of them
#' @param size Number: the length of the series.
#' @inheritParams read_series
#' @noRd
vector_context <- function(size, session, by, given, call) {
  list(
    sessions = if (!quo_is_null(session)) label_columns(eval_tidy(session), size, "session", call),
    groups = if (!quo_is_null(by)) label_columns(eval_tidy(by), size, "by", call, "group"),
    given = if (!quo_is_null(given)) {
      label_columns(eval_tidy(given), size, "given", call, rlang::as_label(given))
    }
  )
}

#' Series and conditions, laid out in groups and sessions, as `Groups` in C++ reads them
#' @param series Named list of columns from `series_column()`, all of one length.
#' @param context List from `table_context()` or `vector_context()`, or `NULL` for none.
#' @inheritParams read_series
#' @return The list from `row_layout()`, with the named lists of columns `series` and `given`.
#' @noRd
new_input <- function(series, context, call, skip = TRUE) {
  given <- context$given
  for (i in seq_along(given)) given[[i]] <- series_column(given[[i]], "given", call)
  columns <- list(series = series, given = given)
  input <- if (skip || length(context)) {
    values <- lapply(unname(c(series, given)), .subset2, "values")
    skipped <- if (skip) skipped_rows(values, call)
    row_layout(values, context$sessions, context$groups, call, skipped = skipped)
  } else {
    one_stretch(length(series[[1L]]$values))
  }
  input <- c(input, if (is.null(input$rows)) columns else slice_columns(columns, input$rows))
  for (i in seq_along(series)) {
    if (cpp_only_rises(input$series[[i]], input$breaks)) {
      stop_event_times(names(series)[[i]], "only rises", call)
    }
  }
  input
}

#' The rows that `interevent_times()` has marked as no events
#' @param values List of vectors.
#' @inheritParams read_series
#' @noRd
skipped_rows <- function(values, call) {
  rows <- integer()
  for (column in values) {
    if (is.double(column)) rows <- c(rows, cpp_skipped_rows(column, thread_limit(call)))
  }
  rows
}

#' Some rows of an input's columns
#' @param input List with `series` and `given`.
#' @param rows Numeric vector.
#' @noRd
slice_columns <- function(input, rows) {
  slice <- function(column) replace(column, "values", list(.subset(column$values, rows)))
  list(series = lapply(input$series, slice), given = lapply(input$given, slice))
}

#' One column as numbers that C++ can read in place, or as symbols numbered from 1
#' @param x The user's vector.
#' @param arg String that names it.
#' @inheritParams read_series
#' @return List: the `values`, and the `symbols` that they stand for (`NULL` for measurements).
#'   Symbols also say whether they are `ordered`.
#' @noRd
series_column <- function(x, arg, call) {
  if (length(x) == 0L) stop_input("{.arg {arg}} is empty.", call)
  if (length(x) > longest_series) {
    stop_input("{.arg {arg}} must hold at most {format_count(longest_series)} values.", call)
  }
  if (is.numeric(x) && is.null(dim(x)) && all(oldClass(x) %in% c("ts", interval_classes))) {
    return(list(values = x, symbols = NULL))
  }
  converted_column(unwrap_factor(x), arg, call)
}

#' The same for anything but plain numbers
#' @inheritParams series_column
#' @noRd
converted_column <- function(x, arg, call) {
  if (is_symbolic(x)) {
    return(c(as_symbols(x, arg, call), list(ordered = is.ordered(x))))
  }
  if (arg != "given" && inherits(x, c("POSIXt", "Date"))) stop_event_times(arg, "holds dates", call)
  list(values = as_numbers(x, arg, call), symbols = NULL)
}

#' Refuse the times of events where the intervals between them are needed
#' @param arg String that names the series.
#' @param sign String: what gave them away.
#' @inheritParams read_series
#' @noRd
stop_event_times <- function(arg, sign, call) {
  stop_input(c(
    "{.arg {arg}} {sign}, so it seems to be the times of events, not the intervals between them.",
    i = "Turn times into intervals with {.fn interevent_times} or {.fn response_table}."
  ), call)
}

#' The strata: what keeps its own level
#' @param within The user's value.
#' @inheritParams read_series
#' @return List: the `kind`, the `window` if it is one, and a `label` for the result.
#' @noRd
check_within <- function(within, call) {
  if (is.character(within) && length(within) == 1L) {
    switch(within, session = return(each_session), record = return(whole_record))
  }
  if (!is.numeric(within)) {
    stop_input(
      '{.arg within} must be "session", "record" or a number of events, not {describe(within)}.',
      call
    )
  }
  window <- check_number(within, shortest_window, longest_series, whole = TRUE, call = call)
  list(kind = "window", window = window, label = format(window, scientific = FALSE))
}

shortest_window <- 20
each_session <- list(kind = "session", label = "session")
whole_record <- list(kind = "record", label = "record")

#' Refuse symbols where only measurements make sense
#' @param input An input.
#' @param lacking String: what symbols do not have.
#' @param instead String: the function that takes symbols.
#' @inheritParams read_series
#' @noRd
check_measured <- function(input, lacking, call, instead = "stored_information") {
  if (any(holds_symbols(input$series))) {
    stop_input(c(
      "The series must hold measurements: symbols have no {lacking}.",
      i = "Use {.fn {instead}} for symbols."
    ), call)
  }
}

#' @param columns List of columns from `series_column()`.
#' @return Logical vector.
#' @noRd
holds_symbols <- function(columns) {
  holds <- logical(length(columns))
  for (i in seq_along(columns)) holds[[i]] <- !is.null(columns[[i]]$symbols)
  holds
}
