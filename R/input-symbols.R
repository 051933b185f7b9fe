# Series of symbols, and telling them from measurements that arrived as text.

# Text with no more whole numbers than this is a set of codes, and bins would change little.
most_text_codes <- 12L

#' @param x Any object. A logical vector with nothing in it is an empty column of numbers.
#' @noRd
is_symbolic <- function(x) {
  sum(dim(x) > 1L) < 2L &&
    (is.factor(x) || is.character(x) || (is.logical(x) && !(is.na(x[[1L]]) && all(is.na(x)))))
}

#' Symbols as whole numbers from 1, with their names
#' @param x Factor, character or logical vector. Blank text is a gap.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
as_symbols <- function(x, arg, call) {
  if (is.logical(x)) {
    return(list(values = as.vector(x) + 1L, symbols = c("FALSE", "TRUE")))
  }
  if (is.factor(x)) {
    if (cpp_has_plain_levels(x)) {
      return(list(values = x, symbols = levels(x)))
    }
    values <- x
    labels <- levels(x)
    labels[tabulate(x, length(labels)) == 0L] <- NA
  } else {
    x <- replace(as.vector(x), as.vector(is.na(x)), NA)
    values <- vctrs::vec_group_id(x)
    labels <- character(attr(values, "n"))
    labels[values] <- x
  }
  labels <- valid_text(trim_labels(labels))
  symbols <- unique(labels[!is_blank(labels)])
  if (length(symbols) == 0L) {
    return(list(values = rep(NA_real_, length(x)), symbols = NULL))
  }
  if (no_interval %in% symbols) {
    return(list(values = read_marked_intervals(x, arg, call), symbols = NULL))
  }
  if (look_like_measurements(symbols, is.factor(x))) stop_text_measurements(x, arg, call)
  if (length(symbols) > most_bins) {
    stop_input(
      "{.arg {arg}} may hold at most {most_bins} symbols, not {format_count(length(symbols))}.",
      call
    )
  }
  if (!is.factor(x)) symbols <- sort(symbols, method = "radix")
  if (!identical(symbols, labels)) values <- match(labels, symbols)[values]
  list(values = values, symbols = symbols)
}

#' @param symbols Character vector: the distinct, trimmed labels.
#' @param declared Logical: did they come as a factor, which declares whole numbers to be codes?
#' @noRd
look_like_measurements <- function(symbols, declared) {
  matches <- function(pattern) grepl(pattern, symbols, ignore.case = TRUE, useBytes = TRUE)
  whole <- matches("^[-+]?[0-9]+$")
  interval <- matches("^[[(].+,.+[])]$") # As cut() labels its levels.
  measured <- !whole & !interval & matches(paste0(
    "^[^0-9a-z]{0,4}[0-9][^a-z]*(e[-+]?[0-9]+)? *",
    "([mun]?s|m?secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|ticks?)?[.]?$"
  ))
  missing <- matches("^(#?na|n[.]a[.]?|nan|null|none|missing|-?inf|#[a-z/0!?]+|[-.?*]+)$")
  if (2 * sum(whole | measured) < sum(!missing) || !any(whole | measured)) {
    return(FALSE)
  }
  if (all(whole) && declared) FALSE else any(measured | missing) || sum(whole) > most_text_codes
}
