#' Information against the mean score
#'
#' Gives the bits that go with each mean number correct, for a given pool, list length and number of
#' reports. Use it to plan a study, or to see what a gain of one item is worth. This is the curve of
#' Judd and Sutherland's Figure 2.
#'
#' The curve is 0 at the score that guessing gives. It rises ever more steeply above that, and it
#' also rises below it, because reliably wrong reports tell something about the list. Each value is
#' the least information that reports with that mean can carry.
#'
#' Do not use the curve to score data. It takes the mean as known exactly, so it has no correction
#' for bias and no interval. [set_information()] has both, and its limits hold here too.
#'
#' @inheritParams set_information
#' @param alpha,correct Numeric vector: the points to compute, as log odds ratios or as mean scores,
#'   recycled with `reported`, `shown` and `pool`. Give at most one. With neither, each distinct
#'   design gets about 200 points that span its range and include chance.
#' @return A data frame with a row for each point:
#'   * `reported`, `shown`, `pool`: the design;
#'   * `alpha`: the log odds ratio, as in [set_information()]. It is also the curve's slope, in nats
#'     for each correct report;
#'   * `correct`: the mean score;
#'   * `bits`, `nats`: the information. The paper uses nats, of which one is 1.443 bits.
#'
#'   `plot()` draws a curve for each design, with a ring at chance.
#' @family sets
#' @examples
#' information_curve(reported = 15, shown = 15, pool = 90, correct = c(2.5, 9, 15))
#' plot(information_curve(15, 15, pool = c(30, 60, 90)))
#' @export
information_curve <- function(reported, shown, pool, ..., alpha = NULL, correct = NULL) {
  check_dots()
  call <- current_env()
  given <- one_parameter(list(alpha = alpha, correct = correct), call)
  points <- recycle_numbers(c(design_arguments(reported, shown, pool, call), given), call)
  if (length(given) == 0L) check_set_rows(curve_pieces * nrow(points), call)
  points <- check_scores(points, call)
  if (length(given) == 0L) points <- spanning_points(vctrs::vec_unique(points), call)
  found <- curve_points(points, call)
  found$bits <- found$nats / log(2)
  columns <- c(points[design_names], found[c("alpha", "correct", "bits", "nats")])
  new_result(columns, "storedinfo_curve")
}

#' The one argument of two that was given, as a list, perhaps empty
#' @param choices Named list of two values.
#' @param call Environment of the user's call.
#' @noRd
one_parameter <- function(choices, call) {
  given <- choices[!vapply(choices, is.null, NA)]
  if (length(given) > 1L) stop_input("Give only one of {.arg {names(given)}}.", call)
  given
}

#' `alpha`, `correct` and `nats` at points of the curve
#' @param points Data frame from `check_scores()`, with `alpha` or `correct`.
#' @param call Environment of the user's call.
#' @noRd
curve_points <- function(points, call) {
  given <- intersect(c("alpha", "correct"), names(points))
  solve <- if (given == "alpha") cpp_curve_at_alpha else cpp_curve_at_mean
  found <- on_distinct_rows(points, function(rows) {
    solve(points = rows, runtime = runtime("Solving", call))
  })
  found[[given]] <- points[[given]]
  found
}

# Enough for a curve to look smooth.
curve_pieces <- 200

#' Mean scores that span each design's range. They include chance and, if few, every whole score.
#' @param designs Data frame from `check_scores()`.
#' @param call Environment of the user's call.
#' @noRd
spanning_points <- function(designs, call) {
  ends <- score_range(designs)
  steps <- ends$highest - ends$lowest
  pieces <- ifelse(
    steps > curve_pieces, curve_pieces, steps * ceiling(curve_pieces / pmax(1, steps))
  )
  pieces[is.na(pieces)] <- 0
  check_set_rows(sum(pieces + 2), call)
  row <- rep(seq_along(pieces), pieces + 1)
  correct <- ends$lowest[row] + (sequence(pieces + 1) - 1) * steps[row] / pmax(1, pieces[row])
  points <- vctrs::vec_sort(vctrs::vec_unique(vctrs::data_frame(
    row = c(row, seq_along(pieces)), correct = c(correct, ends$chance)
  )))
  vctrs::vec_cbind(vctrs::vec_slice(designs, points$row), correct = points$correct)
}

#' @export
declaration.storedinfo_curve <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    labels = design_names, steps = c("Mean correct reports" = "correct"), estimate = bits_a_trial,
    values = c("alpha", "nats"), needs = c("correct", "bits"),
    title = function(data) "Least information for each mean score", plot = plot_curves
  )
}

#' @inheritParams default_plot
#' @noRd
plot_curves <- function(result, ..., call) {
  check_plot_options(..., call = call)
  data <- design_data(result, c(count_names, "bits"), "bits", call)
  data$.line <- line_labels(data[design_names])
  chance <- vctrs::vec_unique(data[c(".panel", ".line", design_names)])
  chance$correct <- score_range(chance)$chance
  chance$bits <- 0
  points_a_curve <- nrow(data) / nrow(chance)
  line_plot(data, "bits", "Mean correct reports", names(bits_a_trial)) +
    list(
      if (points_a_curve > 1) ggplot2::geom_line(),
      if (points_a_curve < 50) ggplot2::geom_point()
    ) +
    ggplot2::geom_point(data = chance, shape = 21, fill = "white", size = 2, show.legend = FALSE)
}
