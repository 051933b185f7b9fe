#' Information in a recall or recognition score
#'
#' A person is shown some items from a pool, and reports some in any order. `bits` says how much
#' the report tells about which items were shown. Each bit halves the number of lists that could
#' have been shown, and guessing gives about 0. This is the measure of Judd and Sutherland (1959).
#' It puts scores with different pools, list lengths and numbers of guesses on one scale.
#'
#' Use this function if you have counts or published means. For a table of trials, use
#' [score_recall()] or [score_recognition()]. The measure gives no credit for order, and does not
#' suit lists that repeat an item: for those, see [score_cued()].
#'
#' @details
#' # Reading the result
#' * The same score is worth more in a larger pool, so always report the pool.
#' * An observed score overstates the information a little, and `bits` is corrected for that. Near
#'   chance the corrected value can be slightly negative. Keep such values, so that means are fair.
#' * Scores below chance have bits too, because reliably wrong reports also tell about the list.
#'   Check `below_chance` before you read a high value as good memory.
#' * The interval is exact, and starts at 0 if the score could be chance. For one trial it is wide.
#'
#' # Which correction?
#' Keep `"graded"` unless you are reproducing the paper. `"paper"` always takes off 0.72 bit, which
#' is too much when nearly every report is right, as is usual in free recall. `"graded"` allows for
#' that. At or above chance it leaves a bias of at most 0.23 bit, or 0.4 bit if only three or four
#' scores are possible. For a mean, either correction is divided by `trials`.
#'
#' # Published means
#' Give the mean `correct`, the mean `reported` and the number of `trials` behind them. Both means
#' can be fractional. The result is the least information that those means allow. It is lower than
#' the mean of each person's own bits if people differ, and the interval ignores such differences.
#'
#' # Limits
#' A pool holds up to 1e15 items, and a call up to 1e7 rows. The range of possible scores, times a
#' finite `trials`, can be up to 1e11. `vignette("methods")` has the formulas.
#'
#' @param correct Numeric vector: how many of the reported items had been shown, or the mean of
#'   that.
#' @param reported Numeric vector: how many different items were reported, right or wrong.
#' @param shown Numeric vector: how many items were shown.
#' @param pool Numeric vector: how many items there were to choose from.
#' @param ... Must be empty.
#' @param trials Numeric vector: the number of trials of which `correct` and `reported` are the
#'   means. `Inf` says that the means are known exactly, and need no correction and no interval.
#' @param correction `"graded"` or `"paper"`: how to correct for bias. See [set_information()].
#' @param level Number: the confidence level.
#' @return A data frame with a row for each score. Vectors of length 1 are recycled, `NA` gives
#'   `NA`, and an impossible score is an error. After the inputs come:
#'   * `bits`: the information in one trial, corrected for bias. It is 0 if only one score is
#'     possible, as when nothing is reported.
#'   * `lower`, `upper`: its interval.
#'   * `uncorrected`: the information before correction, which the paper calls \eqn{J}.
#'   * `alpha`: the log of the odds ratio of reporting an item that was shown against one that was
#'     not. It is 0 at chance, infinite at the best possible score, and `NA` if only one is
#'     possible.
#'   * `chance`: the mean score of random reports.
#'   * `below_chance`: is the score so far below that, that its interval excludes chance?
#'   * `correction`, `conf_level`: the options used.
#'
#'   `plot()` shows each score with its interval, on the curve of its design.
#' @references Judd, B. R. and Sutherland, N. S. (1959). The information content of nonsequential
#'   messages. *Information and Control*, 2, 315-332.
#' @family sets
#' @examples
#' # The paper's example: 15 of 90 shown, 13 reported, 9 of them right.
#' set_information(correct = 9, reported = 13, shown = 15, pool = 90)
#'
#' # The same score is worth less when there is less to choose from.
#' plot(set_information(9, 13, 15, pool = c(30, 60, 90)))
#'
#' # A mean over 20 trials.
#' set_information(8.9, 15, 15, 90, trials = 20)
#'
#' # Published totals: 149 correct among 207 reports, from 22 trials.
#' set_information(149 / 22, 207 / 22, 15, 90, trials = 22)
#' @export
set_information <- function(correct, reported, shown, pool, ..., trials = 1,
                            correction = "graded", level = 0.95) {
  check_dots()
  check_supplied(correct)
  call <- current_env()
  designs <- design_arguments(reported, shown, pool, call)
  scores <- recycle_numbers(c(list(correct = correct), designs, list(trials = trials)), call)
  scores <- check_scores(scores, call)
  columns <- c(scores[1:4], information_columns(scores, correction, level, call))
  new_result(columns, "storedinfo_set")
}

#' The three arguments that make a design, as a list
#' @param reported,shown,pool The user's vectors.
#' @param call Environment of the user's call.
#' @noRd
design_arguments <- function(reported, shown, pool, call) {
  check_supplied(reported, call = call)
  check_supplied(shown, call = call)
  check_supplied(pool, call = call)
  list(reported = reported, shown = shown, pool = pool)
}

design_names <- c("reported", "shown", "pool")

#' @export
declaration.storedinfo_set <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    estimate = bits_a_trial, interval = c("lower", "upper"),
    values = c(count_names, "uncorrected", "alpha", "chance"), counts = "trials",
    settings = "correction", text = "correction", needs = information_names,
    details = c("conf_level", "below_chance", if (all(x[["trials"]] %in% 1)) "trials"),
    title = function(data) "Information in unordered reports, in bits a trial",
    notes = information_notes, plot = plot_scores_on_curves
  )
}

#' @inheritParams default_plot
#' @noRd
plot_scores_on_curves <- function(result, ..., call) {
  check_plot_options(..., call = call)
  data <- design_data(result, c(count_names, "bits", "lower", "upper"), "bits", call)
  few <- vctrs::vec_unique_count(data[design_names]) <= length(palette_safe)
  data$.line <- if (few) line_labels(data[design_names]) else factor("")
  curves <- if (few) design_curves(vctrs::vec_unique(data[c(".panel", ".line", design_names)]))
  # Equal scores of different designs are set a little apart, so that their intervals show.
  shift <- as.integer(data$.line) - (nlevels(data$.line) + 1) / 2
  data$correct <- data$correct + shift * max(pmin(data$reported, data$shown)) / 120
  crowded <- nrow(data) > 100L
  line_plot(data, "bits", "Correct reports", names(bits_a_trial)) +
    curves +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      linewidth = if (crowded) 0.25 else 0.5, alpha = if (crowded) 0.3 else 1, na.rm = TRUE
    ) +
    ggplot2::geom_point(size = if (crowded) 0.8 else 1.8)
}

#' A layer with the curve of information against the mean score, for each design
#' @param designs Data frame of distinct designs, with `.panel` and `.line`.
#' @noRd
design_curves <- function(designs) {
  ends <- score_range(designs)
  points <- vctrs::vec_rep_each(designs, 201L)
  points$correct <- as.vector(mapply(seq, ends$lowest, ends$highest, length.out = 201L))
  points$bits <- set_information(
    points$correct, points$reported, points$shown, points$pool,
    trials = Inf
  )$bits
  ggplot2::geom_line(data = points, alpha = 0.5)
}
