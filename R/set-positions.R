#' Accuracy and bits at each serial position
#'
#' Gives the serial position curve of cued or serial recall: for each place in the list, the share
#' of trials in which its answer was right, and the information in that answer. Unlike accuracy, the
#' bits tell a wrong answer from a blank, and allow for guessing.
#'
#' Each position is estimated by itself, as a list of one item is at stage 3 of
#' [series_information()]. If accuracy differs between positions, their bits add up to more than
#' those of the whole list, which take all positions to be alike. The intervals describe one
#' person's trials.
#'
#' Positions count from the start of each trial, so score whole lists, and put `shown` in `by` if
#' they differ in length.
#'
#' @inheritParams series_information
#' @param scores Data frame from [score_cued()].
#' @return A data frame with a row for each group and position. After the `by` columns come:
#'   * `position`, and the `trials` that had it;
#'   * `answered`, `accuracy`: the shares of those trials with an answer, and with the right one;
#'   * `accuracy_lower`, `accuracy_upper`: the exact binomial interval of `accuracy`;
#'   * `bits`, `se`, `lower`, `upper`, `uncorrected`: the information in the answer;
#'   * `mean_pool`, `correction`, `conf_level`.
#'
#'   `plot()` draws accuracy against position, and `plot(type = "bits")` the information.
#' @family sets
#' @examples
#' # Simulated digit span, with the first and last digits remembered best.
#' set.seed(1)
#' span <- expand.grid(position = 1:7, list = 1:40)
#' span$digit <- sample(0:9, nrow(span), replace = TRUE)
#' known <- runif(nrow(span)) < c(0.95, 0.85, 0.7, 0.55, 0.5, 0.55, 0.8)
#' span$answer <- ifelse(known, span$digit, sample(0:9, nrow(span), replace = TRUE))
#'
#' curve <- score_cued(span, pool = 10, trial = list, studied = digit, recalled = answer) |>
#'   position_information()
#' curve
#' plot(curve)
#' @export
position_information <- function(scores, ..., by = NULL, correction = NULL, level = 0.95) {
  call <- current_env()
  check_dots()
  groups <- read_trials(scores, enquo(by), call)
  options <- list(
    stage = 3, correction = chosen_correction(correction, scores, call), level = check_level(level)
  )
  answers <- single_answers(scores, groups$trials, call)
  places <- vctrs::vec_sort(vctrs::vec_unique(answers[c("group", "position")]))
  answers$group <- vctrs::vec_match(answers[c("group", "position")], places)
  size <- nrow(places)
  found <- estimate_groups(answers, size, options, call)
  total <- function(name) sum_by(answers[[name]], answers$group, size)
  right <- total("correct")
  wrong <- found$trials - right
  tail <- (1 - options$level) / 2
  new_result(c(
    list(
      position = places$position, trials = found$trials,
      answered = total("reported") / found$trials, accuracy = right / found$trials,
      accuracy_lower = stats::qbeta(tail, right, wrong + 1),
      accuracy_upper = stats::qbeta(1 - tail, right + 1, wrong)
    ),
    found[c("bits", "se", "lower", "upper", "uncorrected")],
    list(
      mean_pool = total("pool") / found$trials, correction = rep(options$correction, size),
      conf_level = rep(options$level, size)
    )
  ), "storedinfo_positions", vctrs::vec_slice(groups$keys, places$group), call)
}

#' Each cue as a trial of its own, with its `position`
#' @inheritParams trial_lists
#' @noRd
single_answers <- function(scores, trials, call) {
  lists <- function(name) trial_lists(scores, name, trials, trials$shown, call)
  studied <- if (all(trials$cued)) lists("studied")
  recalled <- if (all(trials$cued)) lists("recalled")
  if (!all(trials$cued, studied$present, recalled$present)) {
    stop_input("{.arg scores} must come from {.fn score_cued}, with all their columns.", call)
  }
  right <- studied$values == recalled$values
  check_counted(tabulate(studied$trial[right], nrow(trials)), trials, call)
  vctrs::data_frame(
    group = trials$group[studied$trial], position = place_in_run(studied$trial), cued = TRUE,
    pool = trials$pool[studied$trial], shown = 1,
    reported = as.double(recalled$values != no_answer), correct = as.double(right)
  )
}

#' @export
declaration.storedinfo_positions <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    steps = c("Serial position" = "position"),
    estimate = c("Information (bits an answer)" = "bits"),
    interval = c("lower", "upper"), values = c("answered", "accuracy"), counts = "trials",
    settings = "correction", text = "correction", needs = c("position", "bits", "conf_level"),
    details = c("accuracy_lower", "accuracy_upper", "se", "uncorrected", "mean_pool", "conf_level"),
    title = function(data) {
      paste(
        "Accuracy and bits at each serial position, with", format_levels(data$conf_level),
        "intervals for the bits"
      )
    },
    plot = plot_positions
  )
}

#' @param type The user's option: `"accuracy"` or `"bits"`.
#' @inheritParams default_plot
#' @noRd
plot_positions <- function(result, type = "accuracy", ..., chosen, call) {
  check_plot_options(..., call = call)
  declared <- declaration(result)
  if (check_choice(type, c("accuracy", "bits"), "type", call) == "accuracy") {
    declared$estimate <- declared$lines <- c("Proportion correct" = "accuracy")
    declared$interval <- c("accuracy_lower", "accuracy_upper")
  }
  default_plot(result, chosen, call, declared)
}
