#' Stored information: what one value tells about a later one
#'
#' How many bits does one interval tell about the interval `lag` events later? The answer is 0 if
#' the values are independent, 1 bit if short and long intervals strictly alternate, and 2 bits for
#' a cycle of four. It is Shaw's stored information (Pevey, McDowell and Kessel, 1992). Unlike
#' autocorrelation, it finds any kind of dependence.
#'
#' Read `bits` with its interval, `lower` to `upper`. If `lower` is above 0, the order of the values
#' matters. `correlation` says which way: it is positive if long intervals follow long ones, and
#' negative if they alternate. `bits` is corrected for the upward bias of the plain formula, so it
#' scatters around 0 for independent values. Keep slightly negative values when you average.
#'
#' Stored information is not always memory. A rate that drifts during a session stores information
#' too: `within = 200` takes most of that out, and [stored_information_test()] tests for it.
#'
#' @section Sessions and conditions:
#' A group gets one set of bins and one table of pairs. That table is measured against what each
#' session's own mix of values would give by chance, so differences between sessions do not count.
#' `bits` is then the structure that the sessions share. For each session's own, put the session in
#' `by`. Memory that lasts a fair part of a session reads low: `vignette("methods")` says how far.
#'
#' `given` asks what the earlier value adds to something that you already know about the later one,
#' such as its position after food. Each state of a factor, text or logical gets a table. For
#' numbers, each event is compared with about 8 others of its session that are alike in them. That
#' needs 16 pairs a session, and about 50 if the condition has a strong effect.
#'
#' A group is `NA`, with a warning, if its sessions average under 6 values, or if the default bins
#' leave it under one pair for each cell of a table.
#'
#' @section Gaps, groups and labels:
#' Only values that were really `lag` events apart are paired. A missing value keeps its place, and
#' no pair spans a change of `session` or `by`. A row with no value and no labels is an empty row of
#' a spreadsheet, and is skipped. Groups that take turns row by row, as in a table sorted by date,
#' are each read in their own order. If labels alternate only in part, it is unclear which rows
#' follow each other, and you get an error that says what to do.
#'
#' @section Coarse clocks:
#' If the clock's ticks are about as wide as the spread of the intervals, even independent intervals
#' look dependent, because a late reading lengthens one and shortens the next. Such a clock also
#' weakens real memory. `clock_bound` is the most that it could add and `clock_loss` the most that
#' it could hide, and the interval allows for both. Symbols have no clock, so pass codes as a
#' factor.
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
#' @param within `"session"` lets each session keep its own level. A whole number from 20 does the
#'   same for windows of about that many events. `"record"` allows for no such differences, as in
#'   the paper.
#' @param given Columns (or, for a vector, a vector or list of them) whose value at the later event
#'   is taken as known.
#' @param level Number between 0 and 1: the confidence level.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `bits`, `se`, `lower`, `upper`: the estimate, its standard error and its interval;
#'   * `correlation`: of the two values' bins, within sessions and measured from chance (`NA` for
#'     three or more symbols, unless they are an ordered factor);
#'   * `plugin`: the estimate before any correction, which reads too high. With one session it is
#'     the paper's plain formula;
#'   * `normalized`: `bits` as a share of the later value's uncertainty (`NA` if there is none);
#'   * `pairs`: how many pairs of values were counted;
#'   * `bins`, `missing`, `out_of_range`: the group's number of bins, and its values left out;
#'   * `strata`: how many sessions or windows held pairs;
#'   * `tables`, `pairs_per_cell`: the number of tables, which is 1 unless symbols are `given`, and
#'     how full they were;
#'   * `clock_bound`, `clock_loss`: the bits that a coarse clock could add and hide, or 0;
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
  used <- resolve_bins(bins, input, call)
  workers <- runtime("Counting pairs", call)
  columns <- cpp_stored_information(input, used, strata, lags, level, workers)
  gaps <- bare && columns$missing[[1L]] > 0
  if (gaps && length(skipped_rows(list(input$series[[1L]]$values), call))) {
    return(stored_information(x, lags, bins, session = NULL, within = within, level = level))
  }
  settings <- c(binned_settings(used, strata, input), conf_level = level)
  steps <- list(lag = lags)
  sequence_result(steps, columns, settings, input, "storedinfo_lags", call)
}
