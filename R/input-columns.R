# Choosing columns and groups from a user's table.

#' Refuse anything but a data frame
#' @param data The user's value.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
check_table <- function(data, arg = deparse(substitute(data)), call = parent.frame()) {
  check_supplied(data, arg, call)
  if (!is.data.frame(data)) {
    stop_input("{.arg {arg}} must be a data frame, not {describe(data)}.", call)
  }
}

#' The selected columns, as a plain data frame; none for `NULL`
#' @param data Data frame of any class.
#' @param selection Quosure: a tidyselect expression.
#' @param arg String that names the selection.
#' @param call Environment of the user's call.
#' @noRd
select_columns <- function(data, selection, arg, call = parent.frame()) {
  if (quo_is_missing(selection)) {
    stop_input("{.arg {arg}} is missing: name the columns to use.", call)
  }
  positions <- plain_positions(quo_get_expr(selection), names(data))
  if (anyNA(positions)) {
    positions <- rethrow_input(
      tidyselect::eval_select(selection, data, allow_rename = FALSE, error_call = NULL),
      c(
        "{.arg {arg}} must select columns of the table.",
        i = "Its columns are {first_few(names(data), 12L)}."
      ), call
    )
  }
  new_data_frame(.subset(data, positions), n = .row_names_info(data, 2L))
}

#' Positions of columns that are simply named, or `NA`
#'
#' tidyselect takes a millisecond, ten times a small analysis, so plain names go around it.
#' @param expression Language object, string or `NULL`.
#' @param columns Character vector of column names.
#' @noRd
plain_positions <- function(expression, columns) {
  if (is.null(expression) || is.symbol(expression)) {
    found <- which(columns == as.character(expression))
    return(if (length(found) == length(expression)) found else NA_integer_)
  }
  parts <- if (rlang::is_call(expression, "c")) as.list(expression)[-1L] else c(expression)
  plain <- vapply(parts, typeof, "") %in% c("symbol", "character")
  if (!all(plain, is.null(names(parts)), anyDuplicated(columns) == 0L)) {
    return(NA_integer_)
  }
  unique(match(unlist(lapply(parts, as.character)), columns))
}

#' Exactly one selected column, as a vector
#' @inheritParams select_columns
#' @noRd
select_column <- function(data, selection, arg, call = parent.frame()) {
  columns <- select_columns(data, selection, arg, call)
  if (length(columns) != 1L) {
    stop_input("{.arg {arg}} must select one column, not {length(columns)}.", call)
  }
  columns[[1L]]
}

#' The columns that define groups: dplyr's groups, then those selected
#' @inheritParams select_columns
#' @noRd
select_groups <- function(data, selection, arg = "by", call = parent.frame()) {
  columns <- select_columns(data, selection, arg, call)
  if (!inherits(data, "grouped_df")) {
    return(columns)
  }
  names <- union(setdiff(names(attr(data, "groups")), ".rows"), names(columns))
  new_data_frame(.subset(data, names), n = .row_names_info(data, 2L))
}

#' Rows that are blank in every column
#' @param data Data frame or list of columns, with at least one column.
#' @return Integer vector of row numbers.
#' @noRd
blank_rows <- function(data) {
  columns <- unclass(data)
  # Numbers are quicker to search than text, and each column only narrows the last one's rows.
  columns <- columns[order(!vapply(columns, is.numeric, NA))]
  if (is.numeric(columns[[1L]]) && !is.object(columns[[1L]]) && !anyNA(columns[[1L]])) {
    return(integer())
  }
  rows <- which(is_blank(columns[[1L]]))
  for (column in columns[-1L]) rows <- rows[is_blank(vctrs::vec_slice(unwrap_factor(column), rows))]
  rows
}
