#' Choose bins for a series
#'
#' Pass one of these as `bins` to any sequence function. A number there means `bins_quantile(n)`,
#' and `NULL` means `bins_quantile()`.
#'
#' * `bins_quantile()` puts equal numbers of values in each bin. It suits skewed intervals, and no
#'   increasing transform of the data changes its results.
#' * `bins_linear()` gives equal widths, as in Pevey, McDowell and Kessel (1992).
#' * `bins_log()` gives equal ratios. Zero has no logarithm, so it is out of range.
#' * `bins_at()` takes your own edges.
#'
#' A bin holds its lower edge, and the last holds both. A value outside the range, or an infinite
#' one, is a gap: it keeps its place and joins no pair. Edges that come from the data are found
#' for each group separately. Durations are binned in seconds.
#'
#' @section The default number of bins:
#' With no `n`, you get the most bins, from 2 to 30, that keep more than 10 pairs a cell (the
#' paper's Eq. 16). One number serves the whole call, so the smallest table decides: that of the
#' smallest group at its longest lag. Tables of fewer than 4 pairs have no estimate and no say.
#'
#' @section Ties and clock ticks:
#' Tied values share a bin, so heavy ties can leave fewer quantile bins than `n`. A tie large
#' enough to fill a bin has one to itself.
#'
#' Subtracting timestamps turns one count of clock ticks into several nearby numbers, and bins that
#' split them would report information that is not there. So a value counts as on an edge if it
#' falls short by less than 1e-9 and by less than 1e-7 of itself. If the series lies on a decimal
#' clock of 0.1 ms or coarser, the allowance follows its rounding, up to 1e-6, which covers
#' differences of date-times.
#'
#' @param n Whole number from 2 to 255, or `NULL` to let the data decide.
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
most_default_bins <- 30L

# Every binned result ends with these, which printing reports in words.
binning_columns <- c("bins", "missing", "out_of_range", "binning")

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

#' The order of the first three fields is what `rule_from()` in C++ reads.
#' @param kind String.
#' @param n Integer or `NULL`.
#' @param breaks Double vector: the range, every edge, or nothing.
#' @noRd
new_bins <- function(kind, n, breaks = double()) {
  label <- if (kind == "at") "custom" else kind
  if (length(breaks) && kind != "symbols") {
    label <- sprintf("%s, %.7g to %.7g", label, breaks[[1L]], breaks[[length(breaks)]])
  }
  `class<-`(list(kind = kind, n = n, breaks = breaks, label = label), "storedinfo_bins")
}

#' @export
print.storedinfo_bins <- function(x, ...) {
  cat(x$n %||% "Automatic", " bins (", x$label, ")\n", sep = "")
  invisible(x)
}

#' @param n The user's number of bins, or `NULL`.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
check_bin_count <- function(n, arg = "n", call = parent.frame()) {
  if (!is.null(n)) as.integer(check_number(n, 2, most_bins, whole = TRUE, arg = arg, call = call))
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

#' The user's `bins` as a plain list that suits the series, perhaps still without `n`
#' @param bins The user's value.
#' @param series A series from `as_series()`.
#' @inheritParams check_bin_count
#' @noRd
as_bins <- function(bins, series, call = parent.frame()) {
  if (!is.null(series$symbols)) {
    return(symbol_bins(bins, series, call))
  }
  if (!inherits(bins, "storedinfo_bins")) {
    if (!is.null(bins) && (!is.numeric(bins) || length(bins) != 1L)) {
      stop_input(c(
        "{.arg bins} must be one number or a call such as {.fn bins_linear}, not {describe(bins)}.",
        i = if (is.numeric(bins)) "Give edges as {.code bins_at(breaks)}."
      ), call)
    }
    bins <- new_bins("quantile", check_bin_count(bins, "bins", call))
  }
  bins <- unclass(bins)
  if (bins$kind == "log" && length(bins$breaks) == 0L) check_not_negative(series, call)
  bins
}

#' As `as_bins()`, with `n` settled
#' @inheritParams as_bins
#' @param steps Integer vector: the lags, or depths, whose tables the bins must suit.
#' @param history Logical: are `steps` depths?
#' @noRd
resolve_bins <- function(bins, series, steps, history = FALSE, call = parent.frame()) {
  bins <- as_bins(bins, series, call)
  if (is.null(bins$n)) {
    bins$n <- cpp_supported_bins(
      series, bins, steps, history, most_default_bins, runtime(call = call)
    )
  }
  bins
}

#' @inheritParams as_bins
#' @noRd
symbol_bins <- function(bins, series, call) {
  if (!is.null(bins)) {
    stop_input(c(
      "{.arg bins} must be left out, because the series holds symbols, which need none.",
      i = "If they are measurements, convert them to numbers."
    ), call)
  }
  size <- length(series$symbols)
  unclass(new_bins("symbols", size, c(0.5, size + 0.5)))
}

#' Logarithmic bins would otherwise drop a series' whole negative part unasked
#' @inheritParams as_bins
#' @noRd
check_not_negative <- function(series, call) {
  if (cpp_lowest_finite(series, runtime(call = call)) >= 0) {
    return(invisible())
  }
  stop_input(c(
    "{.fn bins_log} needs values that are not negative.",
    x = "Negative at {at_positions(input_rows(series, which(series$values < 0)))}.",
    i = "Give a {.arg range} to leave them out, or use other bins."
  ), call)
}
