#' Shaw's decay: the information left after repeated mapping
#'
#' If each value depended only on the one before, how fast would stored information fade with lag?
#' This applies the lag-1 [transition_matrix()] again and again, and gives the bits that are left
#' each time. They never rise with lag. Where the observed values stay above that decay, the series
#' has memory beyond one step, or its rate drifts.
#'
#' The map is made from plain counts, so compare the observed `plugin` with `with_bias`, which adds
#' the bias that `plugin` has at that lag. The comparison describes and does not test: for a test,
#' use `stored_information_test(null = "markov")`. There is one map for all of a group's sessions,
#' so differences between them also keep the observed values high.
#'
#' @inheritParams stored_information
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `bits`: what the iterated map predicts;
#'   * `with_bias`: what `plugin` should read if the map is the whole story;
#'   * `plugin`, `pairs` and the other columns of [stored_information()]: what was observed.
#' @seealso `vignette("methods")` for the formula, and for maps that fall into separate parts.
#' @family sequences
#' @examples
#' plot(iterated_information(MASS::geyser$waiting, lags = 1:8))
#' @export
iterated_information <- function(x, lags = 1:10, bins = NULL, ..., value = NULL, session = NULL,
                                 by = NULL) {
  call <- environment()
  check_dots(call)
  lags <- check_lags(lags, call = call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), call = call)
  check_result_size(input, length(lags), call)
  bins <- resolve_bins(bins, input, call)
  columns <- cpp_iterated_information(input, bins, lags, runtime("Iterating the map", call))
  sequence_result(
    list(lag = lags), columns, binned_settings(bins, whole_record, input), input,
    "storedinfo_iterated", call
  )
}
