#' Transfer entropy: what one series adds to another's own past
#'
#' How much does the past of `from` tell about the next value of `to`, beyond what the past of `to`
#' already tells? That is the transfer entropy (Schreiber, 2000), here in bits an event. It is 0 if
#' the source adds nothing, and it need not be the same in both directions. The two series must run
#' side by side, with one value of each at every response, trial or time step. For trains of event
#' times, use [event_transfer()].
#'
#' A flow is prediction, and no proof of cause. Anything that drives both series produces one,
#' unless it was measured and is named in `given`. Each pair is analysed alone, so flows include
#' indirect ones: if a drives b and b drives c, then a sends a flow to c as well.
#'
#' @section The estimate:
#' For measurements, the target's history is the number of past values, up to 10, that BIC keeps in
#' a linear forecast of its normal scores. Whatever that history and `given` explain is taken out of
#' the source. The remainder and the target go into 4 classes each, and are compared among sets of
#' about 8 events of one session that had nearly the same forecast. Classes lose detail, so `bits`
#' is lower than the flow between the exact values, which [transfer_entropy_knn()] estimates.
#'
#' Factors, text and logicals are symbols. They are not regressed, and each state of a symbolic
#' target's past gets a table. Symbols on both sides, or edges that you fix with [bins_linear()],
#' [bins_log()] or [bins_at()], give that classical table.
#'
#' In trials on one time course, an evoked response in both series would pass for a flow. So if the
#' sessions are `aligned`, each series' mean course is taken as known. Printing states this, and the
#' history. The correction, the interval and the handling of gaps are those of
#' [stored_information()].
#'
#' @section The test:
#' With `surrogates`, each flow is compared with two kinds of surrogate of the source, and `p_value`
#' is the larger of their p-values. One rotates the source within each session, which keeps its own
#' memory. The other shuffles it among events that share a window of 100 and a forecast, which keeps
#' slow trends. Each takes the most unusual of several statistics: the whole table, and for a flow
#' between measurements whether the source moves the target's mean or spread, or otherwise their
#' correlation. So the test can find a flow whose interval holds 0.
#'
#' `p_adjusted` controls the chance of any false positive among all the pairs and lags of a group.
#' Results follow [set.seed()], whatever the number of threads or workers.
#'
#' @section Limits:
#' A series may hold 4e9 values and 255 symbols, and a result 5e6 rows. Tables of over 6e7 cells,
#' which no study could fill, give `NA`. Long jobs show their progress and stop on Ctrl-C. Under a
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
#' @param history Whole number from 1 to 64: how many of the target's last values are known. `NULL`
#'   chooses it for measurements, and means 1 for symbols and for edges of your own.
#' @param aligned Logical: are the sessions trials that start at the same point of one time course?
#'   `NULL` means that they are if 8 or more all have one length, unless `within = "record"`.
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
#'   * `correlation`: the direction of the relation, as in [stored_information()];
#'   * `plugin`: the estimate before any correction, which reads too high;
#'   * `pairs`: how many events were counted;
#'   * `bins`, `missing`, `out_of_range`: the later value's bins, and the values left out of the two
#'     series;
#'   * `strata`, `tables`, `pairs_per_cell`, `clock_bound`, `clock_loss`: as in
#'     [stored_information()];
#'   * `history`, `aligned`, for transfer entropy: the history that was used, and whether the
#'     sessions were taken as aligned trials;
#'   * with `surrogates`: `p_value` and `p_adjusted`, and the band in which about 90% of estimates
#'     would lie if there were no flow (`null_mean`, `null_lower`, `null_upper`);
#'   * the settings, among them `kinds`: whether each series was taken as numbers or as symbols.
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
                             history = NULL, source_history = 1, given = NULL, session = NULL,
                             by = NULL, within = "session", aligned = NULL, surrogates = 0,
                             level = 0.95) {
  call <- environment()
  check_dots(call)
  options <- flow_options(lags, history, within, aligned, call)
  options$source_history <- check_history(source_history, "source_history", call)
  options$level <- check_level(level, call = call)
  input <- read_pairs(x, y, enquo(from), enquo(to), enquo(session), enquo(by), enquo(given), call)
  check_aligned(options$aligned, input, call)
  options$bins <- resolve_bins(bins, input, call, default_joint_bins)
  options$symbols <- options$bins$label == "symbols"
  settings <- list(history_asked = options$history, source_history = options$source_history)
  kinds <- c("measurements", "symbols")[1L + holds_symbols(input$series)]
  kinds <- paste(kinds[input$pairs$from], "to", kinds[input$pairs$to])
  settings$kinds <- rep(kinds, each = length(options$lags))
  # A measured past has tables only for its last value.
  past <- if (options$bins$kind == "quantile") 1L else max(options$history, 1L, na.rm = TRUE)
  binned_flows(
    input, cpp_transfer_entropy, options, surrogates, settings, "storedinfo_transfer", call,
    variables = 1L + past + options$source_history
  )
}

# Longer linear forecasts seldom gain, and each step costs every session an event.
longest_chosen_history <- 10L

#' The options that both estimates of transfer entropy share. `NA` leaves a choice to the data.
#' @param lags,history,within,aligned The user's values.
#' @inheritParams check_history
#' @noRd
flow_options <- function(lags, history, within, aligned, call) {
  within <- check_within(within, call)
  by_default <- if (within$kind == "record") FALSE else NA
  list(
    lags = check_lags(lags, call = call), within = within,
    history = if (is.null(history)) NA_integer_ else check_history(history, "history", call),
    longest_chosen = longest_chosen_history, source_history = 1L,
    aligned = if (is.null(aligned)) by_default else check_flag(aligned, call = call)
  )
}

# Far deeper than any record can support, so a larger number is a mistake.
longest_history <- 64

#' A number of past values
#' @param history The user's value.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
check_history <- function(history, arg, call) {
  if (identical(history, 1)) {
    return(1L)
  }
  as.integer(check_number(history, 1, longest_history, whole = TRUE, arg = arg, call = call))
}

#' Refuse to align trials that were never named
#' @param aligned Logical, or `NA`.
#' @param input An input from `read_pairs()`.
#' @inheritParams check_history
#' @noRd
check_aligned <- function(aligned, input, call) {
  if (isTRUE(aligned) && length(input$sessions) <= length(input$begins)) {
    stop_input("{.code aligned = TRUE} needs several trials: name them in {.arg session}.", call)
  }
}
