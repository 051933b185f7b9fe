# The one reading of an event log: its times, its kinds of event, its streams and its sessions.

#' Read a data frame of events into streams and sessions
#'
#' Rows with neither a time nor a label are left out. The rest are put stream by stream, in the
#' natural order of the streams, and each session's times are checked to rise.
#' @param events Data frame.
#' @param time,event,session,by Quosures: the user's tidyselect expressions.
#' @param call Environment of the user's call.
#' @param keep_unrecorded Logical. `TRUE` keeps those of the rows with neither that stand for an
#'   event, as one more kind, whose label is `NA`.
#' @return A list. Its places count along the events as they were put.
#'   * `time`: doubles or integer64, with `NA` where a time is missing;
#'   * `kind`: integers, each event's position in `labels`;
#'   * `labels`: the clean labels that occur, in natural order;
#'   * `rows`: the input's row at each place, or `NULL` if none has moved;
#'   * `sessions`: the ascending places where a stream or a session starts;
#'   * `begins`, `ends`: each stream's first and last place;
#'   * `keys`: a data frame of each stream's labels, or `NULL` without `by`;
#'   * `merged`: `TRUE` if the log listed one kind after another, and was put in order of time.
#' @noRd
read_event_log <- function(events, time, event, session, by, call, keep_unrecorded = FALSE) {
  time <- as_times(select_column(events, time, "time", call), call)
  kinds <- event_kinds(select_column(events, event, "event", call), call)
  size <- length(time)
  sessions <- label_columns(select_columns(events, session, "session", call), size, "session", call)
  groups <- label_columns(select_groups(events, by, "by", call), size, "by", call)
  empty <- if (anyNA(kinds$kind)) which(is.na(kinds$kind))
  unlabelled <- empty[!is.na(time[empty])]
  if (length(unlabelled)) {
    stop_input(c(
      "{.arg event} is blank at {at_positions(unlabelled, 'row')}, where there is a time.",
      i = "Such an event may be a response. Give it a label, or remove its row."
    ), call)
  }
  if (length(empty) == size) stop_input("{.arg events} holds no events.", call)
  unrecorded <- if (keep_unrecorded) unrecorded_rows(events, empty, c(sessions, groups))
  if (length(unrecorded)) {
    kinds$labels <- c(kinds$labels, NA)
    kinds$kind[unrecorded] <- length(kinds$labels)
    empty <- setdiff(empty, unrecorded)
  }

  log <- row_layout(list(time), sessions, groups, call, streams = TRUE, skipped = empty)
  check_sessions_labelled(log, sessions, call)
  log$time <- arrange_rows(time, log)
  log$kind <- arrange_rows(kinds$kind, log)
  log$labels <- kinds$labels
  log$merged <- FALSE
  log <- put_streams_in_order(log)
  log[c("size", "breaks")] <- NULL # They would go stale as rows move.
  put_times_in_order(log, sessions, call)
}

#' Refuse a blank label inside a session, which would cut its events off from each other
#' @param log List from `row_layout()`.
#' @param sessions Named list of label vectors.
#' @inheritParams read_event_log
#' @noRd
check_sessions_labelled <- function(log, sessions, call) {
  rows <- if (is.null(log$rows)) log$sessions else log$rows[log$sessions]
  for (labels in slice_labels(sessions, rows)) {
    blank <- setdiff(which(is_blank(labels)), c(length(labels), match(log$begins, log$sessions)))
    inside <- blank[which(labels[blank - 1L] == labels[blank + 1L] & !is_blank(labels[blank - 1L]))]
    if (length(inside)) {
      stop_input(c(
        "{.arg session} is blank inside a session, at {at_positions(rows[inside], 'row')}.",
        i = "Give every event the label of its session."
      ), call)
    }
  }
}

#' Tell events that went unrecorded from a spreadsheet's empty rows, which have no labels at all
#' @param empty Integer vector: the rows with neither a time nor a kind of event.
#' @param labels Named list of the labels of sessions and streams.
#' @inheritParams read_event_log
#' @noRd
unrecorded_rows <- function(events, empty, labels) {
  # A log from MED-PC always labels its sessions, whether or not the call names them.
  if (inherits(events, "storedinfo_events")) labels <- c(labels, events[names(events) == "session"])
  if (length(empty) && length(labels)) {
    setdiff(empty, empty[blank_rows(slice_labels(labels, empty))])
  }
}

#' Times as a double vector, or as integer64, which doubles could not hold exactly
#' @param time The user's value.
#' @inheritParams read_event_log
#' @noRd
as_times <- function(time, call) {
  if (length(time) > .Machine$integer.max) {
    stop_input("{.arg time} may hold at most {format_count(.Machine$integer.max)} values.", call)
  }
  if (!inherits(time, "integer64") || NCOL(time) > 1L) {
    return(as_numbers(time, "time", call))
  }
  loadNamespace("bit64") # A saved table does not load the methods that subset it and find its NAs.
  time
}

#' A log with its events in another order
#' @param log List like that from `read_event_log()`.
#' @param places Integer vector: the old place of each event.
#' @param session Vector that labels each event's session, in the old order.
#' @noRd
move_events <- function(log, places, session) {
  log$time <- log$time[places]
  log$kind <- log$kind[places]
  log$rows <- if (is.null(log$rows)) places else log$rows[places]
  log$sessions <- cpp_run_starts(session[places])
  log
}

#' The number of events in each session
#' @inheritParams move_events
#' @noRd
session_sizes <- function(log) {
  run_lengths(list(starts = log$sessions, size = length(log$time)))
}

#' @inheritParams move_events
#' @noRd
put_streams_in_order <- function(log) {
  if (!is.unsorted(log$begins)) {
    return(log)
  }
  sizes <- log$ends - log$begins + 1L
  session <- rep.int(seq_along(log$sessions), session_sizes(log))
  log <- move_events(log, sequence(sizes, log$begins), session)
  log$ends <- cumsum(sizes)
  log$begins <- log$ends - sizes + 1L
  log
}

#' Check that times rise, after merging a log that lists one kind of event after another
#'
#' Only such a log is sorted. Where one kind's own times fall, a session has gone unnamed.
#' @param sessions Named list of the sessions' labels, in the order of the input.
#' @inheritParams move_events
#' @inheritParams read_event_log
#' @noRd
put_times_in_order <- function(log, sessions, call) {
  faults <- cpp_time_faults(log, runtime(call = call))
  joined <- join_kinds_of_sessions(log, sessions, call)
  if (length(faults$infinite) || (length(faults$backwards) == 0L && !anyDuplicated(joined))) {
    report_time_faults(faults, log, call)
    return(log)
  }
  session <- rep.int(joined, session_sizes(log))
  places <- order(session, log$kind, method = "radix")
  by_kind <- move_events(log, places, as.double(session) * length(log$labels) + log$kind)
  own_faults <- cpp_time_faults(by_kind, runtime(call = call))
  if (length(own_faults$backwards)) {
    report_time_faults(faults, log, call)
    report_time_faults(own_faults, by_kind, call)
  }
  # A missing time stays behind the event of its kind before it.
  moment <- as_numbers(by_kind$time, "time", call)
  moment[by_kind$sessions[is.na(moment[by_kind$sessions])]] <- -Inf
  moment[places] <- vctrs::vec_fill_missing(moment)
  log$merged <- TRUE
  move_events(log, order(session, moment, method = "radix"), session)
}

#' Put some kinds of event before the others that have the same time
#' @param kinds Integer vector of positions in the log's labels.
#' @inheritParams move_events
#' @noRd
put_first_in_ties <- function(log, kinds) {
  session <- rep.int(seq_along(log$sessions), session_sizes(log))
  tied <- log$time[-1L] == log$time[-length(session)]
  instant <- cumsum(c(TRUE, !tied | is.na(tied)))
  move_events(log, order(session, instant, !log$kind %in% kinds, method = "radix"), session)
}

#' Number the sessions, with one number for stretches that each hold other kinds of the same session
#'
#' A label that recurs usually starts a new session. It does not where a table of all the responses
#' was bound to a table of all the reinforcers.
#' @inheritParams put_times_in_order
#' @noRd
join_kinds_of_sessions <- function(log, sessions, call) {
  stretches <- seq_along(log$sessions)
  if (length(sessions) == 0L) {
    return(stretches)
  }
  heads <- slice_labels(sessions, if (is.null(log$rows)) log$sessions else log$rows[log$sessions])
  label <- vctrs::vec_group_id(vctrs::data_frame(
    stream = findInterval(log$sessions, log$begins), session = clean_keys(heads, call)
  ))
  sizes <- session_sizes(log)
  share_no_kind <- function(some) {
    kind <- log$kind[sequence(sizes[some], log$sessions[some])]
    held <- vctrs::vec_unique(vctrs::data_frame(stretch = rep.int(some, sizes[some]), kind = kind))
    !vctrs::vec_duplicate_any(vctrs::data_frame(label = label[held$stretch], kind = held$kind))
  }
  # One recurring label is tried first, which settles most logs without reading them all.
  recurring <- label[anyDuplicated(label)]
  stacked <- length(recurring) && share_no_kind(which(label == recurring)) &&
    share_no_kind(stretches)
  if (stacked) as.vector(label) else stretches
}

#' @param faults List of the places where times are `infinite`, and where they run `backwards`.
#' @param layout List from `row_layout()` or `read_event_log()`.
#' @inheritParams read_event_log
#' @noRd
report_time_faults <- function(faults, layout, call) {
  if (length(faults$infinite)) {
    stop_input(c(
      "{.arg time} must be finite.",
      x = "It is infinite at {at_positions(input_rows(layout, faults$infinite))}."
    ), call)
  }
  if (length(faults$backwards)) {
    stop_input(c(
      "{.arg time} must not run backwards within a session.",
      x = "It falls at {at_positions(input_rows(layout, faults$backwards))}.",
      i = "If a new session starts there, say so in {.arg session}. If several subjects or boxes
           share the log, name them in {.arg by}. Otherwise, sort the rows by time."
    ), call)
  }
}

#' Refuse events that have no `by` label and no responses beside them, since they would be lost
#' @param responding Function that gives a logical vector: is the event at each place a response?
#' @inheritParams report_time_faults
#' @noRd
check_unlabelled_stream <- function(layout, responding, call) {
  if (is.null(layout$keys)) {
    return(invisible())
  }
  for (stream in which(!vctrs::vec_detect_complete(layout$keys))) {
    places <- layout$begins[[stream]]:layout$ends[[stream]]
    if (!any(responding(places))) {
      stop_input(c(
        "{.arg by} is blank at {at_positions(input_rows(layout, places))}, so those events belong to
         no stream of responses.",
        i = "If they concern every stream, repeat their rows with each stream's label."
      ), call)
    }
  }
}
