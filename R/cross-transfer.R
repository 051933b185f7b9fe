#' Transfer entropy: what one series adds to another's own past
#'
#' How much does the past of `from` tell about the next value of `to`, beyond what the past of `to`
#' already tells? That is the transfer entropy (Schreiber, 2000), here in bits an event. It is 0 if
#' the source adds nothing, and it need not be the same in both directions. The two series must run
#' side by side, with one value of each at every response, trial or time step. For trains of event
#' times, use [event_transfer()].
#'
#' A flow is prediction, and no proof of cause. Anything that drives both series produces one,
#' unless it was measured and is named in `given`. So does a target that remembers further back than
#' `history`, if the source has picked up what it remembers: [history_information()] shows how deep
#' that memory is.
#'
#' @section The estimate:
#' `bits` is corrected for bias as in [stored_information()], and can be slightly negative. Sessions
#' and gaps are handled in the same way: no value is taken together with one from another session,
#' and a missing value leaves out only the events that need it. A constant series gives 0.
#'
#' By default, numbers go into 4 quantile bins, and the target's last value into 16, because a
#' coarse past makes information seem to flow backwards. If the data are too few, both shrink and
#' the printed result says so. If even that leaves under one event for each cell of the table, as a
#' deep history soon does, the result is `NA` with a warning. Bins that you choose apply to every
#' value alike.
#'
#' The interval reaches down by `leak_bound`, which allows for what the bins hide of the target's
#' last value and of `given`. A shared trend can raise the estimate too. Only the test allows for
#' that, so use it to ask whether there is a flow at all.
#'
#' @section The test:
#' With `surrogates`, each estimate is compared with two kinds of surrogate of the source, and
#' `p_value` is the larger of their p-values. One rotates the source within each session, which
#' keeps its own memory. The other shuffles it among nearby events that agree in all that is taken
#' as known, which keeps slow trends. Neither is safe alone, and together they need no tuning.
#' If `given` had to be binned, a flow must also beat a shuffle within much finer bins of it.
#'
#' `p_adjusted` controls the chance of any false positive among all the pairs and lags of a group.
#' Results follow [set.seed()], whatever the number of threads or workers. A rotation cannot tell a
#' strictly periodic source from a rhythm of the target's own, so such a relation is seldom
#' significant.
#'
#' @section Limits:
#' A series may hold 4e9 values and 255 symbols, and a result 5e6 rows. Memory follows the states
#' that occur, not those that could. Long jobs show their progress and stop on Ctrl-C. Under a
#' `future` plan, tests go to its workers by group or by pair: see [storedinfo-package].
#'
#' @param x,y Two vectors of one length, for the flow from `x` to `y`. Each holds measurements or
#'   symbols, as in [stored_information()]. Or `x` is a data frame or matrix, and `y` is left out.
#' @param lags Whole numbers from 1: how many events before the target's value the source's is
#'   taken. Each gives a row.
#' @param bins A number of quantile bins, a call such as [bins_linear()], or `NULL` for the default.
#'   Symbols keep their own states.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param from,to For a table, the columns of the sources and of the targets (tidyselect). Each
#'   source is paired with each target but itself. `NULL` means every column that is not in
#'   `session`, `by` or `given`.
#' @param history Whole number from 1 to 64: how many of the target's last values are known.
#' @param source_history Whole number from 1 to 64: how many values of the source are used, going
#'   back from the lag.
#' @param given Columns (or, for vectors, a vector or list of them) whose value at the later event
#'   is taken as known. To take an earlier value as known, pass a column that is shifted by that
#'   many events.
#' @param surrogates Whole number up to 1e6: how many surrogates of each kind to draw. 0 means no
#'   test, and 999 is usual.
#' @inheritParams stored_information
#' @return A data frame with a row for each group, ordered pair and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. The plot shows profiles over lags or, for many pairs, a
#'   matrix of flows; `type = "profile"` or `"matrix"` chooses. After the group's labels come:
#'   * `from`, `to`, `lag`;
#'   * `bits`, `se`, `lower`, `upper`: the estimate, its standard error and its interval;
#'   * `plugin`: the plain formula, which reads too high;
#'   * `pairs`: how many events were counted;
#'   * `bins`, `missing`, `out_of_range`: the later value's bins, and the values left out of the two
#'     series;
#'   * `tables`, `pairs_per_cell`, `clock_bound`, `leak_bound`, `short_bound`: as in
#'     [stored_information()];
#'   * `past_bins`, for transfer entropy: the bins of the target's last value;
#'   * with `surrogates`: `p_value` and `p_adjusted`, and the mean, 5th and 95th percentile of the
#'     surrogates that were harder to beat (`null_mean`, `null_lower`, `null_upper`), on the scale
#'     of `bits`;
#'   * the settings.
#' @seealso `vignette("two-series")` for worked examples, and `vignette("methods")` for the details.
#' @references Schreiber, T. (2000). Measuring information transfer. *Physical Review Letters*,
#'   85(2), 461-464.
#' @family two series
#' @examples
#' # a drives b one event later, and c is unrelated.
#' set.seed(1)
#' a <- rnorm(2000)
#' series <- data.frame(a, b = c(0, a[-2000]) + rnorm(2000), c = rnorm(2000))
#' flows <- transfer_entropy(series, surrogates = 199)
#' flows
#' plot(flows)
#'
#' transfer_entropy(series$a, series$b, lags = 1:3)
#' @export
transfer_entropy <- function(x, y = NULL, lags = 1, bins = NULL, ..., from = NULL, to = NULL,
                             history = 1, source_history = 1, given = NULL, session = NULL,
                             by = NULL, within = "session", surrogates = 0, level = 0.95) {
  call <- environment()
  check_dots(call)
  options <- list(
    lags = check_lags(lags, call = call), history = check_history(history, "history", call),
    source_history = check_history(source_history, "source_history", call),
    within = check_within(within, call), level = check_level(level, call = call)
  )
  input <- read_pairs(x, y, enquo(from), enquo(to), enquo(session), enquo(by), enquo(given), call)
  binned_flows(input, bins, options, surrogates, "storedinfo_transfer", call)
}

#' A number of past values
#' @param history The user's value.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
check_history <- function(history, arg, call) {
  if (identical(history, 1)) {
    return(1L)
  }
  as.integer(check_number(history, 1, 64, whole = TRUE, arg = arg, call = call))
}
