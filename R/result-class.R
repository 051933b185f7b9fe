# The result class. All that printing and plotting need is held in columns, never in attributes,
# so a result stays true through `[`, `rbind()` and dplyr verbs.

#' Build a result
#' @param columns Named list of vectors of one length.
#' @param class String: the result's own class.
#' @param keys Data frame of group labels with a row for each row of the result, or `NULL`.
#' @param call Environment of the user's call.
#' @noRd
new_result <- function(columns, class, keys = NULL, call = parent.frame()) {
  if (length(keys)) {
    clash <- names(keys)[names(keys) %in% names(columns)]
    if (length(clash)) {
      stop_input(c(
        "The result has its own column{?s} called {.field {clash}}.",
        i = "Rename yours, and call again."
      ), call)
    }
    columns <- c(keys, columns)
  }
  new_data_frame(columns, class = c(class, "storedinfo_result"))
}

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

#' One label a row for a result's groups, as a factor in order of appearance
#' @param keys Data frame of group columns, perhaps with none.
#' @param named Logical: put each column's name before its value?
#' @noRd
group_labels <- function(keys, named = TRUE) {
  id <- vctrs::vec_group_id(keys)
  distinct <- vctrs::vec_slice(keys, !duplicated(id))
  parts <- lapply(names(distinct), function(name) {
    paste0(if (named) paste0(name, " "), shorten(as.character(distinct[[name]]), 30L))
  })
  labels <- if (length(parts)) do.call(paste, c(parts, sep = ", ")) else rep("", nrow(distinct))
  factor(id, seq_along(labels), make.unique(labels, " #"))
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

#' Round a column to the decimals that give its largest value `digits` + 1 figures
#' @param values Double vector.
#' @param digits Number.
#' @noRd
round_for_print <- function(values, digits) {
  if (all(values == signif(values, 4), na.rm = TRUE)) {
    return(values) # Labels and p-values are short already, and a small one must not show as 0.
  }
  largest <- max(abs(values[is.finite(values)]), 0.1)
  round(values, max(0, digits - floor(log10(largest))))
}

#' @export
as.data.frame.storedinfo_result <- function(x, ...) {
  class(x) <- "data.frame"
  as.data.frame(x, ...)
}

#' @param levels Numeric vector of confidence levels.
#' @noRd
format_levels <- function(levels) {
  paste0(signif(100 * unique(levels), 8), "%", collapse = ", ")
}
