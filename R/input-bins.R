# Settling the bins of a call.

default_pair_bins <- 8L
default_joint_bins <- 4L
least_pairs_per_cell <- 2
most_unbinned_values <- 12

#' The user's `bins` as a plain list that suits the input, perhaps still without `n`
#' @param bins The user's value.
#' @param input An input from `new_input()`.
#' @param call Environment of the user's call.
#' @noRd
as_bins <- function(bins, input, call) {
  symbols <- !is.null(input$series[[1L]]$symbols) && all(holds_symbols(input$series))
  if (symbols && !is.null(bins) && all(holds_symbols(input$given))) {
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
  c(unclass(bins), list(by_default = is.null(bins$n), finer_given = 1))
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
#' @param joint Logical: do the tables have more than two variables, apart from any conditions?
#' @param within List from `check_within()`.
#' @noRd
resolve_bins <- function(bins, input, call, within = whole_record, joint = FALSE) {
  bins <- as_bins(bins, input, call)
  if (bins$by_default) {
    usual <- if (joint || length(input$given)) default_joint_bins else default_pair_bins
    # What a measured condition's bins hide of it would pass for memory, so they are finer.
    if (length(input$given) == 1L) bins$finer_given <- 4
    bins$n <- supported_bins(bins, input, within, usual, function(n) n^2, call)
    if (bins$n < usual) bins$label <- paste0(bins$label, fewer_bins_suffix)
  }
  bins
}

#' The most bins, up to `usual`, that give the median group enough pairs for each cell
#'
#' Pairs are counted at lag 1, so that the lags of a call never change its bins.
#' @param bins List from `as_bins()`.
#' @param usual Integer.
#' @param cells Function of the number of bins: the cells of a table, apart from any conditions.
#' @inheritParams resolve_bins
#' @noRd
supported_bins <- function(bins, input, within, usual, cells, call) {
  range <- if (length(bins$breaks)) bins$breaks else c(-Inf, Inf)
  alone <- length(input$series) + length(input$given) == 1L
  ample <- least_pairs_per_cell * cells(if (alone) usual else most_unbinned_values)
  for (column in input$given) ample <- ample * max(length(column$symbols), most_unbinned_values)
  workers <- runtime(call = call)
  pairs <- cpp_adjacent_pairs(input, within, range[[1L]], range[[2L]], ample, workers)
  if (all(pairs >= ample) || all(pairs < 4)) {
    return(usual)
  }
  states <- matrix(cpp_own_states(input, workers)$states, nrow = length(pairs), byrow = TRUE)
  states <- states[pairs >= 4, , drop = FALSE]
  series <- seq_along(input$series)
  if (bins$kind != "quantile") states[, series[!holds_symbols(input$series)]] <- NA
  # Fewer bins cannot help a group whose columns all have their own states.
  pairs <- ifelse(rowSums(is.na(states)) > 0, pairs[pairs >= 4], Inf)
  for (n in usual:2) {
    binned <- ifelse(col(states) %in% series, n, n * bins$finer_given)
    columns <- asplit(ifelse(is.na(states), binned, states), 2L)
    filled <- pairs / (cells(Reduce(pmax, columns[series])) * Reduce(`*`, columns[-series], 1))
    if (mean(filled >= least_pairs_per_cell) >= 0.5) break
  }
  n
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
