#' Did the person stop at the best point?
#'
#' Later responses are more often wrong, and a wrong one loses information. For recall, this gives
#' the bits that a person would have conveyed by stopping after each response. For recognition with
#' ratings, it gives the bits at each possible criterion.
#'
#' If the curve peaks before the actual stop, the last responses were mostly guesses. If it still
#' rises at the end, the person stopped while responses were worth giving. Recall cannot show what
#' further responses would have added.
#'
#' Do not report the bits at the best stop as a measure of memory. That stop is chosen after seeing
#' the data, so its value is a little too high, most of all for a single trial.
#'
#' @details
#' At a `cutoff` of 5, each recall trial keeps its first five different responses, or all of them if
#' it has fewer. At a `cutoff` of 4, each recognition test calls "old" the probes rated 4 or more.
#' Those trials are then scored as by [series_information()], so the actual stop has that function's
#' value. Summed over groups, trials times stops can be up to 1e7.
#'
#' @inheritParams series_information
#' @param scores Data frame from [score_recall()], or from [score_recognition()] with ratings.
#' @param stage Number: 3 or 4, as in [series_information()].
#' @return A data frame with a row for each group and stop, from the fewest reports to the most.
#'   After the `by` columns come:
#'   * `cutoff`: the most responses kept, or the lowest rating called old;
#'   * `reported`, `correct`: the means over trials;
#'   * `bits`, `se`, `lower`, `upper`, `uncorrected`: the information in a trial;
#'   * `best`: is this the first stop with the most `bits`?
#'   * `actual`: is this what the person did?
#'   * `stage`, `correction`, `conf_level`: the options used.
#'
#'   `plot()` draws the curve with its interval, numbers each point with its `cutoff`, and marks the
#'   best and the actual stop. Many groups are drawn as thin lines under their mean.
#' @family sets
#' @examples
#' typed <- data.frame(studied = "cat, dog, pen, cup, hat", recalled = "dog, cat, hat, pig, mug")
#' curve <- stopping_curve(score_recall(typed, pool = 200))
#' curve
#' plot(curve)
#' @export
stopping_curve <- function(scores, ..., by = NULL, stage = 3, correction = NULL, level = 0.95) {
  check_dots()
  call <- current_env()
  groups <- read_trials(scores, enquo(by), call)
  options <- list(
    stage = check_number(stage, 3, 4, whole = TRUE),
    correction = chosen_correction(correction, scores, call), level = check_level(level)
  )
  trials <- groups$trials
  refuse_cued(trials, "A stopping curve", call)
  reports <- ordered_reports(scores, trials, call)
  stops <- possible_stops(reports, trials$group, nrow(groups$keys), call)
  shortened <- shorten_trials(trials, reports, stops, call)
  found <- estimate_groups(shortened, nrow(stops), options, call)

  mean_of <- function(name) mean_by(shortened[[name]], shortened$group, nrow(stops))
  ranked <- order(stops$group, -round(found$bits, 10))
  new_result(c(
    list(cutoff = stops$cutoff, reported = mean_of("reported"), correct = mean_of("correct")),
    found[c("bits", "se", "lower", "upper", "uncorrected")],
    list(
      best = seq_along(ranked) %in% ranked[!duplicated(stops$group[ranked])],
      actual = stops$actual, stage = rep(as.integer(options$stage), nrow(stops)),
      correction = rep(options$correction, nrow(stops)),
      conf_level = rep(options$level, nrow(stops))
    )
  ), "storedinfo_stopping", vctrs::vec_slice(groups$keys, stops$group), call)
}

#' Every possible report, placed on a scale along which the trials could be cut
#' @inheritParams trial_lists
#' @return List. For each report: its `trial`, its `place` (output position, or minus the rating)
#'   and whether it is `right`. For each trial: whether it is `rated`, and the place of its `end`.
#' @noRd
ordered_reports <- function(scores, trials, call) {
  lists <- function(name, sizes = NULL) trial_lists(scores, name, trials, sizes, call)
  ratings <- lists("ratings", trials$pool)
  recalled <- lists("recalled", trials$reported)
  studied <- lists("studied", trials$shown)
  is_recall <- recalled$present & studied$present & !lists("foils")$present & !ratings$present
  criterion <- as_written(as_numbers(scores[["criterion"]] %||% NA, "criterion", call)[trials$row])
  rated <- ratings$present & !is.na(criterion)
  if (!all(is_recall | rated)) {
    stop_input(c(
      "A stopping curve needs the order of recall, or ratings.",
      x = "Neither is in {at_positions(trials$row[!is_recall & !rated], 'row')} of {.arg scores}.",
      i = "Keep all columns from {.fn score_recall}, or give {.fn score_recognition} a
           {.arg criterion} or {.arg confidence}."
    ), call)
  }
  rating <- as_written(suppressWarnings(on_distinct(ratings$values, as.double)))
  kept <- c(is_recall[recalled$trial], !is.na(rating))
  list(
    trial = c(recalled$trial, ratings$trial)[kept],
    place = c(place_in_run(recalled$trial), -rating)[kept],
    right = c(
      in_list(recalled$trial, recalled$values, studied$trial, studied$values),
      place_in_run(ratings$trial) <= trials$shown[ratings$trial]
    )[kept],
    rated = rated, end = ifelse(rated, -criterion, trials$reported)
  )
}

#' Each value's position among equal ones
#' @param sorted Integer vector, sorted.
#' @noRd
place_in_run <- function(sorted) {
  sequence(tabulate(sorted))
}

#' The places at which each group could stop
#' @param reports List from `ordered_reports()`.
#' @param group Integer vector: each trial's group.
#' @param groups Integer: how many groups there are.
#' @param call Environment of the user's call.
#' @return Data frame of `group`, `place`, `cutoff` and `actual`, sorted.
#' @noRd
possible_stops <- function(reports, group, groups, call) {
  rated <- tabulate(group[reports$rated], groups) > 0L
  if (any(rated[group] != reports$rated)) {
    stop_input("A group mixes recall with recognition: tell them apart with {.arg by}.", call)
  }
  # The actual stop in recall is the length of the group's longest trial. In recognition it is the
  # criterion, provided that all the group's trials share one.
  end <- lowest_end <- rep(NA_real_, groups)
  by_end <- order(reports$end)
  end[group[by_end]] <- reports$end[by_end]
  lowest_end[rev(group[by_end])] <- rev(reports$end[by_end])
  end[rated & end != lowest_end] <- NA

  stops <- vctrs::vec_unique(vctrs::data_frame(group = group[reports$trial], place = reports$place))
  reached <- tabulate(stops$group[which(stops$place <= end[stops$group])], groups)
  silent <- which(reached == 0L & !is.na(end))
  stops <- vctrs::vec_rbind(stops, vctrs::data_frame(group = silent, place = end[silent]))
  stops <- vctrs::vec_slice(stops, order(stops$group, stops$place))
  stops$cutoff <- ifelse(rated[stops$group], 0 - stops$place, stops$place)
  stops$actual <- place_in_run(stops$group) == pmax(1L, reached)[stops$group] &
    !is.na(end[stops$group])
  stops
}

#' Each trial's counts at each of its group's stops, with the stop's row as `group`
#' @param trials Data frame from `read_trials()`.
#' @param reports List from `ordered_reports()`.
#' @param stops Data frame from `possible_stops()`.
#' @param call Environment of the user's call.
#' @noRd
shorten_trials <- function(trials, reports, stops, call) {
  stops_of_group <- tabulate(stops$group, max(0L, trials$group))
  sizes <- stops_of_group[trials$group]
  if (sum(as.double(sizes)) > most_set_rows) {
    stop_input(c(
      "Trials times stops can be at most {format_count(most_set_rows)}.",
      i = "Round the ratings to fewer values, or make smaller groups with {.arg by}."
    ), call)
  }
  earlier_stops <- run_starts(stops_of_group)[trials$group]
  earlier_rows <- run_starts(sizes)[seq_along(sizes)]
  stop <- vctrs::vec_match(
    vctrs::data_frame(group = trials$group[reports$trial], place = reports$place),
    stops[c("group", "place")]
  )
  row <- stop + (earlier_rows - earlier_stops)[reports$trial]
  running <- function(rows) {
    total <- cumsum(as.double(tabulate(rows, sum(sizes))))
    total - rep(c(0, total)[earlier_rows + 1L], sizes)
  }
  shortened <- vctrs::data_frame(
    group = sequence(sizes, earlier_stops + 1L), pool = rep(trials$pool, sizes),
    shown = rep(trials$shown, sizes), reported = running(row), correct = running(row[reports$right])
  )
  check_scores(shortened, call, where = function(rows) "the items, which do not match the counts")
}
