#' Test the assumptions behind the bits
#'
#' Judd and Sutherland number eight assumptions. This tests three that concern the subject. A small
#' p-value says that an assumption fails.
#'
#' @details
#' * **4. No trend over trials.** `statistic` is the rank correlation between a trial's place in the
#'   series and its information, taken as negative below chance, among trials with the same `pool`
#'   and `shown`. It needs 8 trials whose scores vary. If it fails, estimate blocks of trials apart.
#' * **5. All symbols are equally likely to be reported.** Each symbol's count of reports is
#'   compared with what its trials' scores predict. `statistic` is the sum of the squared gaps over
#'   its expectation, so 1 fits. It needs the items, and symbols that recur, so pool subjects if
#'   each sees a word only once. Responses outside the pool are left out, as are wrong recalls if
#'   the trials do not share one pool, or it holds over a million symbols or 200 times those seen.
#'   If it fails, the bits still serve to compare conditions that use the same symbols.
#' * **8. Scores follow the minimum-information distribution.** Each class's scores are compared
#'   with random scores that have the same total, in spread and in shape. `statistic` is the spread
#'   over its expectation, so 1 fits. It needs classes with several trials and some errors. If it
#'   fails, stage 3 of [series_information()] is too low; use stage 2, or smaller groups.
#'
#' Tests 5 and 8 give mid-p values from 1,999 simulations, or from 199 if those put the p-value
#' above 0.2. The data seed the simulations, so the same table always gives the same result. The
#' p-values are not adjusted for the number of groups.
#'
#' @inheritParams series_information
#' @param scores Data frame with a row for each trial, from [score_recall()] or
#'   [score_recognition()]. For tests 4 and 8, any table with the columns `pool`, `shown`,
#'   `reported` and `correct` will do.
#' @param order Column of numbers or times: each trial's place in the series. The default is the
#'   order of the rows, so give it if a group holds several subjects.
#' @return A data frame with three rows for each group. After the `by` columns come `assumption` (4,
#'   5 or 8), its `description`, `trials`, `statistic` and `p_value`. Where the data cannot support
#'   a test, both are `NA`, `note` says why, and the call gives one warning. `plot()` shows each
#'   p-value.
#' @family sets
#' @examples
#' # A simulated subject who improves with practice.
#' set.seed(1)
#' scores <- data.frame(pool = 90, shown = 15, reported = 10, list = 1:40)
#' scores$correct <- rbinom(40, 10, seq(0.5, 0.9, length.out = 40))
#' check_assumptions(scores, order = list)
#' @export
check_assumptions <- function(scores, ..., by = NULL, order = NULL) {
  check_dots()
  call <- current_env()
  groups <- read_trials(scores, enquo(by), call)
  trials <- groups$trials
  trials$time <- trial_times(optional_column(scores, enquo(order), "order", call), trials$row, call)
  trials <- sort_trials(trials)
  size <- nrow(groups$keys)
  run <- function(assumption, trials, items = list()) {
    sizes <- tabulate(trials$group, size)
    found <- cpp_check_assumption(
      trials, run_starts(sizes), assumption, items, runtime("Testing", call)
    )
    vctrs::data_frame(group = seq_len(size), assumption = assumption, trials = sizes, !!!found)
  }
  named <- items_of_trials(scores, trials, call)
  found <- vctrs::vec_rbind(run(4L, trials), run(5L, named$trials, named$items), run(8L, trials))
  found <- vctrs::vec_slice(found, base::order(found$group))

  kind <- match(found$assumption, c(4L, 5L, 8L))
  found$description <- assumption_descriptions[kind]
  found$note <- replace(unsupported_notes[kind], !is.na(found$p_value), NA)
  no_items <- found$assumption == 5L & found$trials == 0L
  found$note[no_items] <- "the scores do not hold the items"
  short <- is.na(found$p_value) & !no_items
  if (any(short)) {
    warn_input(c(
      "Too little data in {name_groups(groups$keys, seq_len(size) %in% found$group[short])} to test
       assumption {toString(sort(unique(found$assumption[short])))}, so {.field p_value} is NA.",
      i = "The column {.field note} says why."
    ))
  }
  new_result(
    found[assumption_names], "storedinfo_assumptions", vctrs::vec_slice(groups$keys, found$group)
  )
}

assumption_names <- c("assumption", "description", "trials", "statistic", "p_value", "note")
assumption_descriptions <- c("no trend", "symbols alike", "scores fit")
unsupported_notes <- c(
  "too few trials, or too few scores that differ",
  "too few symbols recur over trials",
  "too few trials share a class and have errors"
)

#' Each trial's place in the series
#' @param column The user's column, or `NULL` for the order of the rows.
#' @param rows Integer vector: the trials' rows.
#' @param call Environment of the user's call.
#' @noRd
trial_times <- function(column, rows, call) {
  if (is.null(column)) {
    return(as.double(rows))
  }
  times <- as_numbers(if (is.ordered(column)) as.integer(column) else column, "order", call)[rows]
  if (anyNA(times)) {
    stop_input("{.arg order} is missing at {at_positions(rows[is.na(times)], 'row')}.", call)
  }
  times
}

#' The `trials` whose items are known, and those `items` as C++ takes them
#' @inheritParams trial_lists
#' @noRd
items_of_trials <- function(scores, trials, call) {
  sizes <- list(studied = trials$shown, recalled = trials$reported, foils = NULL, strays = NULL)
  lists <- Map(trial_lists, list(scores), names(sizes), list(trials), sizes, list(call))
  names(lists) <- names(sizes)
  known <- lists$studied$present & lists$recalled$present
  text <- lapply(lists, `[[`, "values")
  symbols <- vctrs::vec_unique(unlist(lapply(text, vctrs::vec_unique), use.names = FALSE))
  stray <- in_list(lists$recalled$trial, text$recalled, lists$strays$trial, text$strays)
  items <- Map(function(list, text, wanted) {
    wanted <- wanted & known[list$trial]
    list(
      items = vctrs::vec_match(text[wanted], symbols) - 1L,
      start = run_starts(tabulate(list$trial[wanted], nrow(trials))[known])
    )
  }, lists[1:3], text[1:3], list(TRUE, !stray, TRUE))
  list(trials = vctrs::vec_slice(trials, known), items = items)
}

#' @export
print.storedinfo_assumptions <- function(x, ...) {
  shown <- x
  if (is.numeric(x[["p_value"]])) {
    shown$p_value <- replace(sprintf("%.4f", x$p_value), which(x$p_value < 1e-4), "<0.0001")
  }
  print_result(
    shown, assumption_names, "Tests of Judd and Sutherland's assumptions",
    notes = assumption_notes(x), hide = "note", ...
  )
  invisible(x)
}

#' How often each assumption fails, and why any could not be tested
#' @param x A result of `check_assumptions()`.
#' @noRd
assumption_notes <- function(x) {
  unlist(lapply(unique(x$assumption), function(assumption) {
    rows <- which(x$assumption == assumption)
    tested <- sum(!is.na(x$p_value[rows]))
    failed <- sum(x$p_value[rows] < 0.05, na.rm = TRUE)
    among <- function(count, all) {
      if (length(rows) > 1L) paste(" in", format_count(count), "of", format_count(all), "groups")
    }
    untested <- length(rows) - tested
    reasons <- paste(unique(stats::na.omit(x$note[rows])), collapse = "; ")
    findings <- c(
      if (failed > 0) paste0("fails at p < 0.05", among(failed, tested)),
      if (untested > 0) paste0("cannot be tested", among(untested, length(rows)), ": ", reasons)
    )
    sprintf("Assumption %s %s.", assumption, findings)
  }))
}

#' @export
draw.storedinfo_assumptions <- function(x, ...) { # nolint: object_name_linter. An S3 method.
  check_dots()
  data <- plot_data(x, c("description", "p_value"), assumption_names, key = "assumption")
  data$.test <- paste0(data$assumption, ": ", data$description)
  grouped <- nlevels(data$.panel) > 1L
  rows <- if (grouped) data$.panel else factor(data$.test)
  data$.row <- factor(rows, rev(levels(rows)))
  tested <- vctrs::vec_slice(data, !is.na(data$p_value))
  tested$.fails <- tested$p_value < 0.05
  ggplot2::ggplot(data, ggplot2::aes(y = .data$.row)) +
    ggplot2::geom_blank(ggplot2::aes(x = 1)) +
    ggplot2::geom_vline(xintercept = 0.05, linetype = "dashed", colour = palette_safe[["grey"]]) +
    ggplot2::geom_point(
      ggplot2::aes(pmax(.data$p_value, 1e-3), colour = .data$.fails),
      data = tested, size = 2, show.legend = FALSE
    ) +
    ggplot2::geom_text(
      ggplot2::aes(x = 1, label = "no test"),
      data = vctrs::vec_slice(data, is.na(data$p_value)), hjust = 1, size = 2.8,
      colour = palette_safe[["grey"]]
    ) +
    ggplot2::scale_colour_manual(
      values = c("FALSE" = palette_safe[["blue"]], "TRUE" = palette_safe[["vermilion"]]),
      limits = c("FALSE", "TRUE")
    ) +
    ggplot2::scale_x_log10(
      limits = c(1e-3, 1), breaks = c(1e-3, 0.01, 0.05, 1), labels = c("0.001", "0.01", "0.05", "1")
    ) +
    ggplot2::scale_y_discrete(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    list(if (grouped) ggplot2::facet_wrap(".test", nrow = 1L)) +
    ggplot2::labs(x = "p-value (smaller ones are drawn at 0.001)", y = NULL) +
    theme_storedinfo() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1, "lines"))
}
