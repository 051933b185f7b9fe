#' Responses in context
#'
#' Turns a log of events, from any recording system, into a table with a row for each response.
#' Each row says how long it was since the response before, and how long and how many responses it
#' was since each other kind of event, such as food or a light. Give the table to
#' [stored_information()] with `value = interval`. The other new columns can serve there as `given`,
#' or as a series in [transfer_entropy()].
#'
#' Use this in preference to computing intervals and deleting rows yourself, which easily pairs
#' intervals that were never neighbours. If your record holds only responses, [interevent_times()]
#' is enough. `vignette("event-logs")` shows how to make a log from other systems' exports.
#'
#' @section Look before you estimate:
#' `plot(responses, type = "intervals")` draws each stream's intervals in two ways. On the left is
#' their distribution, on a logarithmic axis. A separate hump at the short end is usually a bounce
#' or a double contact, which `debounce` removes. On the right is the share of intervals longer than
#' each value. If it falls steeply and then bends, responses come in bouts, and `longest` at the
#' bend keeps only the intervals within them. Either feature stores information by itself.
#'
#' The table's own limits are marked. To try others, give the plot `debounce` or `longest`.
#'
#' @section Gaps:
#' An interval is `NA` if it cannot be measured or if you rule it out, and its row stays. The
#' intervals on either side of it are therefore never taken for neighbours. This happens at the
#' first response of a session, on both sides of a response whose time is missing, and where the
#' interval holds an `interruption` or is longer than `longest`. A bounce is no response at all: it
#' gets no row, and the table is as it would be without it.
#'
#' A row with no time and no event, but with a `session` or `by` label, is an event that went
#' unrecorded, and the interval around it is `NA`. A row with none of these is skipped.
#'
#' @section The order of the rows:
#' Within a session, the rows must be in order of time. Where two events have the same time, the
#' order of their rows decides, so a reinforcer should come after the response that earned it. A log
#' that lists one kind of event after another is put in order of time for you, and there the
#' response always comes first. Any other time that runs backwards is an error, since it usually
#' means that a new session has begun.
#'
#' @section Labels:
#' Capitals, stray spaces and a full stop do not matter, so `"Food"` and `" food"` are one kind of
#' event. In the names of columns a label is in lower case, with `_` for a space.
#'
#' @param events A data frame with a row for each event.
#' @param time The column of times (tidyselect): numbers, date-times or durations.
#' @param event The column that says what happened (tidyselect): text, a factor or numeric codes.
#' @param response The label of the response. Several labels count as one kind of response.
#' @param ... Must be empty.
#' @param session Columns (tidyselect). A session ends wherever any of them changes, and nothing
#'   carries over to the next.
#' @param by Columns (tidyselect) that tell apart the streams in one log, such as subjects or boxes.
#'   Their rows may be mixed. The groups of a grouped data frame count too.
#' @param interruption `NULL`, or the labels of events that rule out the interval they fall in. The
#'   pause after food, for example, is mostly time spent eating.
#' @param debounce A number in the units of `interval`, or a duration. A response that comes sooner
#'   than this after the last accepted one is a bounce of the key.
#' @param longest A number in the units of `interval`, or a duration. A longer interval is a pause
#'   between bouts, and becomes a gap.
#' @param context `NULL` for every other kind of event, or the labels of those that get columns.
#' @return A data frame with a row for each response, stream by stream and in order of time. It has
#'   the columns of `events`, with those of `by` first, and:
#' * `response_number`: 1 for the session's first response, 2 for its second, and so on.
#' * `time_in_session`: the time since the session's first event of any kind.
#' * `interval`: the time since the previous response.
#' * `since_food`, and likewise for each other kind: the time since the last such event.
#' * `after_food`, and likewise: the responses since then, counting this one. It is 1 for the first
#'   response after food.
#'
#' The last two are `NA` until that event has occurred in the session. Times are in seconds if
#' `time` holds date-times or durations, and otherwise in its own units. If you set `longest`, the
#' column `long_interval` keeps the pauses that became gaps.
#'
#' `plot()` draws each session's cumulative record, with a panel for each stream. Its option `mark`
#' gives the labels of events to mark on the line; the last one before each response is marked.
#' @family records
#' @examples
#' log <- data.frame(
#'   time = c(1, 2, 2, 9, 9.01, 10, 10.6),
#'   event = c("peck", "peck", "food", "peck", "peck", "peck", "peck")
#' )
#' response_table(log, time, event, "peck", interruption = "food", debounce = 0.05)
#'
#' # A whole study. The records are simulated: see ?read_medpc.
#' responses <- read_medpc(system.file("extdata", "study", package = "storedinfo")) |>
#'   medpc_events("C", unit = 0.01, packing = "time.code", labels = c(press = 1, food = 2)) |>
#'   response_table(time, event, "press", session = session, by = subject, interruption = "food")
#' plot(responses, colour = program)
#' plot(responses, type = "intervals", colour = program)
#' stored_information(responses, value = interval, session = session, by = c(program, subject))
#' @export
response_table <- function(events, time, event, response, ..., session = NULL, by = NULL,
                           interruption = NULL, debounce = 0, longest = Inf, context = NULL) {
  call <- current_env()
  check_dots()
  check_table(events)
  check_supplied(response)
  debounce <- check_number(debounce, 0)
  longest <- check_number(longest, 0, Inf)
  if (longest <= debounce) stop_input("{.arg longest} must be above {.arg debounce}, and 0.", call)
  log <- read_event_log(
    events, enquo(time), enquo(event), enquo(session), enquo(by), call,
    keep_unrecorded = TRUE
  )
  kinds <- response_kinds(log$labels[!is.na(log$labels)], response, interruption, context, call)
  # An unrecorded event may have been a response, so the interval around it is unknown.
  kinds$interruption <- c(kinds$interruption, which(is.na(log$labels)))
  # The rows of such a log do not say what came first, and a reinforcer follows its response.
  if (log$merged) log <- put_first_in_ties(log, kinds$response)
  check_unlabelled_stream(log, function(places) log$kind[places] %in% kinds$response, call)
  check_context_size(log, kinds, call)

  table <- cpp_response_table(log, c(kinds, debounce = debounce), runtime(call = call))
  contexts <- as.list(unlist(table$contexts, recursive = FALSE))
  suffixes <- rep(log$labels[kinds$context], each = 2L)
  names(contexts) <- paste0(names(contexts), "_", suffixes, recycle0 = TRUE)
  own <- c(table[c("response_number", "time_in_session", "interval")], contexts)
  if (is.finite(longest)) own <- set_pauses_apart(own, longest)
  rows <- if (is.null(log$rows)) table$row else log$rows[table$row]
  kept <- lapply(events, vctrs::vec_slice, rows)
  result <- new_result(own, "storedinfo_responses", kept, call)
  # As in every result, the groups' labels come first.
  leading <- match(c(names(log$keys), "response_number"), names(result))
  result <- new_result(.subset(result, union(leading, seq_along(result))), "storedinfo_responses")
  `attr<-`(result, "storedinfo_limits", list(debounce = debounce, longest = longest))
}

#' Turn the pauses into gaps, and keep them in a column of their own
#' @param columns Named list of the table's own columns.
#' @param longest Number.
#' @noRd
set_pauses_apart <- function(columns, longest) {
  pauses <- which(columns$interval > longest)
  columns$long_interval <- rep(NA_real_, length(columns$interval))
  columns$long_interval[pauses] <- columns$interval[pauses]
  columns$interval[pauses] <- NA
  columns
}

#' Which kinds of event are responses, which interrupt, and which get columns
#' @param labels Character vector: the log's labels.
#' @param response,interruption,context The user's values.
#' @param call Environment of the user's call.
#' @return List of three integer vectors of positions in `labels`.
#' @noRd
response_kinds <- function(labels, response, interruption, context, call) {
  rethrow_input(
    list(response, interruption, context),
    "Labels of events go in quotes, as in {.code response = \"press\", interruption = \"food\"}.",
    call
  )
  response <- find_events(response, labels, "response", call)
  find_others <- function(wanted, arg) {
    found <- if (length(wanted)) find_events(wanted, labels, arg, call) else integer()
    both <- labels[intersect(found, response)]
    if (length(both)) {
      stop_input("{first_few(both)} cannot be both in {.arg response} and in {.arg {arg}}.", call)
    }
    found
  }
  list(
    response = response,
    interruption = find_others(interruption, "interruption"),
    context = if (is.null(context)) {
      setdiff(seq_along(labels), response)
    } else {
      find_others(context, "context")
    }
  )
}

most_context_kinds <- 1000
most_context_cells <- 3e8

#' Refuse a table that would have far too many columns
#' @param log List from `read_event_log()`.
#' @param kinds List from `response_kinds()`.
#' @inheritParams response_kinds
#' @noRd
check_context_size <- function(log, kinds, call) {
  count <- as.double(length(kinds$context))
  too_large <- count > most_context_kinds || (
    count * length(log$kind) > most_context_cells &&
      count * sum(tabulate(log$kind, length(log$labels))[kinds$response]) > most_context_cells
  )
  if (too_large) {
    stop_input(c(
      "The log has {format_count(count)} other kinds of event, and each would get two columns.",
      x = "The limits are {format_count(most_context_kinds)} kinds, and
           {format_count(most_context_cells)} for the kinds times the responses.",
      i = "Check that {.arg event} is the right column, or choose some kinds with {.arg context}."
    ), call)
  }
}
