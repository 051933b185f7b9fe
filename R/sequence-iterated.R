#' Shaw's decay: the information left after repeated mapping
#'
#' If one step of memory were the whole story, the transition matrix at lag \eqn{k} would be the
#' lag-1 matrix to the power \eqn{k}. This gives the stored information that those powers predict,
#' \deqn{I_k = \sum_{i,j} p(i) P^k(j \mid i) \log_2 \frac{P^k(j \mid i)}{(p P^k)(j)},}{
#'   I[k] = sum p(i) P^k(j | i) log2(P^k(j | i) / (p P^k)(j)),}
#' with \eqn{p} the stationary distribution of \eqn{P}. It never rises with lag. Observed values
#' above it show memory beyond one step, or drift; `stored_information_test(null = "markov")` tests
#' the gap.
#'
#' A chain that falls into separate parts has no single stationary distribution. Each closed part
#' then keeps its observed share of the pairs, as does each bin that the series leaves for good. A
#' bin that starts no pair maps to itself.
#'
#' The map is made from the plain counts, so it is compared with `plugin`. That is biased upwards at
#' every lag, while iteration averages the map's own bias away. So the plot also draws `with_bias`:
#' only observed values above that line are evidence of anything.
#'
#' @inheritParams stored_information
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `bits`: what the iterated map predicts;
#'   * `with_bias`: what `plugin` should read if that is the truth;
#'   * `plugin`, `pairs`, `bins`, `missing`, `out_of_range`, `binning`: what was observed, as in
#'     [stored_information()]. Default bins suit lag 1.
#' @family sequences
#' @examples
#' plot(iterated_information(MASS::geyser$waiting, lags = 1:8))
#' @export
iterated_information <- function(x, lags = 1:10, bins = NULL, ..., value = NULL, session = NULL,
                                 by = NULL) {
  check_dots()
  lags <- check_lags(lags)
  series <- as_series(x)
  check_result_size(series, length(lags))
  bins <- resolve_bins(bins, series, 1L)
  columns <- cpp_iterated_information(series, bins, lags, runtime("Iterating the map"))
  settings <- list(binning = bins$label)
  sequence_result(list(lag = lags), columns, settings, series, "storedinfo_iterated")
}
