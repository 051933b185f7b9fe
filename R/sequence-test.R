#' Is the stored information chance, drift, or one step of memory?
#'
#' Compares the plug-in value at each lag with its values in surrogate series, which keep what a
#' null hypothesis allows and lose the rest.
#'
#' | `null` | A surrogate | A small p-value means |
#' |---|---|---|
#' | `"independent"` | shuffles each session | order matters |
#' | `"drift"` | shuffles each run of `window` events | more than a slowly changing rate |
#' | `"markov"` | keeps each session's lag-1 transition counts | more than one step of memory |
#'
#' Shuffles leave gaps where they are. For `"markov"`, a gap is one more state, and each session is
#' drawn uniformly among the sequences with its first value and its counts. Lag 1 is then fixed, so
#' its p-value is 1. That null is a chain of the *bins*: a continuous process with one step of
#' memory can break it if the bins are coarse.
#'
#' The p-value is
#' \eqn{(1 + \mathrm{hits}) / (1 + \mathrm{surrogates})}{(1 + hits) / (1 + surrogates)}, where a hit
#' is a surrogate value at least as large as the observed one. `p_adjusted` standardises each lag
#' and counts the surrogates whose largest value over the lags is a hit. It controls the chance of
#' any false positive among one group's lags.
#'
#' Results follow [set.seed()], whatever the number of threads or workers. Under a `future` plan,
#' groups go to its workers: see [storedinfo-package].
#'
#' @inheritParams stored_information
#' @param null String: `"independent"`, `"drift"` or `"markov"`.
#' @param surrogates Whole number up to 1e6. Times the number of lags, it may be at most 2e7.
#' @param window Whole number from 2: the events in each shuffled run under `"drift"`. Make it much
#'   longer than the lags, and short enough for the rate to hold still.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `plugin`: the observed value, in bits;
#'   * `null_mean`, `null_upper`: the surrogates' mean and 95th percentile;
#'   * `excess`: `plugin - null_mean`;
#'   * `p_value`, `p_adjusted`;
#'   * `null_lower`: the surrogates' 5th percentile;
#'   * `pairs`, `bins`, `missing`, `out_of_range`, `binning`: as in [stored_information()];
#'   * `null`, `surrogates`, `window`: the settings.
#' @family sequences
#' @examples
#' set.seed(1)
#' chance <- stored_information_test(MASS::geyser$waiting, lags = 1:6)
#' chance
#' plot(chance)
#' stored_information_test(MASS::geyser$waiting, lags = 2:4, null = "markov")
#' @export
stored_information_test <- function(x, lags = 1, bins = NULL, ..., value = NULL, session = NULL,
                                    by = NULL, null = "independent", surrogates = 999,
                                    window = 100) {
  check_dots()
  lags <- check_lags(lags)
  null <- check_choice(null, c("independent", "drift", "markov"))
  surrogates <- check_number(surrogates, 1, 1e6, whole = TRUE)
  window <- check_number(window, 2, longest_series, whole = TRUE)
  if (surrogates * length(lags) > most_surrogate_values) {
    stop_input(
      "{.arg surrogates} times the number of {.arg lags} may be at most
       {format_count(most_surrogate_values)}, not {format_count(surrogates * length(lags))}."
    )
  }
  series <- as_series(x)
  check_result_size(series, length(lags))
  bins <- resolve_bins(bins, series, lags)
  columns <- across_groups(
    series, cpp_stored_information_test,
    bins = bins, lags = lags, markov = null == "markov",
    window = if (null == "drift") window else longest_series,
    surrogates = surrogates, seed = draw_seed(), label = "Drawing surrogates"
  )
  settings <- list(
    binning = bins$label, null = null, surrogates = as.integer(surrogates),
    window = if (null == "drift") window else NA_real_
  )
  sequence_result(list(lag = lags), columns, settings, series, "storedinfo_test", "p_value")
}

most_surrogate_values <- 2e7
