#' Stored information: what one value tells about a later one
#'
#' How many bits does one interval tell about the interval `lag` events later? The answer is 0 if
#' the values are independent, 1 bit if short and long intervals strictly alternate, and 2 bits for
#' a cycle of four. It is Shaw's stored information (Pevey, McDowell and Kessel, 1992). Unlike
#' autocorrelation, it finds any kind of dependence, and has no sign.
#'
#' Read `bits` with its interval, `lower` to `upper`. If `lower` is above 0, the order of the values
#' matters. `bits` is corrected for the upward bias of the plain formula, so it scatters around 0
#' for independent values and can be slightly negative. Keep such values when you average.
#'
#' Stored information is not always memory. A rate that drifts during a session stores information
#' too: `within = 200` takes most of that out, and [stored_information_test()] tests for it. With
#' fewer than about 130 values the default bins are too many; [stored_information_knn()] needs none.
#'
#' @section Sessions and conditions:
#' Rates differ from day to day, and one table for all sessions would count those differences as
#' information. So by default each session gets its own bins and its own estimate, and `bits` is
#' their mean, weighted by their pairs. Sessions of under about 64 pairs are analysed together with
#' their neighbours. If their rates clearly differ they stay apart, and then need fewer bins. Such
#' sessions give no estimate with under 8 pairs each, and read low with under about 30. Many
#' short sessions also make distant lags read a little high. `short_bound` is the most that such
#' biases may amount to, and the interval allows for them.
#'
#' `given` asks what the earlier value adds to something that you already know about the later one,
#' such as its position after food or whether it starts a bout. A measurement must be binned, and
#' whatever its bins hide of it stays in `bits`, so one that matters much gets more bins.
#' `leak_bound` is about the most that could be left, and the interval reaches down by that much.
#'
#' @section Gaps, groups and labels:
#' Only values that were really `lag` events apart are paired. A missing value keeps its place, and
#' no pair spans a change of `session` or `by`. A row with no value and no labels is an empty row of
#' a spreadsheet, and is skipped. If labels alternate so often that over a fifth of the pairs would
#' be lost, the rows may be several streams in one log, and you get an error that says what to do.
#'
#' @section Coarse clocks:
#' If the clock's ticks are about as wide as the spread of the intervals, even independent intervals
#' look dependent, because a late reading lengthens one and shortens the next. `clock_bound` is the
#' most that this could explain, and the interval reaches down by that much. It is 0 if long
#' intervals clearly follow long ones, which no clock can cause. The ticks are also found in
#' logarithms, rates and other transforms of the intervals, but the intervals themselves are safest.
#' Symbols have no clock, so pass codes as a factor.
#'
#' @param x A vector of measurements (numeric, `ts`, or `difftime`, which is read in seconds), a
#'   vector of at most 255 symbols (factor, character or logical), or a data frame. Give the
#'   intervals between events, not their times: see [interevent_times()]. Numbers that arrived as
#'   text, such as `"1,25"`, are an error, but text with at most 12 whole numbers is symbols.
#' @param lags Whole numbers from 1; at most 10,000 of them.
#' @param bins A number of quantile bins, a call such as [bins_linear()], or `NULL` for [the
#'   default][bins]. Symbols take none.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param value For a data frame, the column that holds the series (tidyselect).
#' @param session,by For a data frame, the columns that label sessions and groups (tidyselect);
#'   dplyr groups count as `by`. For a vector, a vector of labels or a list of them. Each group gets
#'   its own rows of the result, in natural order (R2 before R10). An unnamed `by` vector gives the
#'   column `group`.
#' @param within `"session"` estimates within each session. A whole number from 20 does the same
#'   within windows of about that many events. `"record"` makes one table for all of a group's
#'   sessions, as the paper does.
#' @param given Columns (or, for a vector, a vector or list of them) whose value at the later event
#'   is taken as known. Numbers with more than 12 distinct values are put in quantile bins: by
#'   default 16 for a single such column and 4 each for several, or up to 64 if they matter much.
#' @param level Number between 0 and 1: the confidence level.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `bits`, `se`, `lower`, `upper`: the estimate, its standard error and its interval;
#'   * `plugin`: the paper's plain formula, which reads too high;
#'   * `normalized`: `bits` as a share of the later value's uncertainty (`NA` if there is none);
#'   * `pairs`: how many pairs of values were counted;
#'   * `bins`, `missing`, `out_of_range`: the group's number of bins, and its values left out;
#'   * `tables`, `pairs_per_cell`: how many sessions or windows were averaged, and how full their
#'     tables were;
#'   * `clock_bound`: the bits that a coarse clock alone could produce, or 0;
#'   * `leak_bound`: the bits that the bins of `given` may hide, or 0;
#'   * `short_bound`: the bits by which short sessions or windows may have moved the estimate;
#'   * `binning`, `bins_asked`, `within`, `given`, `conf_level`: the settings.
#' @seealso `vignette("methods")` for the correction and the interval.
#' @references Pevey, M. E., McDowell, J. J, and Kessel, R. (1992). Shaw's stored information as a
#'   quantitative measure of sequential structure. *Behavior Research Methods, Instruments, &
#'   Computers*, 24(2), 228-237.
#' @family sequences
#' @examples
#' # Old Faithful alternates long and short waits.
#' waits <- stored_information(MASS::geyser$waiting, lags = 1:6)
#' waits
#' plot(waits)
#'
#' # One analysis a beaver, with no pair across midnight.
#' beavers <- rbind(cbind(beaver1, beaver = 1), cbind(beaver2, beaver = 2))
#' stored_information(beavers, lags = 1:2, value = temp, session = day, by = beaver)
#' @export
stored_information <- function(x, lags = 1, bins = NULL, ..., value = NULL, session = NULL,
                               by = NULL, within = "session", given = NULL, level = 0.95) {
  call <- environment()
  check_dots(call)
  lags <- check_lags(lags, call = call)
  level <- check_level(level, call = call)
  strata <- check_within(within, call)
  # Quoting options that were never given would add a tenth to a small analysis. Searching for the
  # marked rows of bounces would add as much to a large one, so it waits until a value is missing.
  bare <- all(missing(value), missing(session), missing(by), missing(given))
  input <- if (bare) {
    read_series(x, call = call, skip = FALSE)
  } else {
    read_series(x, enquo(value), enquo(session), enquo(by), enquo(given), call)
  }
  check_result_size(input, length(lags), call)
  used <- resolve_bins(bins, input, call, strata)
  workers <- runtime("Counting pairs", call)
  columns <- cpp_stored_information(input, used, strata, lags, level, workers)
  gaps <- bare && columns$missing[[1L]] > 0
  if (gaps && length(skipped_rows(list(input$series[[1L]]$values), call))) {
    return(stored_information(x, lags, bins, session = NULL, within = within, level = level))
  }
  settings <- c(binned_settings(used, strata, input), conf_level = level)
  steps <- list(lag = lags)
  sequence_result(steps, columns, settings, input, "storedinfo_lags", call, variables = 2)
}
