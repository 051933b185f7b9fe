# The bins of the two-series functions, and the steps that those with bins share.

# As `kFiner` in C++: the target's last value has this many times the default bins.
finer_past <- 4L

#' Estimate, and perhaps test, every pair and lag from binned values
#' @param input An input from `read_pairs()`.
#' @param bins,surrogates The user's values.
#' @param options List of the checked `lags`, `history`, `source_history`, `within` and `level`.
#' @param class String: the result's class.
#' @param call Environment of the user's call.
#' @noRd
binned_flows <- function(input, bins, options, surrogates, class, call) {
  test <- plan_test(surrogates, input, length(options$lags), call)
  options$bins <- flow_bins(bins, input, options, call)
  columns <- across_flows(input, cpp_binned_flows, options, test, call, slow = test$surrogates > 0)
  settings <- c(
    if (options$history > 0L) options[c("history", "source_history")],
    binned_settings(options$bins, options$within, input), test_settings(test),
    conf_level = options$level
  )
  sequence_result(
    flow_steps(input, options$lags), columns, settings, input, class, call,
    variables = 1 + options$history + options$source_history
  )
}

#' Settle the bins, as `resolve_bins()` does for one series
#' @inheritParams binned_flows
#' @noRd
flow_bins <- function(bins, input, options, call) {
  bins <- as_bins(bins, input, call)
  if (!bins$by_default) {
    return(bins)
  }
  joint <- options$history > 0L || length(input$given) > 0L
  usual <- if (joint) default_joint_bins else default_pair_bins
  bins$n <- usual
  pair <- typical_pair(input)
  if (length(pair) == 0L) {
    return(bins)
  }
  # The source multiplies a table's cells just as a condition does.
  input$given <- c(input$given, rep(input$series[pair[["from"]]], options$source_history))
  input$series <- input$series[pair[["to"]]]
  has_finer <- options$history > 0L && !holds_symbols(input$series)
  cells <- function(n) n^(1 + options$history) * ifelse(has_finer & n <= usual, finer_past, 1)
  bins$n <- supported_bins(bins, input, options$within, usual, cells, call)
  if (bins$n < usual) bins$label <- paste0(bins$label, fewer_bins_suffix)
  bins
}

#' Of the pairs that may need bins, the one with the median number of missing values
#' @inheritParams binned_flows
#' @return Integer vector of `from` and `to`, or `NULL` if there are only symbols.
#' @noRd
typical_pair <- function(input) {
  symbols <- holds_symbols(input$series)
  measured <- !symbols[input$pairs$from] | !symbols[input$pairs$to]
  from <- input$pairs$from[measured]
  to <- input$pairs$to[measured]
  middle <- 1L
  if (length(from) > 1L) {
    count <- function(column) if (anyNA(column$values)) sum(is.na(column$values)) else 0
    missing <- vapply(input$series, count, 0)
    middle <- order(missing[from] + missing[to], symbols[to])[[ceiling(length(from) / 2)]]
  }
  if (length(from)) c(from = from[[middle]], to = to[[middle]])
}
