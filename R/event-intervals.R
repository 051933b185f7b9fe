#' Intervals between events
#'
#' Turns the times of events into the intervals between them, such as inter-response times. Each
#' interval stands in the row of the event that ends it, so the result can be a new column.
#'
#' @section Gaps:
#' An interval that cannot be measured, or that you rule out, is `NA` and keeps its place. The
#' intervals on either side of it are therefore never taken for neighbours.
#'
#' * A missing time makes both intervals that touch it `NA`.
#' * A row whose `time` and `session` are both blank is an empty row of a spreadsheet. It is `NA`
#'   and changes nothing else.
#' * With `interruption`, the other event's row is `NA`, and so is the interval that holds it. The
#'   order of the rows decides between events with the same time. Keep only the responses' rows
#'   afterwards, as in the example, so that a lag counts responses alone.
#' * With `debounce`, a response that comes too soon after the last accepted one is `NA`, and the
#'   next interval is measured from the accepted one.
#'
#' @section Clock ticks:
#' A computer holds decimal times only approximately, so [diff()] turns one number of clock ticks
#' into several slightly different values. Here each interval is rounded to the last decimal place
#' that its two times can hold: a microsecond for date-times (10 microseconds from 2038), and 1e-10
#' for seconds within a day. Equal numbers of ticks on a decimal clock then give identical
#' intervals, also after a starting date-time has been subtracted from the times. Continuous
#' intervals move by at most 5e-16 of the larger time, and `integer64` times are subtracted exactly.
#'
#' @param time Times that never fall within a session: numbers (`integer64` too), date-times or
#'   durations (`difftime`, `hms`).
#' @param session `NULL`, a vector of labels as long as `time`, or a list or data frame of such
#'   vectors. A session ends wherever any of them changes.
#' @param ... Must be empty.
#' @param interruption `NULL`, or a logical vector as long as `time`: `TRUE` in the rows of other
#'   events, such as reinforcers or time-outs, that rule out the interval they fall in.
#' @param debounce A number in the units of the result, or a duration: the shortest interval that
#'   is not key bounce.
#' @return A double vector as long as `time`, `NA` at each session's first event. It is in seconds
#'   for date-times and durations, and otherwise in the units of `time`.
#' @family records
#' @examples
#' interevent_times(c(1.2, 1.5, 3, 0.4, 2), session = c(1, 1, 1, 2, 2))
#'
#' # Leave out the pause after food, and a bounce of the key.
#' events <- data.frame(
#'   time = c(1, 2, 2.1, 9, 9.01, 10),
#'   event = c("peck", "peck", "food", "peck", "peck", "peck")
#' )
#' events |>
#'   transform(irt = interevent_times(time, interruption = event == "food", debounce = 0.05)) |>
#'   subset(event == "peck")
#' @export
interevent_times <- function(time, session = NULL, ..., interruption = NULL, debounce = 0) {
  call <- current_env()
  check_dots()
  check_supplied(time)
  time <- as_times(time, call)
  session <- session_columns(session, length(time), call)
  check_interruption(interruption, time, call)
  debounce <- check_number(debounce, 0)

  blank <- if (length(session) && anyNA(time)) blank_rows(c(list(time), session))
  if (length(blank) == 0L) {
    return(measure_intervals(time, session, interruption, debounce, seq_along(time), call))
  }
  rows <- seq_along(time)[-blank]
  intervals <- rep(NA_real_, length(time))
  intervals[rows] <- measure_intervals(
    time[rows], lapply(session, `[`, rows), interruption[rows], debounce, rows, call
  )
  intervals
}

#' @param time Double or integer64 vector.
#' @param session List of label vectors.
#' @param interruption Logical vector or `NULL`.
#' @param debounce Number.
#' @param rows Numeric vector: where each time stood in the user's vector.
#' @param call Environment of the user's call.
#' @noRd
measure_intervals <- function(time, session, interruption, debounce, rows, call) {
  starts <- session_starts(session, length(time), call)
  measured <- cpp_intervals(time, starts, interruption, debounce, runtime(call = call))
  if (length(measured$infinite)) {
    stop_input(c(
      "{.arg time} must be finite.",
      x = "It is infinite at {at_positions(rows[measured$infinite])}."
    ), call)
  }
  if (length(measured$backwards)) {
    stop_input(c(
      "{.arg time} must not run backwards within a session.",
      x = "It falls at {at_positions(rows[measured$backwards])}.",
      i = "If a new session or subject starts there, say so in {.arg session}; else sort by time."
    ), call)
  }
  measured$intervals
}

#' Times as a double vector, or as integer64, which doubles could not hold exactly
#' @param time The user's value.
#' @inheritParams measure_intervals
#' @noRd
as_times <- function(time, call) {
  if (!inherits(time, "integer64") || NCOL(time) > 1L) {
    return(as_numbers(time, "time", call))
  }
  loadNamespace("bit64") # A saved table does not load the methods that subset it and find its NAs.
  time
}

#' @param interruption The user's value.
#' @inheritParams measure_intervals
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
