#' What one train of events tells about when another's events come
#'
#' How much better can the next lever press, or the next spike, be timed by someone who also knows
#' when the last reinforcer came, or when another neuron last fired? `event_transfer()` answers in
#' bits a second. It is 0 if the source adds nothing to what the target's own past tells. It works
#' on the times themselves, so there is no time step to choose. A source that silences the target
#' counts as well as one that excites it.
#'
#' A flow is prediction, and no proof of cause. Anything that drives both trains produces one,
#' unless it was recorded and is named in `given`. For values that come side by side, one pair at
#' each response or time step, use [transfer_entropy()].
#'
#' @section What is measured:
#' The target's rate is first predicted without the source: from the time since its last event, its
#' last few intervals, the last six events of each train in `given`, and a level for each window of
#' a session. A window holds about 25 of the target's events, and at least about 5 of the source's.
#' The flow is the likelihood gained when the time since the source's last event joins that model,
#' less what chance would gain, so it can be slightly negative. One model serves all of a group's
#' sessions. [event_response()] shows the effect that it found.
#'
#' An event never predicts another at the same instant, so food that comes with a peck tells about
#' the next peck, not about that one. Events of one kind at one instant count as one. A missing time
#' breaks its session in two. A group with fewer than 64 of the target's events gives `NA`.
#'
#' A session is watched from the target's first event until just before the last event of the
#' trains in use. **In short trials, log each trial's end as an event, and name it in `given`.**
#' Otherwise the last event is lost, and so is the silence after it, which in hundreds of trials of
#' a bursty target can pass for a late response.
#'
#' @section The test:
#' With `surrogates`, the test looks both at all delays together and at the clearest stretch of
#' them, so it finds a sharp effect that adds little to the flow. It can therefore be significant
#' where the interval reaches 0. If you know beforehand where to look, `delays` makes it stronger.
#'
#' `p_value` is the larger of two. One kind of surrogate slides the source against the target within
#' windows, which keeps the rhythm of both and any slow change of rate. The other draws the target's
#' events again at the predicted rate. `p_adjusted` covers all the pairs of a group.
#'
#' The effect of a given train is never fitted perfectly, and a source that shares it can seem to
#' add a little. `leak_bound` allows for that: the interval reaches down by it, and a test must
#' exceed it.
#'
#' @section Limits:
#' The flow reads low if the source fires again before its effect arrives, if the effect differs
#' between sessions or with the target's state, or if it lasts about as long as a window. Flows
#' between pairs include indirect ones, by way of any train that is not in `given`.
#'
#' `given` may name up to 8 trains, each at most about 1,000 times as frequent as the target. A
#' group with over 100,000 events is fitted in parts of that size. Under a `future` plan, groups or
#' pairs go to its workers: see [storedinfo-package].
#'
#' @inheritParams response_table
#' @inheritParams transfer_entropy
#' @param time The column of times (tidyselect): date-times, durations, or numbers of seconds. With
#'   numbers in another unit, rates and delays are in that unit.
#' @param from,to The labels of the sources and of the targets, or `NULL` for all that are not in
#'   `given`. Each source is paired with each target but itself.
#' @param given `NULL`, or the labels of trains whose past is already known, such as a stimulus.
#' @param delays Two numbers: the shortest and the longest time after the source's last event at
#'   which to look for an effect, such as `c(0.01, 0.02)`. All other times are pooled. `NULL` looks
#'   from 0 to the source's mean interval, or to five of the target's if that is longer.
#' @param within `"session"` for the windows of about 25 of the target's events, or a number for
#'   windows of that many, which can show slower effects. With `"record"` a group has one level, so
#'   changes of rate that the trains share count as a flow.
#' @return A data frame with a row for each group and ordered pair, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `from`, `to`;
#'   * `bits_per_second`: the flow;
#'   * `bits`: the same for each of the target's events, which suits comparisons between targets
#'     with different rates;
#'   * `se`, `lower`, `upper`: the standard error and interval of `bits_per_second`;
#'   * `delay`, `rate_ratio`: the clearest row of [event_response()]. At that time after the source,
#'     the target's rate is multiplied by that ratio. Without a flow, they describe only noise;
#'   * `events`: the target's events, less the first of each session;
#'   * `seconds`: the time from those first events to the sessions' last;
#'   * `leak_bound`: see above, in bits a second;
#'   * with `surrogates`: `null_mean`, `p_value`, `p_adjusted`, `null_lower` and `null_upper`, as in
#'     [transfer_entropy()], in bits a second;
#'   * `delays`, `within`, `given`, `conf_level`: the settings.
#' @references Spinney, R. E., Prokopenko, M., and Lizier, J. T. (2017). Transfer entropy in
#'   continuous time, with applications to jump and neural spiking processes. *Physical Review E*,
#'   95, 032319.
#' @family two series
#' @examples
#' # A third of the lights are followed by a press, about half a second later.
#' set.seed(1)
#' light <- runif(600, 0, 1800)
#' press <- c(sample(light, 200) + rnorm(200, 0.5, 0.1), runif(600, 0, 1800))
#' log <- rbind(
#'   data.frame(time = sort(light), event = "light"),
#'   data.frame(time = sort(press), event = "press")
#' )
#' event_transfer(log, time, event, surrogates = 199)
#' @export
event_transfer <- function(events, time, event, ..., from = NULL, to = NULL, given = NULL,
                           delays = NULL, session = NULL, by = NULL, within = "session",
                           surrogates = 0, level = 0.95) {
  call <- environment()
  check_dots(call)
  options <- event_options(delays, within, level, call)
  log <- read_trains(
    events, enquo(time), enquo(event), enquo(session), enquo(by), from, to, given, call
  )
  test <- plan_test(surrogates, log, 1L, call)
  options$given <- log$given
  columns <- across_flows(log, cpp_event_transfer, options, test, call, split_streams)
  rows <- label_flows(log)
  warn_no_flow(is.na(columns$bits), columns$too_few, rows)
  columns$too_few <- NULL
  settings <- c(event_settings(log, options), test_settings(test))
  columns <- c(rows$pairs, columns, lapply(settings, rep_len, nrow(rows)))
  new_result(columns, "storedinfo_event_transfer", rows$keys, call)
}

#' Check the options that [event_transfer()] and [event_response()] share
#' @param delays,within,level The user's values.
#' @param call Environment of the user's call.
#' @return Named list.
#' @noRd
event_options <- function(delays, within, level, call) {
  if (inherits(delays, "difftime")) delays <- as.double(delays, units = "secs")
  delays <- delays %||% c(0, Inf)
  two_numbers <- is.numeric(delays) && length(delays) == 2L
  if (!two_numbers || !isTRUE(delays[[1L]] >= 0 && delays[[2L]] > delays[[1L]])) {
    stop_input(c(
      "{.arg delays} must be the shortest and the longest delay, from 0 up, in the unit of
       {.arg time}.",
      i = "For 10 to 20 ms, with times in seconds, give {.code c(0.01, 0.02)}."
    ), call)
  }
  list(
    delays = as.double(delays), within = check_within(within, call),
    level = check_level(level, call = call)
  )
}

#' Read an event log, and pair its trains
#' @inheritParams read_event_log
#' @inheritParams choose_trains
#' @return List from `read_event_log()`, with `pairs`, the kinds `given` and their `given_names`.
#' @noRd
read_trains <- function(events, time, event, session, by, from, to, given, call) {
  check_table(events, call = call)
  log <- read_event_log(events, time, event, session, by, call)
  log$time <- elapsed_times(log$time, call)
  trains <- choose_trains(log$labels, from, to, given, call)
  check_unlabelled_stream(log, function(places) log$kind[places] %in% trains$targets, call)
  labels <- typed_labels(select_column(events, event, "event", call), log)
  log$pairs <- ordered_pairs(trains$sources, trains$targets, labels, call)
  c(log, list(given = trains$given, given_names = labels[trains$given]))
}

#' The labels of each group's pairs in turn
#' @param log List from `read_trains()`.
#' @return Data frame of two data frames: `pairs`, and `keys` if there are groups.
#' @noRd
label_flows <- function(log) {
  pairs <- vctrs::data_frame(from = log$pairs$from_name, to = log$pairs$to_name)
  vctrs::data_frame(
    pairs = vctrs::vec_rep(pairs, length(log$begins)),
    keys = if (length(log$keys)) vctrs::vec_rep_each(log$keys, nrow(pairs))
  )
}

#' The settings that end each row
#' @param options List from `event_options()`.
#' @inheritParams label_flows
#' @noRd
event_settings <- function(log, options) {
  narrowed <- !identical(options$delays, c(0, Inf))
  delays <- paste(format_delays(options$delays), collapse = " to ")
  c(
    delays = if (narrowed) delays else NA_character_,
    context_settings(options$within, log$given_names), conf_level = options$level
  )
}

format_delays <- function(delays) trimws(formatC(delays, digits = 6, format = "fg"))

#' One warning for each cause of flows that could not be estimated
#' @param lacking Logical vector.
#' @param few Logical vector as long: did the target have too few events?
#' @param rows Data frame from `label_flows()`.
#' @noRd
warn_no_flow <- function(lacking, few, rows) {
  in_groups <- function(at) {
    groups <- if (length(rows$keys)) levels(group_labels(vctrs::vec_slice(rows$keys, at)))
    if (length(groups)) paste0("Groups: ", first_few(groups), ".")
  }
  if (any(few)) {
    where <- in_groups(few)
    warn_input(c(
      "A target needs 64 events, besides the first and last of each session, so flows to
       {first_few(unique(rows$pairs$to[few]))} are NA.",
      i = if (length(where)) "{where}"
    ))
  }
  unseen <- lacking & !few
  if (any(unseen)) {
    where <- in_groups(unseen)
    warn_input(c(
      "The target was never watched at the {.arg delays} after an event of
       {first_few(unique(rows$pairs$from[unseen]))}, so those results are NA.",
      i = "A delay runs from the source's last event, and is in the unit of {.arg time}.",
      i = if (length(where)) "{where}"
    ))
  }
}

most_given_trains <- 8L

#' Which kinds of event are sources, targets and given
#' @param labels Character vector: the log's clean labels.
#' @param from,to,given The user's values.
#' @param call Environment of the user's call.
#' @return List of three integer vectors of positions in `labels`.
#' @noRd
choose_trains <- function(labels, from, to, given, call) {
  rethrow_input(
    list(from, to, given), "Labels of events go in quotes, as in {.code from = \"food\"}.", call
  )
  given <- if (length(given)) find_events(given, labels, "given", call) else integer()
  if (length(given) > most_given_trains) {
    stop_input("{.arg given} may name at most {most_given_trains} kinds of event.", call)
  }
  find <- function(wanted, arg) {
    if (is.null(wanted)) {
      return(setdiff(seq_along(labels), given))
    }
    found <- find_events(wanted, labels, arg, call)
    both <- labels[intersect(found, given)]
    if (length(both)) {
      stop_input("{first_few(both)} cannot be both in {.arg {arg}} and in {.arg given}.", call)
    }
    found
  }
  trains <- list(sources = find(from, "from"), targets = find(to, "to"), given = given)
  if (length(union(trains$sources, trains$targets)) < 2L) {
    stop_input(c(
      "A flow needs two different kinds of event, besides those in {.arg given}.",
      i = "The events are {first_few(labels, 30L)}."
    ), call)
  }
  trains
}

#' Times as doubles. Those in integer64 are counted from the earliest, so that they stay exact.
#' @param time Double or integer64 vector.
#' @inheritParams choose_trains
#' @noRd
elapsed_times <- function(time, call) {
  if (!inherits(time, "integer64")) {
    return(time)
  }
  as_numbers(time - min(time, na.rm = TRUE), "time", call)
}

#' Each kind of event as it was first written in the log
#' @param event The user's column.
#' @param log List from `read_event_log()`.
#' @noRd
typed_labels <- function(event, log) {
  places <- vctrs::vec_unique_loc(log$kind)
  places <- places[order(log$kind[places])]
  typed <- unwrap_factor(event)[if (is.null(log$rows)) places else log$rows[places]]
  if (is.numeric(typed)) log$labels else trim_labels(valid_text(as.character(typed)))
}

#' A log cut into smaller logs, each of some whole streams
#' @param piece Ascending numbers: the piece that each stream goes to.
#' @inheritParams typed_labels
#' @noRd
split_streams <- function(log, piece) {
  lapply(unname(split(seq_along(piece), piece)), function(streams) {
    before <- log$begins[[min(streams)]] - 1L
    last <- log$ends[[max(streams)]]
    list(
      time = log$time[(before + 1L):last], kind = log$kind[(before + 1L):last],
      sessions = log$sessions[log$sessions > before & log$sessions <= last] - before,
      begins = log$begins[streams] - before, ends = log$ends[streams] - before
    )
  })
}
