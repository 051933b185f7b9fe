#' Information against the mean score
#'
#' The curve of Judd and Sutherland's Figure 2: the least information that reports can carry, for
#' each mean number correct. It is 0 at chance, and its slope in nats is `alpha`.
#'
#' @details
#' With \eqn{h(r)} the hypergeometric probability of \eqn{r} correct,
#' \deqn{A^{-1} = \sum_r h(r) e^{\alpha r}, \qquad s = A \sum_r r h(r) e^{\alpha r}, \qquad
#'   I = \ln A + \alpha s.}{1 / A = sum h(r) exp(alpha r),  s = A sum r h(r) exp(alpha r),
#'   I = ln A + alpha s.}
#' The mean \eqn{s} is taken as known, so nothing is corrected. For observed scores use
#' [set_information()], whose limits hold here too.
#'
#' @inheritParams set_information
#' @param alpha,correct Numeric vector: the points to compute, as log odds ratios or as mean scores,
#'   recycled with `reported`, `shown` and `pool`. Give at most one. With neither, each distinct
#'   design gets about 200 points that span its range and include chance.
#' @return A data frame with a row for each point: `reported`, `shown`, `pool`, `alpha`, `correct`
#'   (the mean score), and the information in `bits` and in `nats`. `plot()` draws a curve for each
#'   design, with a ring at chance.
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
  if (length(given) == 0L) check_set_rows(200 * nrow(points), call)
  points <- check_scores(points, call)
  if (length(given) == 0L) points <- spanning_points(vctrs::vec_unique(points), call)
  found <- curve_points(points, call)
  columns <- c(points[design_names], found[1:2], list(bits = found$nats / log(2)), found[3L])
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
  found <- on_distinct_rows(points, function(rows) {
    cpp_curve_points(rows, given == "alpha", runtime("Solving", call))
  })
  found[[given]] <- points[[given]]
  found
}

#' Mean scores that span each design's range. They include chance and, if few, every whole score.
#' @param designs Data frame from `check_scores()`.
#' @param call Environment of the user's call.
#' @noRd
spanning_points <- function(designs, call) {
  ends <- score_range(designs)
  steps <- ends$highest - ends$lowest
  pieces <- ifelse(steps > 200, 200, steps * ceiling(200 / pmax(1, steps)))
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
print.storedinfo_curve <- function(x, ...) {
  print_result(x, c("correct", "bits"), "Least information for each mean score", ...)
}

#' @export
draw.storedinfo_curve <- function(x, ...) { # nolint: object_name_linter. An S3 method.
  check_dots()
  needs <- c(design_names, "correct", "bits")
  data <- drawable_rows(plot_data(x, needs, c(needs, "alpha", "nats")), "bits")
  data <- assign_series(data, design_names)
  chance <- vctrs::vec_unique(data[c(".panel", ".series", design_names)])
  chance$correct <- score_range(chance)$chance
  chance$bits <- 0
  points_a_curve <- nrow(data) / nrow(chance)
  ggplot2::ggplot(data, ggplot2::aes(.data$correct, .data$bits, colour = .data$.series)) +
    list(
      if (points_a_curve > 1) ggplot2::geom_line(),
      if (points_a_curve < 50) ggplot2::geom_point()
    ) +
    ggplot2::geom_point(data = chance, shape = 21, fill = "white", size = 2, show.legend = FALSE) +
    series_colours(data$.series) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    facet_groups(data) +
    ggplot2::labs(x = "Mean correct reports", y = "Information (bits a trial)") +
    theme_storedinfo()
}
