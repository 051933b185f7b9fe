#' Information in a series of trials
#'
#' Bits per trial for each subject or condition, at any of Judd and Sutherland's four stages. Each
#' stage assumes more than the one before, and needs fewer trials.
#'
#' @details
#' Trials that share `pool`, `shown` and `reported` form a class. Each class is estimated by itself,
#' and the result is the mean over trials. With \eqn{h(r)} the chance of \eqn{r} correct at random:
#'
#' 1. The mutual information of the shown set and the reported set.
#' 2. \eqn{\sum p(r) \log_2(p(r) / h(r))}{sum p(r) log2(p(r) / h(r))}, from how often each score
#'    occurs.
#' 3. [set_information()] of the mean score.
#' 4. The mean of [set_information()] of each trial's score.
#'
#' Stages 1 and 2 are corrected by the jackknife, less the bias that it would still have if trials
#' followed stage 3's distribution.
#'
#' Stage 1 needs the items, and at least as many trials as there are pairs of a shown and a reported
#' set, which only tiny designs allow. Stage 2 needs about 100 trials a class to see the shape of
#' the distribution; a class of one trial is judged as at stage 4. Stage 3 suits one person's
#' trials. Stage 4 suits a group of people with a trial or two each, as in the paper's experiment,
#' because it lets ability differ between trials. [check_assumptions()] tests what the later stages
#' assume.
#'
#' # Standard error and interval
#' `se` comes from the spread of the trials' contributions, so it holds when scores vary more than
#' the model says, and covers variation in the number reported. The interval is Student's, on the
#' scale of the square root. It is widened for errors too rare to have been seen and, at stage 4,
#' for the bias that remains. At stage 3, a group of one class gets at least the exact interval of
#' [set_information()]. A group of one trial gets that interval, and no `se`.
#'
#' Trials count as independent. To generalise over people, compute a value for each person and
#' compare those. The limits of [set_information()] hold here too.
#'
#' @inheritParams set_information
#' @param scores Data frame with a row for each trial, from [score_recall()] or
#'   [score_recognition()]. For stages 2 to 4, any table with the columns `pool`, `shown`,
#'   `reported` and `correct` will do.
#' @param by Columns that define groups, such as `c(subject, condition)`. dplyr's groups count too.
#' @param stage Numeric vector: one or more of 1, 2, 3 and 4.
#' @param correction `"graded"` or `"paper"`, for stages 3 and 4. `NULL` takes the one that `scores`
#'   was made with, or else `"graded"`.
#' @return A data frame with a row for each group and stage. After the `by` columns come:
#'   * `stage`;
#'   * `trials`: the trials used;
#'   * `bits`, `se`, `lower`, `upper`: the information in a trial, corrected for bias;
#'   * `uncorrected`: the plain formula;
#'   * `classes`: how many classes the trials fall into;
#'   * `omitted`: trials left out because a count is missing;
#'   * `conf_level`.
#'
#'   A group with too few trials gets `NA`, and the call gives one warning. `plot()` puts the first
#'   `by` column along the axis, the second in colour and the rest in panels.
#' @family sets
#' @examples
#' # Simulated counts: 12 lists in each of two conditions.
#' set.seed(1)
#' scores <- data.frame(rate = rep(c("fast", "slow"), each = 12), pool = 90, shown = 15)
#' scores$reported <- sample(8:10, 24, replace = TRUE)
#' scores$correct <- rbinom(24, scores$reported, ifelse(scores$rate == "slow", 0.9, 0.7))
#'
#' series_information(scores, by = rate)
#' plot(series_information(scores, by = rate, stage = 2:4))
#' @export
series_information <- function(scores, ..., by = NULL, stage = 3, correction = NULL, level = 0.95) {
  check_dots()
  call <- current_env()
  groups <- read_trials(scores, enquo(by), call)
  stages <- as.integer(unique(check_numbers(stage, 1, 4, whole = TRUE)))
  correction <- series_correction(correction, scores, call)
  level <- check_level(level)
  trials <- groups$trials
  size <- nrow(groups$keys)
  if (1L %in% stages) trials[c("sent", "received")] <- number_sets(scores, trials, call)

  found <- vctrs::list_unchop(lapply(stages, function(stage) {
    estimates <- estimate_groups(trials, size, stage, correction, level, call)
    vctrs::data_frame(
      group = seq_len(size), stage = stage, !!!estimates, omitted = groups$omitted,
      conf_level = level, needed = trials_needed(trials, size, stage)
    )
  }))
  found <- vctrs::vec_slice(found, order(found$group))
  short <- found$trials < found$needed
  if (any(short)) {
    warn_few_trials(vctrs::vec_slice(found, short), groups$keys)
    found[short, c("bits", "se", "lower", "upper")] <- NA_real_
  }
  new_result(found[series_names], "storedinfo_series", vctrs::vec_slice(groups$keys, found$group))
}

series_names <- c(
  "stage", "trials", "bits", "se", "lower", "upper", "uncorrected", "classes", "omitted",
  "conf_level"
)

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

#' Sums within groups, some of which may be empty
#' @param values Numeric vector.
#' @param group Integer vector: each value's group.
#' @param groups Integer: how many groups there are.
#' @noRd
sum_by <- function(values, group, groups) {
  replace(numeric(groups), unique(group), rowsum(as.double(values), group, reorder = FALSE))
}

#' @param short Data frame: the `group`, `stage`, `trials` and `needed` of each missing estimate.
#' @param keys Data frame with a row for each group.
#' @noRd
warn_few_trials <- function(short, keys) {
  sparse <- which(short$stage == 1L & short$needed > 2)[1L]
  warn_input(c(
    "Too few trials in {name_groups(keys, seq_len(nrow(keys)) %in% short$group)} for stage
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
print.storedinfo_series <- function(x, ...) {
  one_stage <- length(unique(x[["stage"]])) == 1L
  print_result(
    x, series_names,
    paste0(
      "Information in bits a trial, ", if (one_stage) paste0("at stage ", x$stage[[1L]], ", "),
      "with ", format_levels(x$conf_level), " intervals"
    ),
    notes = c(
      if (anyNA(x$bits)) "NA: too few trials for this stage.",
      if (any(x$stage == 2L & x$trials < 20 * x$classes, na.rm = TRUE)) {
        "With under 20 trials a class, stage 2 sees little of the distribution's shape."
      },
      if (any(x$omitted > 0, na.rm = TRUE)) "Omitted trials have a missing count."
    ),
    hide = c("conf_level", if (one_stage) "stage", if (all(x$omitted %in% 0)) "omitted"), ...
  )
}

#' @export
draw.storedinfo_series <- function(x, ...) { # nolint: object_name_linter. An S3 method.
  check_dots()
  data <- drawable_rows(plot_data(x, c("stage", "bits", "lower", "upper"), series_names), "bits")
  keys <- varying_columns(data[c(group_columns(x, series_names), "stage")])
  if (length(keys) == 0L) keys <- data[c(group_columns(x, series_names), "stage")[[1L]]]
  keys <- number_repeats(keys)
  colour <- keys[seq_along(keys) == 2L]
  if (vctrs::vec_unique_count(colour) > length(palette_safe)) colour <- colour[0L]
  data$.place <- ordered_labels(keys[1L])
  data$.series <- ordered_labels(colour)
  data$.panel <- group_labels(keys[-seq_len(1L + length(colour))])
  ggplot2::ggplot(data, ggplot2::aes(.data$.place, .data$bits, colour = .data$.series)) +
    interval_layers(nrow(data), ggplot2::position_dodge(0.55)) +
    series_colours(data$.series, if (length(colour)) names(colour)) +
    facet_groups(data) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = names(keys)[[1L]], y = "Information (bits a trial)") +
    theme_storedinfo() +
    label_axis(data$.place, nlevels(data$.panel))
}
