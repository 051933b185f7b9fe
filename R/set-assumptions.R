#' Test the assumptions behind the bits
#'
#' The bits rest on assumptions about how a person responds. This function tests three of them, and
#' a small p-value says that one fails. They keep their numbers from Judd and Sutherland's list of
#' eight.
#'
#' A failure seldom spoils a comparison between conditions, and each has a remedy below. The
#' p-values are not adjusted for the number of groups: among 60 people, expect about three below
#' 0.05 by chance. With few trials, a large p-value is weak evidence that an assumption holds.
#'
#' @details
#' # No trend over trials (assumption 4)
#' Performance should not change with practice or fatigue. `statistic` is the rank correlation
#' between a trial's place in time and its bits, which count as negative below chance. Only trials
#' with the same `pool` and `shown` are compared, and the test needs 8 trials whose scores vary. If
#' it fails, estimate blocks of trials apart.
#'
#' # All items equally likely (assumption 5)
#' No item should be reported more readily than another. `statistic` compares the variation between
#' items with what chance would give, so 1 fits and more than 1 shows favourites. The test needs
#' items that recur, so pool the people if each sees a word only once. Real words usually fail it.
#' The bits then still serve to compare conditions that use the same words. Cued recall is not
#' tested.
#'
#' # Scores spread as expected (assumption 8)
#' Scores should follow [correct_distribution()]. `statistic` is their spread over the expected
#' spread, so 1 fits, and the p-value also looks at their shape. The test needs several trials with
#' the same number of reports, and some errors. If it fails, stage 3 of [series_information()] is
#' too low. Use stage 2 or 4, or smaller groups.
#'
#' The last two tests use simulations that are seeded by the data, so the same table always gives
#' the same result. `vignette("methods")` describes them.
#'
#' @inheritParams series_information
#' @param scores Data frame with a row for each trial, from [score_recall()], [score_cued()] or
#'   [score_recognition()]. For assumptions 4 and 8, any table with the columns `pool`, `shown`,
#'   `reported` and `correct` will do.
#' @param order Columns that put the trials in order of time, such as `c(session, list)`. They can
#'   hold numbers, times, factors, or numbered labels, of which "s2" comes before "s10". Give it if
#'   a group holds several people. The default is the order of the rows, except that trial labels
#'   which were sorted as text (1, 10, 11, 2) are put back in numeric order.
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
  call <- current_env()
  check_dots()
  groups <- read_trials(scores, enquo(by), call)
  trials <- groups$trials
  trials$time <- trial_times(scores, enquo(order), trials, call)
  trials <- sort_trials(trials)
  size <- nrow(groups$keys)
  run <- function(test, trials, items = list()) {
    sizes <- tabulate(trials$group, size)
    found <- cpp_check_assumption(
      table = trials, groups = list(start = run_starts(sizes)), test = test, items = items,
      runtime = runtime("Testing", call)
    )
    about <- assumptions[[test]]
    vctrs::data_frame(
      group = seq_len(size), assumption = about$number, description = about$description,
      trials = sizes, !!!found, note = ifelse(is.na(found$p_value), about$lack, NA_character_)
    )
  }
  named <- items_of_trials(scores, trials, call)
  found <- vctrs::vec_rbind(
    run("trend", trials), run("symbols", named$trials, named$items), run("fit", trials)
  )
  found <- vctrs::vec_slice(found, base::order(found$group))

  no_items <- found$assumption == assumptions$symbols$number & found$trials == 0L
  found$note[no_items] <- "the scores do not hold the items"
  found$note[no_items & found$group %in% trials$group[trials$cued]] <- "not made for cued recall"
  short <- vctrs::vec_slice(found, is.na(found$p_value) & !no_items)
  if (nrow(short)) {
    warn_input(c(
      "Too little data in {name_groups(groups$keys, short$group)} to test
       {.val {unique(short$description)}}, so {.field p_value} is NA.",
      i = "The column {.field note} says why."
    ))
  }
  keys <- vctrs::vec_slice(groups$keys, found$group)
  new_result(found[names(found) != "group"], "storedinfo_assumptions", keys, call)
}

assumptions <- list(
  trend = list(
    number = 4L, description = "no trend over trials",
    lack = "too few trials, or too few scores that differ"
  ),
  symbols = list(
    number = 5L, description = "all items equally likely", lack = "too few items recur over trials"
  ),
  fit = list(
    number = 8L, description = "scores spread as expected",
    lack = "too few trials have errors and the same number of reports"
  )
)

#' The `trials` whose items are known, and those `items` as C++ takes them
#' @inheritParams trial_lists
#' @noRd
items_of_trials <- function(scores, trials, call) {
  trials <- vctrs::vec_slice(trials, !trials$cued)
  read <- function(name, sizes = NULL) trial_lists(scores, name, trials, sizes, call)
  lists <- list(
    studied = read("studied", trials$shown), recalled = read("recalled", trials$reported),
    foils = read("foils"), outside = read(saved_outside_column(scores))
  )
  known <- lists$studied$present & lists$recalled$present
  text <- lapply(lists, `[[`, "values")
  symbols <- vctrs::vec_unique(unlist(lapply(text, vctrs::vec_unique), use.names = FALSE))
  outside <- in_list(lists$recalled$trial, text$recalled, lists$outside$trial, text$outside)
  number <- function(list, wanted = TRUE) {
    wanted <- wanted & known[list$trial]
    list(
      items = vctrs::vec_match(list$values[wanted], symbols) - 1L,
      start = run_starts(tabulate(list$trial[wanted], nrow(trials))[known])
    )
  }
  items <- list(
    studied = number(lists$studied), recalled = number(lists$recalled, !outside),
    foils = number(lists$foils)
  )
  list(trials = vctrs::vec_slice(trials, known), items = items)
}

#' @export
declaration.storedinfo_assumptions <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    steps = c(Assumption = "assumption"), estimate = c(Statistic = "statistic"), counts = "trials",
    p_values = "p_value", details = "note", text = c("description", "note"),
    needs = c("assumption", "description", "p_value", "note"),
    title = function(data) "Tests of Judd and Sutherland's assumptions",
    notes = assumption_notes, plot = plot_assumptions
  )
}

#' How often each assumption fails, and why any could not be tested
#' @param data A result of `check_assumptions()`.
#' @noRd
assumption_notes <- function(data) {
  unlist(lapply(unique(data$description), function(description) {
    rows <- which(data$description == description)
    tested <- sum(!is.na(data$p_value[rows]))
    failed <- sum(data$p_value[rows] < 0.05, na.rm = TRUE)
    among <- function(count, all) {
      if (length(rows) > 1L) paste(" in", format_count(count), "of", format_count(all), "groups")
    }
    by_chance <- if (tested >= 20L) paste(", where chance gives about", format_count(tested / 20))
    untested <- length(rows) - tested
    reasons <- paste(unique(stats::na.omit(data$note[rows])), collapse = "; ")
    findings <- c(
      if (failed > 0) paste0("fails at p < 0.05", among(failed, tested), by_chance),
      if (untested > 0) paste0("cannot be tested", among(untested, length(rows)), ": ", reasons)
    )
    sprintf("The assumption \"%s\" %s.", description, findings)
  }))
}

#' Each p-value on a row for its group or, with many groups, on a row for its assumption
#' @inheritParams default_plot
#' @noRd
plot_assumptions <- function(result, ..., call) {
  check_plot_options(..., call = call)
  data <- result_data(result, c("description", "p_value"), call)
  groups <- nlevels(data$.panel)
  by_group <- groups > 1L && groups <= 2L * most_panels
  data$.test <- factor(data$description, unique(data$description))
  rows <- if (by_group) data$.panel else data$.test
  data$.row <- factor(rows, rev(levels(rows)))
  tested <- vctrs::vec_slice(data, !is.na(data$p_value))
  tested$.fails <- tested$p_value < 0.05
  untested <- vctrs::vec_unique(data[c(".row", ".test")])
  untested <- vctrs::vec_slice(untested, !vctrs::vec_in(untested, tested[c(".row", ".test")]))
  scatter <- if (by_group || groups == 1L) 0 else 0.25
  grey <- palette_safe[["grey"]]
  ggplot2::ggplot(data, ggplot2::aes(y = .data$.row)) +
    ggplot2::geom_blank(ggplot2::aes(x = 1)) +
    ggplot2::geom_vline(xintercept = 0.05, linetype = "dashed", colour = grey) +
    ggplot2::geom_point(
      ggplot2::aes(pmax(.data$p_value, 1e-3), colour = .data$.fails), tested,
      position = ggplot2::position_jitter(0, scatter, seed = 1), size = 2, alpha = 1 - scatter,
      show.legend = FALSE
    ) +
    ggplot2::geom_text(
      ggplot2::aes(x = 1, label = "no test"), untested,
      hjust = 1, size = 2.8, colour = grey
    ) +
    ggplot2::scale_colour_manual(
      values = c("FALSE" = palette_safe[["blue"]], "TRUE" = palette_safe[["vermilion"]]),
      limits = c("FALSE", "TRUE")
    ) +
    ggplot2::scale_x_log10(
      limits = c(1e-3, 1), breaks = c(1e-3, 0.01, 0.05, 1), labels = c("0.001", "0.01", "0.05", "1")
    ) +
    list(if (by_group) {
      ggplot2::facet_wrap(".test", nrow = 1L, labeller = ggplot2::label_wrap_gen(18))
    }) +
    ggplot2::labs(x = "p-value (smaller ones are drawn at 0.001)", y = NULL) +
    theme_storedinfo() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1, "lines"))
}
