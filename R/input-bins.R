# Settling the bins of a call.

default_pair_bins <- 8L
default_joint_bins <- 4L

# The default 8 bins make 64 cells, and the correction is good from about 2 pairs a cell.
events_for_default_bins <- 128

#' The user's `bins` as a plain list that suits the input, perhaps still without `n`
#' @param bins The user's value.
#' @param input An input from `new_input()`.
#' @param call Environment of the user's call.
#' @noRd
as_bins <- function(bins, input, call) {
  symbols <- !is.null(input$series[[1L]]$symbols) && all(holds_symbols(input$series))
  if (symbols && !is.null(bins)) {
    stop_input(c(
      "{.arg bins} must be left out, because the series holds symbols, which need none.",
      i = "If they are measurements, convert them to numbers."
    ), call)
  }
  if (!inherits(bins, "storedinfo_bins")) {
    n <- if (!is.null(bins)) count_of_bins(bins, call)
    bins <- list(kind = "quantile", n = n, breaks = NULL, label = "quantile")
  } else if (length(bins$breaks) == 0L && any(bins$kind == "log")) {
    check_not_negative(input, call)
  }
  if (symbols) bins$label <- "symbols"
  c(unclass(bins), list(by_default = is.null(bins$n)))
}

#' The user's number of quantile bins, as an integer
#' @inheritParams as_bins
#' @noRd
count_of_bins <- function(bins, call) {
  if (!is.numeric(bins) || length(bins) != 1L) {
    stop_input(c(
      "{.arg bins} must be one number or a call such as {.fn bins_linear}, not {describe(bins)}.",
      i = if (is.numeric(bins)) "Give edges as {.code bins_at(breaks)}."
    ), call)
  }
  as.integer(check_number(bins, 2, most_bins, whole = TRUE, arg = "bins", call = call))
}

#' As `as_bins()`, with `n` settled
#' @inheritParams as_bins
#' @param usual Integer: the default number of bins.
#' @noRd
resolve_bins <- function(bins, input, call, usual = default_pair_bins) {
  bins <- as_bins(bins, input, call)
  if (!bins$by_default) {
    return(bins)
  }
  bins$n <- usual
  range <- if (length(bins$breaks)) bins$breaks else c(-Inf, Inf)
  pairs <- input$pairs %||% list(from = 1L, to = 1L)
  enough <- bins$label == "symbols" ||
    cpp_has_events(input, pairs$from, pairs$to, range[[1L]], range[[2L]], events_for_default_bins)
  if (!enough) {
    bins$n <- usual %/% 2L
    bins$label <- paste0(bins$label, fewer_bins_suffix)
  }
  bins
}

#' Logarithmic bins would otherwise drop a series' whole negative part unasked
#' @inheritParams as_bins
#' @noRd
check_not_negative <- function(input, call) {
  for (column in input$series) {
    if (cpp_lowest_finite(column, runtime(call = call)) < 0) {
      stop_input(c(
        "{.fn bins_log} needs values that are not negative.",
        x = "Negative at {at_positions(input_rows(input, which(column$values < 0)))}.",
        i = "Give a {.arg range} to leave them out, or use other bins."
      ), call)
    }
  }
}
