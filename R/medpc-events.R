#' Events from MED-PC arrays
#'
#' Turns the arrays of every session into an event log: a table with a row for each event, ready
#' for [response_table()]. A MED-PC file does not say what its numbers mean, so look in the program
#' that wrote it. You need to know which arrays hold times, their `unit`, and how the program tells
#' one kind of event from another.
#'
#' @section Common layouts:
#' | The program keeps | Use |
#' |---|---|
#' | an array of times for each kind of event | `array = c(press = "F", food = "P")` |
#' | a time and a code in each value | `array = "C", packing = "time.code"` |
#' | times in one array and codes in another | `array = "B", codes = "C"` |
#' | a table, row after row, in one array | `array = "B", columns = c("trial", "time", "code")` |
#'
#' Add `labels = c(press = 1, food = 2)` to give the codes names.
#'
#' The events of one array keep the order of the file. Several arrays are merged in order of time.
#' Where two hold the same time, a response should come before the reinforcer that it earned. So the
#' array whose events more often share their time with another's goes last. If that does not decide,
#' as when every response is reinforced, they go in the order of `array`: name the responses first.
#'
#' @section Packings:
#' | `packing` | Value | Time | Code |
#' |---|---|---|---|
#' | `"none"` | 125.5 | 125.5 | none |
#' | `"time.code"` | 1255.010 | 1255 | 10 |
#' | `"time.code"`, with `time_decimals = 1` | 125.510 | 125.5 | 10 |
#' | `"time*m+code"` | 12550010 | 1255 | 10 |
#' | `"code*m+time"` | 100125.5 | 125.5 | 10 |
#'
#' Here m is `multiplier`. In `"time.code"`, three decimals are read unless the values have more,
#' so .001, .01 and .1 are the codes 1, 10 and 100.
#'
#' @section Slots that hold no event:
#' Zeros at the end of an array are unused slots, and a negative first value is a marker. Neither
#' is an event. A zero at the start is an event at time 0, so use `skip` if your program leaves that
#' slot unused.
#'
#' A zero among later times can mean two things, and `zeros` says which.
#'
#' * `"gap"`: an event went unrecorded. Its time is `NA`, which leaves a gap in the intervals. This
#'   is assumed in a lone array.
#' * `"none"`: nothing happened, as when an array has a slot for each trial and some trials brought
#'   no food. No zero is then an event, even at the start, unless it has a code.
#'
#' With several arrays either is likely, so such a zero is an error until you choose.
#'
#' @section Checks:
#' A wrong argument usually gives times that make no sense, and the error then suggests the right
#' one. It is an error if a value does not fit the packing, if times run backwards, or if the codes
#' of `"time.code"` look like the decimals of plain times. Some programs do write times that fall
#' between events of different codes, or that outlast the session, so these get only a warning.
#'
#' @param sessions A data frame from [read_medpc()], or some of its rows.
#' @param array The letter of the array that holds the times. Or several letters, named by the kind
#'   of event that each array holds.
#' @param unit A number or a duration: the seconds in one unit of time, such as 0.01.
#' @param ... Must be empty.
#' @param packing A string: how each value holds a time and a code.
#' @param multiplier A whole number: the m of `packing`.
#' @param time_decimals A whole number: how many of the decimals in `"time.code"` belong to the
#'   time.
#' @param code_digits `NULL`, or a whole number: how many decimals, after those, belong to the code.
#'   If you give it, the codes are accepted even if they look like the decimals of plain times.
#' @param codes `NULL`, or a letter: a second array that holds the code of each time. Such codes
#'   may be fractional.
#' @param columns `NULL`, or a character vector that names the columns of an array that holds a
#'   table. One must be `"time"`, and one may be `"code"`. Other names become columns of the result,
#'   and `NA` leaves a column out.
#' @param labels `NULL`, or the codes with their names, as in `c(press = 1, food = 2)` or
#'   `list(press = c(1, 3), food = 2)`. A code without a name keeps its number.
#' @param skip A whole number: how many slots at the start of each array hold no event.
#' @param zeros `NULL`, `"gap"` or `"none"`: what a zero among later times means.
#' @param deltas `TRUE` if each time is counted from the event before it.
#' @return A data frame with a row for each event:
#' * the columns of `sessions` that identify a session, and any that you added;
#' * `time`: in seconds;
#' * `code`: a number, or `NA` if the events have no codes;
#' * `event`: the name of its array or its code, if there are several arrays or names were given.
#'
#' `plot()` draws each session's cumulative record, with a panel for each subject and program. Its
#' option `response` gives the names or codes to count (by default the commonest). Its option `mark`
#' gives those to mark on the line, such as reinforcers.
#' @family records
#' @examples
#' # The records are simulated: see ?read_medpc.
#' events <- read_medpc(system.file("extdata", "study", package = "storedinfo")) |>
#'   medpc_events("C", unit = 0.01, packing = "time.code", labels = c(press = 1, food = 2))
#' events
#' plot(subset(events, subject == "P1"), response = "press", mark = "food")
#'
#' response_table(events, time, event, "press", session = session, interruption = "food")
#' @export
medpc_events <- function(sessions, array, unit, ..., packing = "none", multiplier = 10000,
                         time_decimals = 0, code_digits = NULL, codes = NULL, columns = NULL,
                         labels = NULL, skip = 0, zeros = NULL, deltas = FALSE) {
  call <- current_env()
  check_dots()
  check_sessions(sessions, call)
  check_supplied(array)
  arrays <- check_arrays(array, call)
  coding <- list(
    unit = check_unit(unit, call),
    packing = check_choice(packing, packings),
    multiplier = check_number(multiplier, 2, 1e15, whole = TRUE),
    time_decimals = check_number(time_decimals, 0, most_decimals - 1, whole = TRUE),
    code_digits = if (!is.null(code_digits)) check_number(code_digits, 1, most_decimals, TRUE),
    codes = if (!is.null(codes)) check_letter(codes, "codes", call),
    columns = check_table_columns(columns, call),
    skip = check_number(skip, 0, 1e9, whole = TRUE),
    zeros = if (!is.null(zeros)) check_choice(zeros, c("gap", "none")),
    deltas = check_flag(deltas)
  )
  labels <- check_code_labels(labels, call)
  check_one_layout(arrays, coding, labels, call)

  logs <- lapply(arrays, function(letter) array_events(sessions, c(coding, array = letter), call))
  if (is.null(zeros) && length(arrays) > 1L) refuse_unexplained_zeros(logs, arrays, sessions, call)
  if (identical(coding$zeros, "none")) logs <- lapply(logs, without_zeros)
  log <- if (is.null(names(arrays))) logs[[1L]] else merge_array_events(logs)
  if (length(labels)) log$columns$event <- name_codes(log$columns$code, labels, call)
  keys <- .subset(sessions, !names(sessions) %in% c("end", "comment", "assumed_order", "variables"))
  new_result(log$columns, "storedinfo_events", lapply(keys, repeat_labels, log$count))
}

packings <- c("none", "time.code", "time*m+code", "code*m+time")

most_decimals <- 6

#' The checked events of one array
#' @param sessions Data frame of sessions.
#' @param coding List of the checked options of `medpc_events()`, with one letter as `array`.
#' @param call Environment of the user's call.
#' @return List: the events' `columns`, and the `count` of events in each session.
#' @noRd
array_events <- function(sessions, coding, call) {
  decoded <- decode_events(sessions, coding, call)
  report_event_faults(decoded, sessions, coding, call)
  if (codes_are_decimals(decoded, coding)) stop_plain_times(decoded$code, coding, call)
  warn_outlasting(decoded, sessions, coding)
  others <- setdiff(coding$columns, c("time", "code", NA))
  others <- lapply(rlang::set_names(others), function(column) {
    values <- event_slots(sessions, coding, column, call)
    as.double(unlist(Map(
      function(values, first, count) values[first + seq_len(count)],
      values, decoded$first, decoded$count
    )))
  })
  list(columns = c(decoded[c("time", "code")], others), count = decoded$count)
}

#' @inheritParams array_events
#' @return List: each event's `time` and `code`; the `code_digits` used; and for each session the
#'   `count` of its events, the offset of the `first`, and its `fault` with the offset of the
#'   `slot` at fault.
#' @noRd
decode_events <- function(sessions, coding, call) {
  times <- event_slots(sessions, coding, "time", call)
  codes <- if (has_code_slots(coding)) event_slots(sessions, coding, "code", call)
  progress <- runtime("Decoding events", call)
  # Unless the code's digits are given, it takes the fewest that hold every value's decimals.
  decimals <- max(3, coding$time_decimals + 1):most_decimals
  for (digits in coding$code_digits %||% (decimals - coding$time_decimals)) {
    coding$code_digits <- digits
    decoded <- cpp_decode_events(times, codes, coding, progress)
    if (coding$packing != "time.code" || !"not a code" %in% decoded$fault) break
  }
  c(decoded, code_digits = digits)
}

#' @inheritParams array_events
#' @noRd
has_code_slots <- function(coding) {
  length(coding$codes) > 0L || "code" %in% coding$columns
}

#' The letter of the array that holds a column of the events
#' @param column String: `"time"`, `"code"` or another of the table's columns.
#' @inheritParams array_events
#' @noRd
array_holding <- function(column, coding) {
  if (column == "code" && length(coding$codes)) coding$codes else coding$array
}

#' The slots that hold a column of the events, as a double vector for each session
#' @inheritParams array_holding
#' @inheritParams array_events
#' @noRd
event_slots <- function(sessions, coding, column, call) {
  letter <- array_holding(column, coding)
  arrays <- session_arrays(sessions, letter, if (letter == coding$array) "array" else "codes", call)
  if (coding$skip > 0) arrays <- lapply(arrays, utils::tail, -coding$skip)
  if (length(coding$columns) == 0L) {
    return(arrays)
  }
  width <- length(coding$columns)
  Map(function(values, row) {
    if (any(utils::tail(values, length(values) %% width) != 0, na.rm = TRUE)) {
      stop_input(c(
        "Array {letter} does not divide into rows of {width} columns.",
        x = "{name_session(sessions, row)} has {format_count(length(values))} values.",
        i = "Check {.arg columns}. If the table starts after some other slots, set {.arg skip}."
      ), call)
    }
    values[width * (seq_len(length(values) %/% width) - 1) + match(column, coding$columns)]
  }, arrays, seq_along(arrays))
}

#' An array's events, less the slots that held only zeros
#' @param log List from `array_events()`.
#' @noRd
without_zeros <- function(log) {
  time <- log$columns$time
  kept <- !is.na(time) & (time > 0 | !log$columns$code %in% c(0, NA))
  session <- rep(seq_along(log$count), log$count)
  count <- as.double(tabulate(session[kept], length(log$count)))
  list(columns = lapply(log$columns, `[`, kept), count = count)
}

#' Merge the events of several arrays in order of time, within each session
#' @param logs List of results of `array_events()`, named by the kind of event.
#' @noRd
merge_array_events <- function(logs) {
  gather <- function(part) unlist(lapply(logs, part), use.names = FALSE)
  columns <- lapply(rlang::set_names(names(logs[[1L]]$columns)), function(name) {
    gather(function(log) log$columns[[name]])
  })
  columns$event <- rep(names(logs), gather(function(log) sum(log$count)))
  session <- gather(function(log) rep(seq_along(log$count), log$count))
  # An unrecorded time stays behind the one before it, which is always in its own session.
  place <- vctrs::vec_fill_missing(columns$time)
  moments <- vctrs::data_frame(session = session, time = columns$time)
  tied <- !is.na(columns$time) & vctrs::vec_duplicate_detect(moments)
  # Every reinforcer shares its time with a response, but few responses share theirs.
  sizes <- gather(function(log) log$count)
  ties <- diff(c(0, cumsum(c(0, tied))[cumsum(sizes) + 1]))
  share_tied <- rep(ties / sizes, sizes)
  list(
    columns = lapply(columns, `[`, order(session, place, share_tied, method = "radix")),
    count = Reduce(`+`, lapply(logs, `[[`, "count"))
  )
}

#' The name of each code, or its number as text
#' @param code Numeric vector.
#' @param labels Named double vector of codes.
#' @inheritParams array_events
#' @noRd
name_codes <- function(code, labels, call) {
  present <- unique(code)
  named <- names(labels)[match(present, labels)]
  if (length(code) && all(is.na(named))) {
    stop_input(c(
      "None of the codes in {.arg labels} occurs.",
      i = "The codes are {first_few(sort(present), 30L)}."
    ), call)
  }
  ifelse(is.na(named), number_labels(present), named)[match(code, present)]
}

#' Each label repeated for its session's events
#' @param labels A vector with an element for each session.
#' @param counts Double vector: each session's events.
#' @noRd
repeat_labels <- function(labels, counts) {
  if (is.character(labels) && is.null(attributes(labels)) && sum(counts) > 0) {
    # A copy, because data.table changes a table's columns in place.
    return(cpp_repeat_text(list(c(labels), cumsum(counts))))
  }
  vctrs::vec_rep_each(labels, counts)
}

#' One array of every session, as a list of double vectors
#' @param letter String.
#' @param arg String: the argument that gave the letter.
#' @inheritParams array_events
#' @noRd
session_arrays <- function(sessions, letter, arg, call) {
  arrays <- lapply(sessions$variables, .subset2, letter)
  absent <- which(vapply(arrays, is.null, NA))
  if (length(absent)) {
    stop_input(c(
      "{.arg {arg}} is {letter}, which is not in {at_positions(absent, 'row')} of {.arg sessions}.",
      x = "{name_session(sessions, absent[[1L]])} has only
           {first_few(as.character(names(sessions$variables[[absent[[1L]]]])), 26L)}.",
      i = "Print {.arg sessions} to see the arrays, and decode one program at a time."
    ), call)
  }
  edited <- !vapply(arrays, function(values) is.double(values) && !is.object(values), NA)
  arrays[edited] <- lapply(arrays[edited], as_numbers, "sessions$variables", call)
  arrays
}
