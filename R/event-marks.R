# Intervals among which some rows are no response at all, such as bounces.
#
# Such a row is missing to every statistic, but unlike a gap it takes no place in the series. No
# plain number can say that: a sentinel would move means and medians, and NaN is how other programs
# write a gap. So the row holds the NA of `src/support/skipped.h`, and this class shows it as a word
# wherever the vector is printed or written, and keeps it where R would make a plain NA of it.

no_interval <- "no_interval"
interval_classes <- c("storedinfo_intervals", "numeric")

#' @param values Double vector.
#' @noRd
new_intervals <- function(values) {
  `class<-`(values, interval_classes)
}

#' The positions that are no response
#' @param x Double vector.
#' @noRd
marked_rows <- function(x) {
  if (length(x)) cpp_skipped_rows(x, 1L) else integer()
}

#' Intervals that were written to a text file, as numbers again
#' @param x Character vector or factor.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
read_marked_intervals <- function(x, arg, call) {
  text <- trimws(as.character(x))
  marked <- which(text == no_interval)
  text[marked] <- NA
  values <- suppressWarnings(as.double(text))
  if (any(is.na(values) & !is_blank(text) & text != "NA")) stop_text_measurements(text, arg, call)
  replace(values, marked, cpp_skipped_value())
}

#' @export
as.character.storedinfo_intervals <- function(x, ...) {
  replace(as.character(unclass(x)), marked_rows(x), no_interval)
}

#' @export
format.storedinfo_intervals <- function(x, ...) {
  replace(format(unclass(x), ...), marked_rows(x), no_interval)
}

#' @export
print.storedinfo_intervals <- function(x, digits = NULL, ...) {
  print(format(x, digits = digits), quote = FALSE, right = TRUE, ...)
  invisible(x)
}

#' @export
`[.storedinfo_intervals` <- function(x, ...) new_intervals(NextMethod())

#' @export
c.storedinfo_intervals <- function(...) {
  joined <- NextMethod()
  if (is.double(joined)) new_intervals(joined) else joined
}

#' @export
Math.storedinfo_intervals <- function(x, ...) {
  new_intervals(replace(unclass(NextMethod()), marked_rows(x), cpp_skipped_value()))
}

#' @export
summary.storedinfo_intervals <- function(object, ...) summary(unclass(object), ...)

# dplyr and tidyr combine vectors by these rules. Numbers mix with intervals, as they do in base R.
# nolint start: object_name_linter, object_length_linter. vctrs fixes these names.

#' @exportS3Method vctrs::vec_ptype2 storedinfo_intervals.double
vec_ptype2.storedinfo_intervals.double <- function(x, y, ...) new_intervals(double())

#' @exportS3Method vctrs::vec_ptype2 double.storedinfo_intervals
vec_ptype2.double.storedinfo_intervals <- vec_ptype2.storedinfo_intervals.double

#' @exportS3Method vctrs::vec_ptype2 storedinfo_intervals.integer
vec_ptype2.storedinfo_intervals.integer <- vec_ptype2.storedinfo_intervals.double

#' @exportS3Method vctrs::vec_ptype2 integer.storedinfo_intervals
vec_ptype2.integer.storedinfo_intervals <- vec_ptype2.storedinfo_intervals.double

#' @exportS3Method vctrs::vec_cast storedinfo_intervals.double
vec_cast.storedinfo_intervals.double <- function(x, to, ...) new_intervals(as.double(x))

#' @exportS3Method vctrs::vec_cast storedinfo_intervals.integer
vec_cast.storedinfo_intervals.integer <- vec_cast.storedinfo_intervals.double

#' @exportS3Method vctrs::vec_cast double.storedinfo_intervals
vec_cast.double.storedinfo_intervals <- function(x, to, ...) unclass(x)
# nolint end
