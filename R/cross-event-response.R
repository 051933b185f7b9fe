#' When, and which way, one train of events changes another's rate
#'
#' How does the rate of pecking change in the seconds after food, or a neuron's rate after an odour?
#' `event_response()` gives the target's rate at each time since the source's last event, as a
#' multiple of the rate expected. It is a correlogram that allows for the target's own rhythm, for
#' slow changes of rate and for the trains in `given`. A ratio above 1 is excitation, and one below
#' 1 is suppression.
#'
#' The ratios are the source's factor in the model of [event_transfer()]. They are measured against
#' the quarter of the time when the source is longest past, with any time outside `delays`. Bins of
#' delay widen by the root of 2. Give `delays` to see one range more finely, or to give groups the
#' same bins.
#'
#' Each interval is for its own bin, so about 1 in 20 misses by chance. It treats the counts as
#' Poisson and the rest of the model as known, so it is somewhat too narrow if the source echoes the
#' target, or is rare while the target's rate drifts. To ask whether there is any effect, use the
#' test of [event_transfer()].
#'
#' @inheritParams event_transfer
#' @return A data frame with a row for each group, ordered pair and bin of delay, with [print()] and
#'   [plot()][plot.storedinfo_result]. The plot takes `colour` and `panel`. After the group's labels
#'   come:
#'   * `from`, `to`;
#'   * `delay`: the middle of the bin;
#'   * `events`: the target's events in it;
#'   * `expected`: how many the model expects there if the source had no effect;
#'   * `rate_ratio`, `lower`, `upper`: `events / expected`, and its interval;
#'   * `shortest`, `longest`: the ends of the bin;
#'   * `delays`, `within`, `given`, `conf_level`: the settings.
#'
#'   A pair that cannot be estimated has one row, of `NA`.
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
#' plot(event_response(log, time, event, from = "light"))
#' event_response(log, time, event, from = "light", delays = c(0.2, 0.8))
#' @export
event_response <- function(events, time, event, ..., from = NULL, to = NULL, given = NULL,
                           delays = NULL, session = NULL, by = NULL, within = "session",
                           level = 0.95) {
  call <- environment()
  check_dots(call)
  options <- event_options(delays, within, level, call)
  log <- read_trains(
    events, enquo(time), enquo(event), enquo(session), enquo(by), from, to, given, call
  )
  options$given <- log$given
  test <- plan_test(0, log, usual_bins_of_age, call)
  flows <- across_flows(log, cpp_event_response, options, test, call, split_streams)
  rows <- label_flows(log)
  tables <- lapply(flows$response, new_data_frame)
  warn_no_flow(vapply(tables, function(table) anyNA(table$delay), NA), flows$too_few, rows)

  flow <- rep.int(seq_along(tables), vctrs::list_sizes(tables))
  rows <- vctrs::vec_slice(rows, flow)
  bins <- vctrs::vec_rbind(!!!tables)
  ends <- c("shortest", "longest")
  columns <- c(
    rows$pairs, bins[setdiff(names(bins), ends)],
    ratio_interval(bins, flows$reference_events[flow], options$level), bins[ends],
    lapply(event_settings(log, options), rep_len, length(flow))
  )
  new_result(columns, "storedinfo_event_response", rows$keys, call)
}

# Enough to judge the size of a result before it is made.
usual_bins_of_age <- 30L

#' The exact interval for a ratio of two Poisson rates, as in [stats::poisson.test()]
#' @param bins Data frame with `events` and `expected`.
#' @param reference Numeric vector: the events from which `expected` was found.
#' @param level Number.
#' @return List: `lower` and `upper`.
#' @noRd
ratio_interval <- function(bins, reference, level) {
  as_ratio <- function(share) share / (1 - share) * pmax(reference, 0.5) / bins$expected
  list(
    lower = as_ratio(stats::qbeta((1 - level) / 2, bins$events, reference + 1)),
    upper = as_ratio(stats::qbeta((1 + level) / 2, bins$events + 1, reference))
  )
}
