# Printing and plotting for the results that have no declaration yet.

#' The columns that tell a result's groups apart
#'
#' These are the labels in front of its own columns, and any labels that the user added since.
#' @param x A result.
#' @param own Character vector: every column that its function makes.
#' @noRd
group_columns <- function(x, own) {
  leading <- cumsum(names(x) %in% own) == 0L
  label <- vapply(x, function(column) !is.double(column) && is.atomic(column), NA)
  setdiff(names(x)[leading | label], own)
}

#' Print a result: a title, its table and notes
#'
#' A result that has lost its columns or rows prints as the data frame that it is.
#' @param x A result.
#' @param needs Character vector: the columns that `title` and `notes` read.
#' @param title,notes Character vectors of plain text, evaluated only if `x` has those columns.
#' @param hide Character vector: columns left out of the table because the text reports them.
#' @param n Number: the most rows to show.
#' @param digits Number: significant digits.
#' @param ... Passed to `print.data.frame()`.
#' @noRd
print_result <- function(x, needs, title, notes = NULL, hide = NULL, n = 30, digits = 3, ...) {
  table <- as.data.frame(x)
  if (nrow(x) == 0L || !all(needs %in% names(x))) {
    print(table, ...)
    return(invisible(x))
  }
  n <- check_number(n, 1, Inf, whole = TRUE, call = caller_env())
  shown <- table[seq_len(min(n, nrow(x))), setdiff(names(x), hide), drop = FALSE]
  # Rounding error near zero would put a whole column into scientific notation.
  plain <- vapply(shown, function(column) is.double(column) && !is.object(column), NA)
  shown[plain] <- lapply(shown[plain], round_for_print, digits = digits)
  cat(strwrap(title, getOption("width"), exdent = 2), sep = "\n")
  rlang::with_options(scipen = 8, print(shown, digits = 15, row.names = FALSE, ...))
  if (nrow(x) > n) {
    notes <- c(paste(format_count(nrow(x) - n), "more rows: use print(n = Inf)."), notes)
  }
  if (length(notes)) cat(strwrap(notes, getOption("width"), exdent = 2), sep = "\n")
  invisible(x)
}

#' Build a result's ggplot. Each result class has a method.
#' @param x A result.
#' @noRd
draw <- function(x, ...) {
  UseMethod("draw")
}

#' A result as a plain data frame for plotting, with its groups in the factor `.panel`
#'
#' Rows that repeat a `key` within a group, as after `rbind()`, go to a panel of their own.
#' @param x A result.
#' @param needs Character vector: the columns that the plot reads.
#' @param own Character vector: every column that the result's function makes.
#' @param key Character vector: the columns that identify a row within a group, or `NULL`.
#' @param call Environment of the user's call.
#' @noRd
plot_data <- function(x, needs, own, key = NULL, call = parent.frame()) {
  lost <- setdiff(c(needs, key), names(x))
  if (length(lost)) stop_input("The plot needs the column{?s} {.field {lost}}.", call)
  if (nrow(x) == 0L) stop_input("The result has no rows to plot.", call)
  data <- as.data.frame(x)
  keys <- data[group_columns(x, own)]
  if (length(key)) keys <- number_repeats(keys, data[c(names(keys), key)])
  data$.panel <- group_labels(keys, named = TRUE)
  data
}

#' @export
declaration.default <- function(x) NULL # nolint: object_name_linter.
