#' Distribution of the number correct
#'
#' Gives the probability of each score on one trial. With no `mean` or `alpha` it is the
#' distribution for a person who guesses, which tells you how high a score can be by luck. With a
#' `mean` it is the spread of scores that Judd and Sutherland's model expects of one person with
#' that mean. This is their Figure 1, and is known as Fisher's noncentral hypergeometric
#' distribution.
#'
#' Use it to simulate a study, or to compare with the scores that you saw. Do not expect it to fit
#' scores pooled over people, or over trials that differ in difficulty: those spread more widely.
#' [check_assumptions()] tests the fit. The limits of [set_information()] hold here too.
#'
#' @inheritParams set_information
#' @param alpha,mean Numeric vector: the log odds ratio or the mean score. It is recycled with
#'   `reported`, `shown` and `pool`, and each row gives a distribution. Give at most one. With
#'   neither, reports are random.
#' @param at Numeric vector: the scores at which to evaluate every distribution, whole or not.
#'   Values between whole scores only draw the paper's smooth line, and are not probabilities.
#'   Outside the possible range the result is 0. The default is every possible score or, if there
#'   are more than a million, those that are not negligible.
#' @return A data frame with a row for each distribution and score: `reported`, `shown`, `pool`,
#'   `alpha`, `mean`, `correct` and `probability`. `plot()` marks whole scores and joins all.
#' @family sets
#' @examples
#' correct_distribution(reported = 15, shown = 15, pool = 90, mean = 9, at = 7:11)
#'
#' # Chance, and the paper's Figure 1.
#' plot(correct_distribution(15, 15, 90, alpha = c(0, 2.7535), at = 0:150 / 10))
#' @export
correct_distribution <- function(reported, shown, pool, ..., alpha = NULL, mean = NULL, at = NULL) {
  check_dots()
  call <- current_env()
  given <- one_parameter(list(alpha = alpha, mean = mean), call)
  if (length(given) == 0L) given <- list(alpha = 0)
  rows <- recycle_numbers(c(design_arguments(reported, shown, pool, call), given), call)
  rows <- check_scores(rows, call, score = "mean")
  check_set_rows(as.double(nrow(rows)) * length(at), call)
  names(rows)[names(rows) == "mean"] <- "correct"
  found <- curve_points(rows, call)
  known <- !is.na(found$nats)
  # Where only one score is possible, alpha is undefined and any will do.
  rows$alpha <- replace(found$alpha, is.na(found$alpha), 0)

  if (is.null(at)) {
    span <- default_scores(rows, known, call)
    rows$size <- span$size
    correct <- rep(span$first, span$size) + sequence(span$size) - 1
  } else {
    at <- as_numbers(at, "at", call)
    rows$size <- rep(as.double(length(at)), nrow(rows))
    correct <- rep(at, nrow(rows))
  }
  rows$offset <- cumsum(rows$size) - rows$size
  probability <- cpp_score_probabilities(
    distributions = vctrs::vec_slice(rows, known), scores = correct, runtime = runtime(NULL, call)
  )
  labels <- c(rows[design_names], list(alpha = found$alpha, mean = found$correct))
  new_result(
    c(lapply(labels, rep, rows$size), list(correct = correct, probability = probability)),
    "storedinfo_distribution"
  )
}

# A longer range lists only its likely scores, since the rest would be rows of zeros.
most_scores_listed <- 1e6

#' The `first` score to list for each distribution, and the `size` of its list
#' @param rows Data frame with the design and `alpha`.
#' @param known Logical vector: which rows have no missing input?
#' @param call Environment of the user's call.
#' @noRd
default_scores <- function(rows, known, call) {
  ends <- score_range(rows)
  first <- ends$lowest
  size <- ends$highest - ends$lowest + 1
  wide <- which(size > most_scores_listed)
  size[c(wide, which(is.na(size)))] <- 1
  for (row in wide[known[wide]]) {
    likely <- cpp_likely_scores(
      distributions = vctrs::vec_slice(rows, row), runtime = runtime(NULL, call)
    )
    first[[row]] <- likely$first
    size[[row]] <- likely$size
    check_set_rows(sum(size), call)
  }
  check_set_rows(sum(size), call)
  list(first = first, size = size)
}

#' @export
declaration.storedinfo_distribution <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    labels = c(design_names, "mean"), steps = c("Correct reports" = "correct"),
    estimate = c(Probability = "probability"), values = "alpha",
    needs = c("correct", "probability"),
    title = function(data) "Distribution of the number correct", plot = plot_distributions
  )
}

#' @inheritParams default_plot
#' @noRd
plot_distributions <- function(result, ..., call) {
  check_plot_options(..., call = call)
  data <- design_data(result, c(count_names, "mean", "probability"), "probability", call)
  data$.line <- line_labels(data[c(design_names, "mean")])
  # A long range is mostly empty, and would squeeze the distribution into a spike.
  if (diff(range(data$correct)) > 50) {
    data <- vctrs::vec_slice(data, data$probability >= 1e-6 * max(data$probability))
  }
  whole <- vctrs::vec_slice(data, abs(data$correct - round(data$correct)) < count_slack)
  curves <- vctrs::vec_unique_count(data[c(".panel", ".line")])
  line_plot(data, "probability", "Correct reports", "Probability") + list(
    if (nrow(data) > curves) ggplot2::geom_line(alpha = 0.6),
    if (nrow(whole) <= 100 * curves) ggplot2::geom_point(data = whole, size = 1.3)
  )
}
