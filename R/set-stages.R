#' Bits a trial for each person or condition
#'
#' Takes scored trials, and gives the mean information in a trial for each group, with an interval.
#' `bits` reads as in [set_information()]: 0 is guessing, and each bit halves the number of lists
#' that could have been shown. `bits_per_item` helps to compare lists of different lengths.
#'
#' The interval treats the trials as independent, so it describes one person. Do not pool people in
#' a group to test a difference between conditions. Put the subject in `by`, and give the result to
#' [compare_information()].
#'
#' @details
#' # Which stage?
#' Judd and Sutherland give four ways to estimate the information. Each assumes more than the one
#' before and needs fewer trials. They agree when the assumptions hold, which
#' [check_assumptions()] tests.
#'
#' | Stage | Uses | Choose it for |
#' |---|---|---|
#' | 1 | which sets were shown and reported | tiny pools, with more trials than pairs of sets |
#' | 2 | how often each score occurs | about 100 trials with each number of reports |
#' | 3 | the mean score | one person's trials |
#' | 4 | each trial's own score | several people with a trial or two each, as in the paper |
#'
#' Trials that share `pool`, `shown` and `reported` form a class. Each class is estimated by itself,
#' and the result is the mean over all trials. The standard error comes from the spread of the
#' trials, so it holds even if scores vary more than the model expects.
#'
#' # Scores below chance
#' Reliably wrong answers carry as much information as right ones, so swapped keys look like
#' excellent memory. A group is marked `below_chance`, with a warning, if it has fewer correct
#' reports than guessing would give, or if one of its trials is far below chance. Check the coding
#' of such a group before you use its bits.
#'
#' # How much does the pool matter?
#' In free recall of words the pool is often a guess. Give several sizes as `pool` to score the
#' same trials under each. All values rise with the pool. A finding is safe if the difference
#' between conditions keeps its sign.
#'
#' `vignette("methods")` has the formulas. The limits of [set_information()] hold here too.
#'
#' @inheritParams set_information
#' @param scores Data frame with a row for each trial, from [score_recall()] or
#'   [score_recognition()]. For stages 2 to 4, any table with the columns `pool`, `shown`,
#'   `reported` and `correct` will do.
#' @param by Columns that define groups, such as `c(subject, condition)`. dplyr's groups count too.
#' @param stage Numeric vector: one or more of 1, 2, 3 and 4.
#' @param pool Numeric vector: sizes to try in place of the pool that recall was scored with, or
#'   `NULL` to keep that one.
#' @param correction `"graded"` or `"paper"`, as in [set_information()]. `NULL` takes the one that
#'   `scores` was made with, or else `"graded"`.
#' @return A data frame with a row for each group, stage and pool. After the `by` columns come:
#'   * `stage`, and `pool` if it was given;
#'   * `trials`: the trials used;
#'   * `bits`, `se`, `lower`, `upper`: the information in a trial, corrected for bias, with its
#'     standard error and interval. A group of one trial has no `se`;
#'   * `uncorrected`: the information before correction;
#'   * `bits_per_item`: `bits` divided by the mean number of items shown;
#'   * `below_chance`: see above;
#'   * `classes`: how many classes the trials fall into;
#'   * `omitted`: trials left out because they have no score;
#'   * `conf_level`.
#'
#'   A group with too few trials gets `NA`, and the call gives one warning. `plot()` compares the
#'   groups, along the pools if there are several. See [plot.storedinfo_result()] to arrange it.
#' @family sets
#' @examples
#' # Simulated counts: 12 lists in each of two conditions.
#' set.seed(1)
#' scores <- data.frame(rate = rep(c("fast", "slow"), each = 12), pool = 90, shown = 15)
#' scores$reported <- sample(8:10, 24, replace = TRUE)
#' scores$correct <- rbinom(24, scores$reported, ifelse(scores$rate == "slow", 0.9, 0.7))
#'
#' series_information(scores, by = rate)
#' plot(series_information(scores, by = rate, pool = c(50, 200, 1000, 5000)))
#' @export
series_information <- function(scores, ..., by = NULL, stage = 3, pool = NULL, correction = NULL,
                               level = 0.95) {
  call <- current_env()
  check_dots()
  groups <- read_trials(scores, enquo(by), call)
  stages <- as.integer(unique(check_numbers(stage, 1, 4, whole = TRUE)))
  correction <- chosen_correction(correction, scores, call)
  options <- list(correction = correction, level = check_level(level))
  trials <- groups$trials
  if (1L %in% stages) trials[c("sent", "received")] <- number_sets(scores, trials, call)
  estimate <- function(trials) estimate_stages(trials, nrow(groups$keys), stages, options, call)
  found <- if (is.null(pool)) {
    estimate(trials)
  } else {
    vctrs::list_unchop(lapply(check_pools(pool, scores, trials, call), function(size) {
      trials$pool <- rep(size, nrow(trials))
      vctrs::vec_cbind(estimate(trials), pool = size)
    }))
  }
  found <- vctrs::vec_slice(found, order(found$group, match(found$stage, stages)))
  found$omitted <- groups$omitted[found$group]
  short <- found$trials < found$needed
  if (any(short)) {
    warn_few_trials(vctrs::vec_slice(found, short), groups$keys)
    found[short, c("bits", "se", "lower", "upper", "bits_per_item")] <- NA_real_
  }
  warn_below_chance(found$group[found$below_chance], groups$keys)
  columns <- c(
    "stage", if (!is.null(pool)) "pool", "trials", "bits", "se", "lower", "upper", "uncorrected",
    "bits_per_item", "below_chance", "classes", "omitted", "conf_level"
  )
  new_result(found[columns], "storedinfo_series", vctrs::vec_slice(groups$keys, found$group), call)
}

#' Estimate every group at each of some stages
#' @param stages Integer vector.
#' @param options List of the checked `correction` and `level`.
#' @inheritParams estimate_groups
#' @noRd
estimate_stages <- function(trials, groups, stages, options, call) {
  items <- sum_by(trials$shown, trials$group, groups)
  below_chance <- is_below_chance(trials, groups)
  vctrs::list_unchop(lapply(stages, function(stage) {
    found <- estimate_groups(trials, groups, c(options, stage = stage), call)
    vctrs::data_frame(
      group = seq_len(groups), stage = stage, !!!found,
      bits_per_item = found$bits * found$trials / replace(items, items == 0, NA),
      below_chance = below_chance, conf_level = options$level,
      needed = trials_needed(trials, groups, stage)
    )
  }))
}

#' The distinct sizes of pool to try, each of which must suit every trial
#' @param pool The user's option.
#' @inheritParams trial_lists
#' @noRd
check_pools <- function(pool, scores, trials, call) {
  pools <- unique(check_numbers(pool, 1, largest_pool, whole = TRUE, arg = "pool", call = call))
  check_set_rows(as.double(length(pools)) * max(100, nrow(trials)), call)
  if (any(is_recognition(scores, trials))) {
    stop_input("{.arg pool} is only for recall. In recognition the pool is the probes.", call)
  }
  needed <- max(0, trials$shown + trials$reported - trials$correct)
  if (min(pools) < needed) {
    stop_input(c(
      "{.arg pool} must be at least {format_count(needed)}, not {format_count(min(pools))}.",
      i = "It has to hold each trial's studied items and wrong reports."
    ), call)
  }
  pools
}

#' Is each group below chance, in its total score or by far in one trial?
#'
#' The second catches keys that were swapped in some blocks only.
#' @inheritParams estimate_groups
#' @noRd
is_below_chance <- function(trials, groups) {
  excess <- trials$correct - score_range(trials)$chance
  if (all(excess >= 0)) {
    return(logical(groups))
  }
  low <- vctrs::vec_slice(trials, excess < -2)
  luck <- stats::phyper(low$correct, low$shown, low$pool - low$shown, low$reported)
  far <- luck * tabulate(trials$group, groups)[low$group] < 1e-3
  sum_by(excess, trials$group, groups) < -1e-9 | tabulate(low$group[far], groups) > 0L
}

#' @param flagged Integer vector: the groups that are below chance.
#' @param keys Data frame with a row for each group.
#' @noRd
warn_below_chance <- function(flagged, keys) {
  if (length(flagged)) {
    warn_input(c(
      "Scores are below chance in {name_groups(keys, flagged)}.",
      i = "Reliably wrong answers carry bits too. Check for swapped keys or labels."
    ))
  }
}

#' A number for each trial's shown set and for its reported set, the same for equal sets
#' @inheritParams trial_lists
#' @noRd
number_sets <- function(scores, trials, call) {
  Map(function(name, sizes) {
    lists <- trial_lists(scores, name, trials, sizes, call)
    if (!all(lists$present)) {
      stop_input(c(
        "Stage 1 needs each trial's items, in the columns {.field studied} and {.field recalled}.",
        i = "Use {.fn score_recall}, or {.fn score_recognition} with {.arg item}."
      ), call)
    }
    sorted <- order(vctrs::vec_group_id(lists$values))
    sets <- by_trial(lists$values[sorted], lists$trial[sorted], nrow(trials))
    as.vector(vctrs::vec_group_id(sets))
  }, c("studied", "recalled"), trials[c("shown", "reported")])
}

#' The fewest trials from which each group can be estimated
#' @inheritParams estimate_groups
#' @noRd
trials_needed <- function(trials, groups, stage) {
  if (stage > 1L) {
    return(rep(if (stage == 2L) 2 else 1, groups))
  }
  classes <- vctrs::vec_unique(trials[c("group", design_names)])
  ends <- score_range(classes)
  pairs <- choose(classes$pool, classes$shown) * choose(classes$pool, classes$reported)
  pairs[ends$lowest == ends$highest] <- 0
  pmax(2, sum_by(pairs, classes$group, groups))
}

#' @param short Data frame: the `group`, `stage`, `trials` and `needed` of each missing estimate.
#' @param keys Data frame with a row for each group.
#' @noRd
warn_few_trials <- function(short, keys) {
  sparse <- which(short$stage == 1L & short$needed > 2)[1L]
  warn_input(c(
    "Too few trials in {name_groups(keys, short$group)} for stage
     {toString(unique(short$stage))}, so {.field bits} is NA.",
    i = if (!is.na(sparse)) {
      "Stage 1 needs a trial for each possible pair of a shown and a reported set:
       {format_large(short$needed[sparse])} trials, where there are
       {format_count(short$trials[sparse])}. Use a later stage."
    }
  ))
}

#' @param count Number, perhaps too large for a double.
#' @noRd
format_large <- function(count) {
  if (count < 1e9) format_count(count) else sub("Inf", "over 1e+308", sprintf("%.1e", count))
}

#' @export
declaration.storedinfo_series <- function(x) { # nolint: object_name_linter. An S3 method.
  tried_pools <- tries_pools(x)
  one_stage <- length(unique(x[["stage"]])) == 1L
  steps <- c(if (tried_pools) c("Size of the pool" = "pool"), Stage = "stage")
  new_declaration(
    steps = steps, along = if (tried_pools || !one_stage) steps[1L],
    estimate = bits_a_trial, interval = c("lower", "upper"),
    values = c("se", "bits_per_item", "below_chance"), counts = c("trials", "classes", "omitted"),
    details = c(
      "uncorrected", "classes", "conf_level", if (one_stage) "stage",
      if (all(x[["omitted"]] %in% 0)) "omitted",
      if (all(x[["below_chance"]] %in% FALSE)) "below_chance"
    ),
    needs = c("stage", "trials", "bits", "classes", "omitted", "conf_level"),
    title = function(data) {
      paste0(
        "Information in bits a trial, ", if (one_stage) paste0("at stage ", data$stage[[1L]], ", "),
        "with ", format_levels(data$conf_level), " intervals"
      )
    },
    notes = stage_notes, plot = if (tried_pools) plot_pools
  )
}

#' Does a result have a row for each size of pool? A `pool` in front of `stage` came from `by`.
#' @param result Data frame.
#' @noRd
tries_pools <- function(result) {
  isTRUE(match("pool", names(result)) > match("stage", names(result)))
}

#' @param data A result of `series_information()`.
#' @noRd
stage_notes <- function(data) {
  c(
    if (anyNA(data$bits)) "NA: too few trials for this stage.",
    if (any(data[["below_chance"]] %in% TRUE)) {
      "Where below_chance is TRUE, the bits may come from wrong answers and not from memory."
    },
    if (any(data$stage == 2L & data$trials < 20 * data$classes, na.rm = TRUE)) {
      "With under 20 trials a class, stage 2 sees little of the distribution's shape."
    },
    if (any(data$omitted > 0, na.rm = TRUE)) "Omitted trials have no score."
  )
}

#' Bits against the pool's size, with a few groups side by side in colour
#' @inheritParams default_plot
#' @noRd
plot_pools <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  declared <- declaration(result)
  data <- result_data(result, "bits", call)
  if (all(lengths(chosen) == 0L) && nlevels(data$.panel) <= length(palette_safe)) {
    chosen$colour <- varying_names(data, result_groups(result))
  }
  # Sizes can span several powers of ten, so they are spaced evenly.
  sizes <- sort(unique(data$pool))
  data$pool <- ordered(match(data$pool, sizes), labels = format_count(sizes))
  overlay_plot(data, declared, chosen, call)
}
