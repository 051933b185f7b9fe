#' Bits a trial for each person or condition
#'
#' Takes scored trials, and gives the mean information in a trial for each group, with an interval.
#' `bits` reads as in [set_information()]: 0 is guessing, and each bit halves the number of lists
#' that could have been shown.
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
#' # Lists of different lengths
#' The same memory gives more bits in a longer list, and fewer bits an item, so neither compares
#' lists of different lengths. Give the shortest length as `items`. Each trial then gets the mean
#' bits of all the lists of that length that can be drawn from it, which is called rarefaction. The
#' items that are not drawn leave the report and the pool, and the wrong reports stay. In cued
#' recall, a cue that is not drawn takes its answer with it. Each trial is judged by itself, as at
#' stage 4, because only then is the bias the same for long and short lists.
#'
#' # Scores below chance
#' Reliably wrong answers carry as much information as right ones, so swapped keys look like
#' excellent memory. A group is marked `below_chance`, with a warning, if it has significantly fewer
#' correct reports than guessing would give, or if one of its trials is far below chance. Check the
#' coding of such a group before you use its bits.
#'
#' # How much does the pool matter?
#' In free recall of words the pool is often a guess. Give several sizes as `pool` to score the
#' same trials under each. All values rise with the pool. A finding is safe if the difference
#' between conditions keeps its sign.
#'
#' `vignette("methods")` has the formulas. The limits of [set_information()] hold here too.
#'
#' @inheritParams set_information
#' @param scores Data frame with a row for each trial, from [score_recall()], [score_cued()] or
#'   [score_recognition()]. For stages 2 to 4, any table with the columns `pool`, `shown`,
#'   `reported` and `correct` will do. Cued recall must keep its column `scored_as` too.
#' @param by Columns that define groups, such as `c(subject, condition)`. dplyr's groups count too.
#' @param stage Numeric vector: one or more of 1, 2, 3 and 4.
#' @param items Number: give the bits that lists of this many items would have. `NULL` takes the
#'   lists as they are.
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
#'   * `mean_shown`, `mean_pool`: the size of the lists that `bits` describes, and of their pool;
#'   * `rarefied_to` (which is `items`), `scored_as`, `correction`, `conf_level`: the method.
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
#'
#' # A list twice as long, remembered just as well.
#' lengths <- data.frame(pool = 1000, shown = c(12, 24), reported = c(6, 12), correct = c(6, 12))
#' series_information(lengths, by = shown, items = 12)
#' @export
series_information <- function(scores, ..., by = NULL, stage = if (is.null(items)) 3 else 4,
                               items = NULL, pool = NULL, correction = NULL, level = 0.95) {
  call <- current_env()
  check_dots()
  groups <- read_trials(scores, enquo(by), call)
  trials <- groups$trials
  size <- nrow(groups$keys)
  stages <- as.integer(unique(check_numbers(stage, 1, 4, whole = TRUE)))
  options <- list(
    correction = chosen_correction(correction, scores, call), level = check_level(level),
    items = if (!is.null(items)) check_items(items, stages, trials, call)
  )
  if (1L %in% stages) trials[c("sent", "received")] <- number_sets(scores, trials, call)
  estimate <- function(trials) estimate_stages(trials, size, stages, options, call)
  found <- if (is.null(pool)) {
    estimate(trials)
  } else {
    # Other conditions' items leave each pool that is tried, as they left the one that was scored.
    others <- as_numbers(scores[["other_items"]] %||% NA, "other_items", call)[trials$row]
    others[is.na(others)] <- 0
    vctrs::list_unchop(lapply(check_pools(pool, scores, trials, others, call), function(tried) {
      trials$pool <- tried - others
      vctrs::vec_cbind(estimate(trials), pool = tried)
    }))
  }
  found <- vctrs::vec_slice(found, order(found$group, match(found$stage, stages)))
  found$omitted <- groups$omitted[found$group]
  found$scored_as <- group_tasks(scores, trials, size)[found$group]
  short <- found$trials < found$needed
  if (any(short)) {
    warn_few_trials(vctrs::vec_slice(found, short), groups$keys)
    found[short, c("bits", "se", "lower", "upper", "bits_per_item")] <- NA_real_
  }
  warn_below_chance(found$group[found$below_chance], groups$keys)
  columns <- c(
    "stage", if (!is.null(pool)) "pool", "trials", "bits", "se", "lower", "upper", "uncorrected",
    "bits_per_item", "below_chance", "classes", "omitted", series_record, "conf_level"
  )
  new_result(found[columns], "storedinfo_series", vctrs::vec_slice(groups$keys, found$group), call)
}

series_record <- c("mean_shown", "mean_pool", "rarefied_to", "scored_as", "correction")

#' Estimate every group at each of some stages
#' @param stages Integer vector.
#' @param options List of the checked `correction`, `level` and `items`.
#' @inheritParams estimate_groups
#' @noRd
estimate_stages <- function(trials, groups, stages, options, call) {
  left_out <- trials$shown - (options$items %||% trials$shown)
  mean_shown <- mean_by(trials$shown - left_out, trials$group, groups)
  mean_pool <- mean_by(trials$pool - left_out * !trials$cued, trials$group, groups)
  below_chance <- is_below_chance(trials, groups)
  vctrs::list_unchop(lapply(stages, function(stage) {
    found <- estimate_groups(trials, groups, c(options, stage = stage), call)
    vctrs::data_frame(
      group = seq_len(groups), stage = stage, !!!found,
      bits_per_item = found$bits / replace(mean_shown, which(mean_shown == 0), NA),
      below_chance = below_chance, mean_shown = mean_shown, mean_pool = mean_pool,
      rarefied_to = options$items %||% NA_real_, correction = options$correction,
      conf_level = options$level, needed = trials_needed(trials, groups, stage)
    )
  }))
}

#' The task that each group's trials were scored as: `NA` if unknown, and `"mixed"` if several
#' @inheritParams trial_lists
#' @inheritParams estimate_groups
#' @noRd
group_tasks <- function(scores, trials, groups) {
  task <- as.character(scores[["scored_as"]] %||% NA)[trials$row]
  tasks <- vctrs::vec_unique(vctrs::data_frame(group = trials$group, task = task))
  found <- replace(rep(NA_character_, groups), tasks$group, tasks$task)
  replace(found, tasks$group[duplicated(tasks$group)], "mixed")
}

#' The length of list to rarefy to, which no trial may fall short of
#' @param items The user's option.
#' @inheritParams estimate_stages
#' @noRd
check_items <- function(items, stages, trials, call) {
  items <- check_number(items, 1, whole = TRUE, arg = "items", call = call)
  if (!identical(stages, 4L)) {
    stop_input("With {.arg items} each trial is judged by itself, so {.arg stage} must be 4.", call)
  }
  short <- trials$row[trials$shown < items]
  if (length(short)) {
    stop_input(c(
      "{.arg items} can be at most {format_count(min(trials$shown))}, the length of the shortest
       list.",
      x = "Fewer than {format_count(items)} were shown in {at_positions(short, 'row')} of
           {.arg scores}."
    ), call)
  }
  items
}

#' The distinct sizes of pool to try, each of which must suit every trial
#' @param pool The user's option.
#' @param others Numeric vector: the items that other conditions take out of each trial's pool.
#' @inheritParams trial_lists
#' @noRd
check_pools <- function(pool, scores, trials, others, call) {
  pools <- unique(check_numbers(pool, 1, largest_pool, whole = TRUE, arg = "pool", call = call))
  check_set_rows(as.double(length(pools)) * max(100, nrow(trials)), call)
  if (any(is_recognition(scores, trials))) {
    stop_input("{.arg pool} is only for recall. In recognition the pool is the probes.", call)
  }
  needed <- max(0, others + ifelse(trials$cued, 2, trials$shown + trials$reported - trials$correct))
  if (min(pools) < needed) {
    stop_input(c(
      "{.arg pool} must be at least {format_count(needed)}, not {format_count(min(pools))}.",
      i = "It has to hold each trial's studied items and wrong reports."
    ), call)
  }
  pools
}

#' A number for each trial's shown set and for its reported set, the same for equal sets
#' @inheritParams trial_lists
#' @noRd
number_sets <- function(scores, trials, call) {
  refuse_cued(trials, "Stage 1", call)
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
