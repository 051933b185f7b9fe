#' Intervals between events
#'
#' Turns the times of events into the intervals between them, such as inter-response times. Each
#' interval stands in the row of the event that ends it, so the result can be a new column. If your
#' log holds several kinds of event, [response_table()] is the easier and safer way.
#'
#' @section Gaps:
#' An interval that cannot be measured, or that you rule out, is `NA` and keeps its place. The
#' intervals on either side of it are therefore never taken for neighbours. This happens at the
#' first event of a session, on both sides of a missing time, and where the interval holds an
#' `interruption`. The order of the rows decides between events with the same time.
#'
#' A row whose time and labels are all blank is an empty row of a spreadsheet. It is `NA`, and
#' changes nothing else.
#'
#' @section Rows that are not responses:
#' The row of a bounce or of an interrupting event is no gap: this package's analyses step over it,
#' so lags are as they would be without that row. It shows as `no_interval`, and is missing to
#' [mean()], [median()] and [is.na()]. It survives subsetting, arithmetic, [round()], [log()] and
#' [saveRDS()]. [write.csv()] writes the word, and the analyses take such a column as it is read
#' back. For other uses, read it with `na.strings = c("NA", "no_interval")`.
#'
#' What makes new values, such as [cut()], [ifelse()] or a comparison, turns these rows into gaps,
#' which shifts the lags above 1. So does `data.table::fwrite()`. For those, start from
#' [response_table()], which drops the rows instead.
#'
#' @section Clock ticks:
#' A computer holds decimal times only approximately, so [diff()] turns one number of clock ticks
#' into several slightly different values. Here each interval is rounded to the last decimal place
#' that its two times can hold, which is a microsecond for date-times. Equal numbers of ticks then
#' give identical intervals.
#'
#' @param time Times that never fall within a session: numbers (`integer64` too), date-times or
#'   durations (`difftime`, `hms`).
#' @param session `NULL`, a vector of labels as long as `time`, or a list or data frame of such
#'   vectors. A session ends wherever any of them changes.
#' @param ... Must be empty.
#' @param by `NULL`, or labels like those of `session` that tell apart the streams in one log, such
#'   as boxes or levers. Their rows may be mixed, and each interval is measured within its stream.
#' @param interruption `NULL`, or a logical vector as long as `time`: `TRUE` in the rows of other
#'   events, such as reinforcers or time-outs, that rule out the interval they fall in.
#' @param debounce A number in the units of the result, or a duration: the shortest interval that
#'   is not key bounce.
#' @return A double vector as long as `time`, `NA` at each session's first event. It is in seconds
#'   for date-times and durations, and otherwise in the units of `time`. With `debounce` or
#'   `interruption`, it has a class that shows and keeps the rows that are not responses.
#' @family records
#' @examples
#' interevent_times(c(1.2, 1.5, 3, 0.4, 2), session = c(1, 1, 1, 2, 2))
#'
#' # Two boxes that wrote to one log.
#' interevent_times(c(1, 2, 4, 7, 8), by = c("A", "B", "A", "B", "A"))
#'
#' # Leave out the pause after food, and a bounce of the key.
#' food <- c(FALSE, FALSE, TRUE, FALSE, FALSE, FALSE)
#' interevent_times(c(1, 2, 2.1, 9, 9.01, 10), interruption = food, debounce = 0.05)
#' @export
interevent_times <- function(time, session = NULL, ..., by = NULL, interruption = NULL,
                             debounce = 0) {
  call <- current_env()
  check_dots()
  check_supplied(time)
  time <- as_times(time, call)
  sessions <- label_columns(session, length(time), "session", call)
  groups <- label_columns(by, length(time), "by", call)
  check_interruption(interruption, time, call)
  debounce <- check_number(debounce, 0)

  layout <- row_layout(list(time), sessions, groups, call, streams = TRUE)
  interruption <- arrange_rows(interruption, layout)
  if (length(interruption)) {
    check_unlabelled_stream(layout, function(places) !interruption[places] %in% TRUE, call)
  }
  measured <- cpp_intervals(
    list(time = arrange_rows(time, layout), sessions = layout$sessions),
    list(interruption = interruption, debounce = debounce), runtime(call = call)
  )
  report_time_faults(measured$faults, layout, call)
  intervals <- restore_rows(measured$intervals, layout)
  if (debounce > 0 || length(interruption)) new_intervals(intervals) else intervals
}

#' @param interruption The user's value.
#' @param time Double or integer64 vector.
#' @param call Environment of the user's call.
#' @noRd
check_interruption <- function(interruption, time, call) {
  if (is.null(interruption)) {
    return(invisible())
  }
  if (!is.logical(interruption) || length(interruption) != length(time)) {
    stop_input(c(
      "{.arg interruption} must be TRUE or FALSE for each time, not {describe(interruption)}.",
      i = "Mark the rows of the other event, as in {.code interruption = code == 2}."
    ), call)
  }
  unknown <- if (anyNA(interruption)) which(is.na(interruption) & !is.na(time))
  if (length(unknown)) {
    stop_input("{.arg interruption} is missing at {at_positions(unknown)}.", call)
  }
}
