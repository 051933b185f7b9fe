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
#' last few intervals, its slowly changing rate, and the last six events of each train in `given`.
#' The flow is what the time since the source's last event adds to that prediction. Earlier events
#' of the source are not used, so the result is a lower bound if the source fires many times before
#' its effect arrives. An effect that lasts longer than about 100 of the target's events counts as a
#' change of rate, not as a flow.
#'
#' The estimate is corrected for bias, and can be slightly negative. It reads low when sessions
#' hold only a few hundred of the target's events; `within = "record"` then helps, if the sessions
#' are alike. A group with fewer than 64 gives `NA`.
#'
#' A session is watched from the target's first event to the last event of the trains in use. An
#' event never predicts another at the same instant, so food that comes with a peck tells about the
#' next peck, not about that one. Events of one kind at one instant count as one. A missing time
#' breaks its session in two.
#'
#' @section The test:
#' With `surrogates`, the flow is compared with two kinds of surrogate, and `p_value` is the larger
#' of their p-values. One slides the source against the target within short windows, which keeps
#' the rhythm of both and any slow change of rate. The other draws the target's events again at the
#' predicted rate. `p_adjusted` covers all the pairs of a group.
#'
#' The effect of a given train is never fitted perfectly, and a source that shares it can seem to
#' add a little. `leak_bound` allows for that: the interval reaches down by it, and a test must
#' exceed it.
#'
#' @section Limits:
#' Time grows in proportion to the number of events, pairs and surrogates. `given` may name up to 8
#' trains, each at most about 1,000 times as frequent as the target. Sessions longer than about
#' 65,000 events are analysed in parts. Under a `future` plan, groups or pairs go to its workers:
#' see [storedinfo-package].
#'
#' @inheritParams response_table
#' @inheritParams transfer_entropy
#' @param time The column of times (tidyselect): date-times, durations, or numbers of seconds. With
#'   numbers in another unit, `bits_per_second` is in bits for each of those units.
#' @param from,to The labels of the sources and of the targets, or `NULL` for all that are not in
#'   `given`. Each source is paired with each target but itself.
#' @param given `NULL`, or the labels of trains whose past is already known, such as a stimulus.
#' @param within `"session"` for the mean of each session's own estimate, `"record"` for one
#'   estimate from all of a group's sessions, or a number for stretches of about that many of the
#'   target's events. Stretches with under 64 of them (500 with `given`) join their neighbours.
#' @return A data frame with a row for each group and ordered pair, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `from`, `to`;
#'   * `bits_per_second`: the flow;
#'   * `bits`: the same for each of the target's events, which suits comparisons between targets
#'     with different rates;
#'   * `se`, `lower`, `upper`: the standard error and interval of `bits_per_second`;
#'   * `events`: the target's events, less the first of each session;
#'   * with `surrogates`: `null_mean`, `p_value`, `p_adjusted`, `null_lower` and `null_upper`, as in
#'     [transfer_entropy()], in bits a second;
#'   * `seconds`: the time watched;
#'   * `leak_bound`: see above, in bits a second;
#'   * `tables`: the number of stretches with an estimate of their own;
#'   * `within`, `given`, `conf_level`: the settings.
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
                           session = NULL, by = NULL, within = "session", surrogates = 0,
                           level = 0.95) {
  call <- environment()
  check_dots(call)
  check_table(events, call = call)
  within <- check_within(within, call)
  level <- check_level(level, call = call)
  event <- enquo(event)
  log <- read_event_log(events, enquo(time), event, enquo(session), enquo(by), call)
  log$time <- elapsed_times(log$time, call)
  trains <- choose_trains(log$labels, from, to, given, call)
  check_unlabelled_stream(log, function(places) log$kind[places] %in% trains$targets, call)
  labels <- typed_labels(select_column(events, event, "event", call), log)
  log$pairs <- ordered_pairs(trains$sources, trains$targets, labels, call)
  test <- plan_test(surrogates, log, 1L, call)
  options <- list(given = trains$given, within = within, level = level)
  columns <- across_flows(log, cpp_event_transfer, options, test, call, split_streams)

  size <- length(columns$events)
  pairs <- list(from = rep_len(log$pairs$from_name, size), to = rep_len(log$pairs$to_name, size))
  keys <- if (length(log$keys)) vctrs::vec_rep_each(log$keys, length(log$pairs$from))
  warn_few_events(is.na(columns$bits), pairs$to, keys)
  settings <- c(
    context_settings(within, labels[trains$given]), test_settings(test),
    conf_level = level
  )
  columns <- c(pairs, columns, lapply(settings, rep_len, size))
  new_result(columns, "storedinfo_event_transfer", keys, call)
}

#' One warning for all the flows that could not be estimated
#' @param lacking Logical vector.
#' @param targets Character vector as long.
#' @param keys Data frame of group labels with as many rows, or `NULL`.
#' @noRd
warn_few_events <- function(lacking, targets, keys) {
  if (any(lacking)) {
    groups <- if (length(keys)) levels(group_labels(vctrs::vec_slice(keys, lacking)))
    warn_input(c(
      "A target needs 64 events, besides the first of each session, so flows to
       {first_few(unique(targets[lacking]))} are NA.",
      i = if (length(groups)) "Groups: {first_few(groups)}."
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
