#' Choose bins for a series
#'
#' Measurements are sorted into bins before their information is counted, and the result depends on
#' those bins. So compare only results that have the same bins, and report them. Pass one of these
#' functions as `bins`; a plain number there means `bins_quantile(n)`.
#'
#' * `bins_quantile()` puts equal numbers of values in each bin. It suits skewed intervals, which
#'   then need no transform. It is the default.
#' * `bins_linear()` gives equal widths, as in Pevey, McDowell and Kessel (1992).
#' * `bins_log()` gives equal ratios. Zero has no logarithm, so it is out of range.
#' * `bins_at()` takes your own edges.
#'
#' A bin holds its lower edge, and the last bin holds both. A value outside the range is treated as
#' missing, and so is an infinite one. Edges that come from the data are found separately for each
#' group. Durations are binned in seconds.
#'
#' @section The default bins:
#' The default is 8 quantile bins, whatever the length of the series, so that separate calls can be
#' compared. It is 4 for histories and transfer entropy, whose tables have more dimensions. Numbers
#' with no more distinct values than there are quantile bins keep a bin each.
#'
#' If no group in the call has 128 events, the default is halved, and printing says so. A group, lag
#' or depth with under one pair for each cell of its table gives `NA`, with a warning that names
#' bins that would serve. Bins that you choose yourself are always used, except that the same rule
#' holds for them with numbers in `given`, and in a flow to measurements.
#'
#' @section Ties and clock ticks:
#' Tied values share a bin, so heavy ties can leave fewer quantile bins than you asked for. A tie
#' large enough to fill a bin has one to itself.
#'
#' Intervals from a regular clock are read as whole ticks, however the times were rounded or stored.
#' For instance, eleven video frames are one value whether the file makes them 0.366 s or 0.367 s.
#' `vignette("methods")` explains how the clock is recognised.
#'
#' @param n Whole number from 2 to 255, or `NULL` for the default.
#' @param range Two increasing numbers, or `NULL` for the range of the data.
#' @param breaks Numeric vector of 3 to 256 increasing edges. The outer ones may be infinite.
#' @return An object of class `storedinfo_bins`.
#' @family sequences
#' @examples
#' waiting <- MASS::geyser$waiting
#' stored_information(waiting, bins = bins_linear(5, c(40, 110)))
#' stored_information(waiting, bins = bins_at(c(0, 68, Inf)))
#' @name bins
NULL

most_bins <- 255L

#' @rdname bins
#' @export
bins_quantile <- function(n = NULL) {
  new_bins("quantile", check_bin_count(n))
}

#' @rdname bins
#' @export
bins_linear <- function(n = NULL, range = NULL) {
  new_bins("linear", check_bin_count(n), check_range(range))
}

#' @rdname bins
#' @export
bins_log <- function(n = NULL, range = NULL) {
  range <- check_range(range)
  if (any(range <= 0)) {
    stop_input("{.arg range} must be above 0 for logarithmic bins, but starts at {range[[1]]}.")
  }
  new_bins("log", check_bin_count(n), range)
}

#' @rdname bins
#' @export
bins_at <- function(breaks) {
  breaks <- check_numbers(breaks, -Inf, Inf, arg = "breaks")
  if (length(breaks) < 3L || length(breaks) > most_bins + 1L) {
    stop_input("{.arg breaks} must hold 3 to {most_bins + 1L} edges, not {length(breaks)}.")
  }
  falls <- which(breaks[-1L] <= breaks[-length(breaks)]) + 1L
  if (length(falls)) stop_input("{.arg breaks} must increase, but do not at {at_positions(falls)}.")
  new_bins("at", length(breaks) - 1L, breaks)
}

#' @param kind String.
#' @param n Integer or `NULL`.
#' @param breaks Double vector: the range, every edge, or nothing.
#' @noRd
new_bins <- function(kind, n, breaks = double()) {
  label <- if (kind == "at") "custom" else kind
  if (length(breaks)) {
    label <- sprintf("%s, %.7g to %.7g", label, breaks[[1L]], breaks[[length(breaks)]])
  }
  `class<-`(list(kind = kind, n = n, breaks = breaks, label = label), "storedinfo_bins")
}

#' @export
print.storedinfo_bins <- function(x, ...) {
  cat(x$n %||% "Default", " bins (", x$label, ")\n", sep = "")
  invisible(x)
}

#' @param n The user's number of bins, or `NULL`.
#' @param call Environment of the user's call.
#' @noRd
check_bin_count <- function(n, call = parent.frame()) {
  if (!is.null(n)) as.integer(check_number(n, 2, most_bins, whole = TRUE, arg = "n", call = call))
}

#' @param range The user's range, or `NULL`.
#' @inheritParams check_bin_count
#' @noRd
check_range <- function(range, call = parent.frame()) {
  if (is.null(range)) {
    return(double())
  }
  range <- check_numbers(range, arg = "range", call = call)
  if (length(range) != 2L || range[[1L]] >= range[[2L]]) {
    stop_input("{.arg range} must be two increasing numbers, not {first_few(range)}.", call)
  }
  range
}
