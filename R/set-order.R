#' Information in the order of recall
#'
#' [score_recall()] gives credit for which items were recalled, and none for their order. This
#' function gives the bits that the order adds: how much the sequence of the correct reports tells
#' about the sequence in which they were studied. Random orders average 0. Perfect order gives
#' 6.9 bits for 5 items and 21.8 for 10, less a small correction. You can add these bits to those of
#' [series_information()].
#'
#' Backward order is as informative as forward order, so read `direction` too. More correct reports
#' leave room for more bits. If conditions differ in the number correct, compare `forward`, which
#' does not depend on it.
#'
#' The measure sees only an overall forward or backward trend. Do not use it for clustering by
#' meaning or for the contiguity of neighbours. A person who starts with the last few items and then
#' goes back to the first can get few bits although the order is far from random.
#'
#' @details
#' Each pair of correct reports is either in the studied order or reversed. The number of pairs in
#' order is a trial's score, and is turned into bits as the number correct is in
#' [set_information()]. The correction for bias is scaled so that random orders average exactly 0
#' for every number correct. Any order of two items is perfect one way or the other, so at stage 4
#' it takes three to earn any bits. Wrong and repeated reports are ignored. A trial can have up to
#' 600 correct reports. `vignette("methods")` has the formulas.
#'
#' @inheritParams series_information
#' @param scores Data frame from [score_recall()]. Its studied items and its responses must have
#'   been given in order, or with their `position`.
#' @param stage Number. Stage 4 judges each trial by itself, so that a person can recall some lists
#'   forwards and others backwards. Stage 3 measures only the tendency that trials with the same
#'   number correct have in common.
#' @return A data frame with a row for each group. After the `by` columns come:
#'   * `trials`: the trials used;
#'   * `bits`, `se`, `lower`, `upper`: the information in the order of one trial, corrected for
#'     bias, with its standard error and interval. A group of one trial has no `se`;
#'   * `uncorrected`: the information before correction;
#'   * `possible`: the uncorrected bits that perfect order would give;
#'   * `forward`: the share of pairs that were in the studied order. It is 0.5 by chance;
#'   * `direction`: `"forwards"` if that share is above 0.5, `"backwards"` if below, else
#'     `"neither"`. It means little if `lower` is 0;
#'   * `mean_correct`: the mean number of correct reports;
#'   * `stage`, `correction`, `conf_level`: the options used.
#'
#'   `plot()` compares the groups. See [plot.storedinfo_result()] to arrange it.
#' @family sets
#' @examples
#' typed <- data.frame(
#'   person = c("A", "B", "C"),
#'   studied = "cat, dog, pen, cup, hat, sun",
#'   recalled = c("cat dog pen hat sun", "sun hat pen cup dog", "pen sun cat hat dog")
#' )
#' order_information(score_recall(typed, pool = 500), by = person)
#' @export
order_information <- function(scores, ..., by = NULL, stage = 4, correction = NULL, level = 0.95) {
  call <- current_env()
  check_dots()
  groups <- read_trials(scores, enquo(by), call)
  options <- list(
    stage = check_number(stage, 3, 4, whole = TRUE),
    correction = chosen_correction(correction, scores, call), level = check_level(level)
  )
  trials <- groups$trials
  refuse_cued(trials, "Information in order", call)
  trials$kept <- kept_pairs(scores, trials, call)
  trials <- vctrs::vec_slice(trials, order(trials$group, trials$correct, trials$kept))
  size <- nrow(groups$keys)
  sizes <- tabulate(trials$group, size)
  found <- cpp_order_groups(
    table = trials, groups = group_bounds(sizes, options$level), options = options,
    runtime = runtime("Estimating", call)
  )

  total <- function(values) sum_by(values, trials$group, size)
  pairs <- total(choose(trials$correct, 2))
  forward <- total(trials$kept) / replace(pairs, pairs == 0, NA)
  new_result(c(list(trials = sizes), found[c("bits", "se", "lower", "upper", "uncorrected")], list(
    possible = mean_by(lfactorial(trials$correct), trials$group, size) / log(2),
    forward = forward, direction = c("backwards", "neither", "forwards")[sign(forward - 0.5) + 2],
    mean_correct = mean_by(trials$correct, trials$group, size),
    stage = rep(as.integer(options$stage), size), correction = rep(options$correction, size),
    conf_level = rep(options$level, size)
  )), "storedinfo_order", groups$keys, call)
}

most_ordered_items <- 600

#' How many pairs of each trial's correct reports are in the studied order
#' @inheritParams trial_lists
#' @noRd
kept_pairs <- function(scores, trials, call) {
  studied <- trial_lists(scores, "studied", trials, trials$shown, call)
  recalled <- trial_lists(scores, "recalled", trials, trials$reported, call)
  unordered <- !studied$present | !recalled$present | is_recognition(scores, trials)
  if (any(unordered)) {
    stop_input(c(
      "The order of recall is not in {at_positions(trials$row[unordered], 'row')}.",
      i = "Use {.fn score_recall}, and keep its columns {.field studied} and {.field recalled}."
    ), call)
  }
  long <- trials$row[trials$correct > most_ordered_items]
  if (length(long)) {
    stop_input(c(
      "A trial can have at most {most_ordered_items} correct reports.",
      x = "See {at_positions(long, 'row')} of {.arg scores}."
    ), call)
  }
  places <- match_in_list(recalled$trial, recalled$values, studied$trial, studied$values)
  sizes <- tabulate(recalled$trial[!is.na(places)], nrow(trials))
  check_counted(sizes, trials, call)
  cpp_kept_pairs(places = places[!is.na(places)], sizes = sizes)
}

#' @export
declaration.storedinfo_order <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    estimate = c("Information in order (bits a trial)" = "bits"), interval = c("lower", "upper"),
    values = c("se", "possible", "forward", "direction"), counts = "trials", settings = "stage",
    details = c("uncorrected", "mean_correct", "correction", "conf_level"),
    text = c("direction", "correction"), needs = c("bits", "conf_level"),
    title = function(data) {
      paste(
        "Information in the order of recall, in bits a trial, with",
        format_levels(data$conf_level), "intervals"
      )
    },
    notes = function(data) "forward: the share of pairs recalled in the studied order."
  )
}
