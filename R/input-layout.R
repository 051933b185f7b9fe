# Where sessions begin.

#' The first row of each run of equal session labels
#' @param session The user's value: `NULL` for one session, a vector, or a list or data frame of
#'   vectors. Missing labels equal each other, and spaces around text do not count.
#' @param size Number: how many rows there are.
#' @param call Environment of the user's call.
#' @param arg String that names the labels.
#' @return Ascending whole numbers that begin with 1: integers, or doubles for a long vector.
#' @noRd
session_starts <- function(session, size, call = parent.frame(), arg = "session") {
  columns <- session_columns(session, size, call, arg)
  if (length(columns) == 0L || size == 0L) {
    return(1L)
  }
  starts <- lapply(columns, function(labels) cpp_run_starts(comparable_labels(labels)))
  if (length(starts) == 1L) starts[[1L]] else sort(unique(unlist(starts, FALSE, FALSE)))
}

#' Session labels as a checked list of vectors, empty for `NULL`
#' @inheritParams session_starts
#' @noRd
session_columns <- function(session, size, call, arg = "session") {
  if (is.null(session)) {
    return(list())
  }
  several <- is.data.frame(session) || (is.list(session) && !is.object(session))
  columns <- if (several) as.list(session) else list(session)
  for (labels in columns) check_session_labels(labels, size, call, arg)
  columns
}

#' @param labels The user's value for one column.
#' @inheritParams session_starts
#' @noRd
check_session_labels <- function(labels, size, call, arg) {
  if (!(is.atomic(labels) || inherits(labels, "POSIXlt")) || length(labels) != NROW(labels)) {
    stop_input(c(
      "{.arg {arg}} must be a vector of labels, or a list or data frame of such vectors.",
      x = "It holds {describe(labels)}."
    ), call)
  }
  if (length(labels) != size) {
    stop_input(c(
      "{.arg {arg}} must have one label for each of the {format_count(size)} values.",
      x = "It has {format_count(length(labels))}."
    ), call)
  }
}

#' Labels as a logical, integer, double or character vector with the same runs
#' @param labels A vector.
#' @noRd
comparable_labels <- function(labels) {
  if (is.factor(labels) && anyDuplicated(trimws(valid_text(levels(labels))))) {
    return(as.character(labels))
  }
  plain <- typeof(labels) %in% c("logical", "integer", "double", "character")
  if (plain) labels else vctrs::vec_group_id(labels)
}
