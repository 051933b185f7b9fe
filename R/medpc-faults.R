# Messages that point from events that make no sense to the argument that is likely to be wrong.
#
# Throughout, `decoded` is the list from `decode_events()`, `sessions` a data frame of sessions,
# `coding` the list of checked arguments, `row` a row number of `sessions`, and `call` the
# environment of the user's call.

#' Stop at the first session that could not be decoded, or warn of times out of order
#' @noRd
report_event_faults <- function(decoded, sessions, coding, call) {
  usable <- decoded$fault %in% c("none", "backwards across codes")
  row <- c(which(!usable), which(decoded$fault != "none"))[1L]
  if (is.na(row)) {
    return(invisible())
  }
  fault <- decoded$fault[[row]]
  where <- "{name_fault(sessions, row, coding, fault, decoded$slot[[row]])}"
  message <- switch(fault,
    "unpaired" = c(
      "{.arg array} and {.arg codes} must hold one code for each time.",
      x = "{name_session(sessions, row)} has {format_count(decoded$slot[[row]])} values in one, and
           more in the other."
    ),
    "not a time" = c(
      "A time must be a number from 0 up to 9e15. Is {.arg array} the right one?", x = where
    ),
    "not a code" = c(
      if (has_code_slots(coding)) {
        "A code must be a finite number."
      } else {
        "A value has more decimals than its packing allows. Check {.arg packing} and its options."
      },
      x = where
    ),
    "backwards" = c(
      "Times run backwards in {at_positions(which(decoded$fault == fault), 'row')}
       of {.arg sessions}.",
      x = where, backwards_remedies(sessions[row, , drop = FALSE], coding, call)
    ),
    "backwards across codes" = c(
      "Times run backwards between events of different codes.",
      x = where,
      i = "Check {.arg packing}, {.arg multiplier} and {.arg deltas}; if right, sort by time."
    )
  )
  if (usable[[row]]) warn_input(message) else stop_input(message, call)
}

#' Bullets that name other arguments under which a session's times would make sense
#' @param session Data frame of one session.
#' @noRd
backwards_remedies <- function(session, coding, call) {
  options <- fitting_options(session, coding, call)
  remedies <- c(
    sprintf("They rise with {.code packing = \"%s\"}.", options$packing),
    sprintf("If the first slots hold no event, set {.code skip = %.0f}.", options$skip),
    if (length(options$columns)) {
      sprintf("If the array is a table, try {.code columns = %s}.", deparse1(options$columns))
    },
    if (options$deltas) "If each time is counted from the event before, set {.code deltas = TRUE}."
  )
  if (length(remedies) == 0L) {
    remedies <- "Check {.arg array}, {.arg packing} and {.arg multiplier}. Was the clock reset?"
  }
  rlang::set_names(remedies, "i")
}

# Advice tries skipping this many values, and tables this wide. Each try decodes a session.
longest_preamble <- 5
widest_table <- 12

#' The values of `packing`, `skip`, `columns` and `deltas` that would each put the times right
#' @inheritParams backwards_remedies
#' @noRd
fitting_options <- function(session, coding, call) {
  fits <- function(...) times_make_sense(session, utils::modifyList(coding, list(...)), call)
  values <- without_unused_slots(event_slots(session, coding, "time", call)[[1L]])
  size <- length(values)
  plain <- length(c(coding$codes, coding$columns)) == 0L
  packing <- if (plain) Filter(function(packing) fits(packing = packing), packings)
  skips <- coding$skip + seq_len(min(longest_preamble, size / 3))
  skip <- Find(function(skip) fits(skip = skip), skips)
  # A table's values fall in every row, and differences fall about every other step. A stray fall
  # among many rises has another cause.
  falls <- sum(diff(values) < 0, na.rm = TRUE)
  columns <- if (plain && falls >= max(3, size / 15)) {
    Find(function(columns) fits(columns = columns), table_layouts(size))
  }
  # Any values rise when added up, so another cause that fits many values is the likelier one.
  explained <- length(c(packing, columns)) > 0L && size >= 12L
  deltas <- !explained && falls > size / 4 && fits(deltas = TRUE)
  list(packing = packing, skip = skip, columns = columns, deltas = deltas)
}

#' Values of `columns` that would give an array at least four rows, narrowest first
#' @param size Number: the array's values.
#' @noRd
table_layouts <- function(size) {
  widths <- seq_len(min(widest_table, size / 4))[-1L]
  # The first column often counts trials, which rise too, so later ones are tried before it.
  unlist(lapply(widths, function(width) {
    lapply(c(2:width, 1L), function(place) replace(rep(NA, width), place, "time"))
  }), recursive = FALSE)
}

#' Does a session decode to times that mostly differ, and that end when it does?
#' @inheritParams backwards_remedies
#' @noRd
times_make_sense <- function(session, coding, call) {
  decoded <- tryCatch(decode_events(session, coding, call), storedinfo_error = function(error) NULL)
  identical(decoded$fault, "none") &&
    length(unique(decoded$time)) > decoded$count / 2 &&
    !codes_are_decimals(decoded, coding) &&
    length(outlasting(decoded, session)$rows) == 0L
}

# Fewer codes cannot show that digits are evenly used, and more would only take longer.
fewest_codes <- 20L
codes_sampled <- 5000

# Two decimals of plain times match at most this much more often than even use would give.
most_uneven_decimals <- 1.4

#' Do the codes of `"time.code"` look like the decimals of plain times?
#'
#' The first decimal of a time takes all ten digits about equally often. Codes do not. A coarser
#' clock, such as one of quarter seconds, has fewer decimals, but takes those equally often too.
#' @noRd
codes_are_decimals <- function(decoded, coding) {
  size <- length(decoded$code)
  if (coding$packing != "time.code" || length(coding$code_digits) || size < 2L) {
    return(FALSE)
  }
  code <- decoded$code[seq(1, size, length.out = min(size, codes_sampled))]
  code <- code[!is.na(code)]
  if (all(code == 0) || length(code) < fewest_codes) {
    return(all(code == 0))
  }
  decimals <- code / 10^decoded$code_digits
  parts <- Find(function(parts) all(abs(decimals * parts - round(decimals * parts)) < 1e-9), 4:5)
  parts <- parts %||% 10L
  counts <- tabulate(1 + floor(decimals * parts + 1e-9), parts)
  chance_of_same_part <- sum(counts * (counts - 1)) / (length(code) * (length(code) - 1))
  chance_of_same_part < most_uneven_decimals / parts && counts[[1L]] > 0L
}

#' @param code Numeric vector.
#' @noRd
stop_plain_times <- function(code, coding, call) {
  stop_input(c(
    "Array {coding$array} seems to hold plain times, not times with codes.",
    x = if (any(code != 0, na.rm = TRUE)) {
      "Its decimals give {count_of(length(unique(code)), 'code')}, spread evenly from 0."
    } else {
      "Every code is 0."
    },
    i = "For plain times, leave out {.arg packing}. If only the first decimals belong to the time,
         set {.arg time_decimals}.",
    i = "If these are the program's codes, say how long they are, as in {.code code_digits = 3}."
  ), call)
}

# The box's timer is not the computer's clock, and a header gives each end in whole seconds.
timer_drift <- 1.01
header_rounding <- 2

#' The sessions whose last event comes after their end
#' @return List: their `rows`, and for every session the seconds that it `lasted` and its `last`
#'   time. `NULL` if the sessions have no start and end.
#' @noRd
outlasting <- function(decoded, sessions) {
  if (!inherits(sessions[["start"]], "POSIXt") || !inherits(sessions[["end"]], "POSIXt")) {
    return(NULL)
  }
  lasted <- as.double(sessions$end) - as.double(sessions$start)
  last <- decoded$time[ifelse(decoded$count > 0, cumsum(decoded$count), NA_real_)]
  rows <- which(lasted > 0 & last > timer_drift * lasted + header_rounding)
  list(rows = rows, lasted = lasted, last = last)
}

#' Warn of events that come after their session's end
#' @noRd
warn_outlasting <- function(decoded, sessions, coding) {
  late <- outlasting(decoded, sessions)
  if (length(late$rows)) {
    late$row <- late$rows[[1L]]
    warn_input(c(
      "Events outlast their session in {at_positions(late$rows, 'row')} of {.arg sessions}.",
      x = "{name_session(sessions, late$row)} lasted {format_count(late$lasted[[late$row]])} s, but
           its last event is at {format_count(late$last[[late$row]])} s.",
      i = if (coding$deltas) "If the times are counted from the start, leave out {.arg deltas}.",
      i = "{.arg unit} may be too large, or {.arg packing} wrong."
    ))
  }
}

#' Ask what a zero among later times means
#' @param logs List of results of `array_events()`.
#' @param arrays Character vector: their letters.
#' @noRd
refuse_unexplained_zeros <- function(logs, arrays, sessions, call) {
  at <- Position(function(log) anyNA(log$columns$time), logs)
  if (!is.na(at)) {
    stop_input(c(
      "Array {arrays[[at]]} has a zero among its times. What does it mean?",
      x = "{name_session(sessions, first_gap_session(logs[[at]]))} has the first.",
      i = "If nothing happened, as in a trial without food, set {.code zeros = \"none\"}.",
      i = "If an event went unrecorded, set {.code zeros = \"gap\"}."
    ), call)
  }
}

#' The first session that holds an unrecorded time
#' @param log List from `array_events()`.
#' @noRd
first_gap_session <- function(log) {
  match(TRUE, cumsum(log$count) >= match(TRUE, is.na(log$columns$time)))
}

#' Name a session at the start of a sentence
#' @noRd
name_session <- function(sessions, row) {
  file <- sessions[["file"]]
  paste0("Row ", row, if (is.character(file)) paste0(" (", name_files(file[[row]]), ")"))
}

#' Say what an array holds at a slot, and for the event before it
#' @param fault String from `decode_events()`.
#' @param slot Number: an offset, from 0, into the slots that hold the events' times.
#' @noRd
name_fault <- function(sessions, row, coding, fault, slot) {
  column <- if (fault == "not a code" && has_code_slots(coding)) "code" else "time"
  letter <- array_holding(column, coding)
  width <- max(1, length(coding$columns))
  index <- coding$skip + slot * width + match(column, coding$columns, 1L) - 1
  values <- sessions$variables[[row]][[letter]]
  paste0(
    name_session(sessions, row), " has ", first_few(values[index + 1]),
    sprintf(" in %s(%.0f)", letter, index),
    if (slot > 0) paste(", after", first_few(values[index + 1 - width])), "."
  )
}
