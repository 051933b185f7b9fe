#' Stored information without bins
#'
#' The same quantity as [stored_information()], estimated from the distances between neighbouring
#' pairs of values (Kraskov, Stögbauer and Grassberger, 2004). Bins lose whatever varies inside
#' them. This estimate adapts its resolution to the data, so it suits smooth, continuous values, and
#' is useful from a few hundred of them. It is noisier than the binned one and has no interval. Use
#' [stored_information()] for symbols.
#'
#' Values are ranked within each session, and all of a group's pairs then form one cloud. So heavy
#' tails and differences between sessions do no harm. Ties, such as clock ticks, are broken in an
#' order that carries no information. The same data always give the same result, and [set.seed()]
#' plays no part.
#'
#' The estimate can be negative. On noise its spread is about \eqn{1 / \sqrt{n}}{1 / sqrt(n)} bit.
#' More neighbours make it less noisy and more biased. Time grows as \eqn{n \log n}{n log n}, up to
#' a limit of 2e7 values a group. Under a `future` plan, groups go to its workers: see
#' [storedinfo-package].
#'
#' @inheritParams stored_information
#' @param x A vector of measurements, or a data frame: see [stored_information()].
#' @param given Up to 10 columns (or, for a vector, a vector or list of them) whose value at the
#'   later event is taken as known.
#' @param neighbours Whole number from 1 to 200.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come `lag`, `bits`, `pairs`,
#'   `strata`, `tables`, `clock_bound` and `clock_loss`, as in [stored_information()], and the
#'   settings `neighbours`, `within` and `given`.
#' @seealso `vignette("methods")` for the formula.
#' @references Kraskov, A., Stögbauer, H., and Grassberger, P. (2004). Estimating mutual
#'   information. *Physical Review E*, 69, 066138.
#' @family sequences
#' @examples
#' stored_information_knn(MASS::geyser$waiting, lags = 1:4)
#' @export
stored_information_knn <- function(x, lags = 1, ..., value = NULL, session = NULL, by = NULL,
                                   within = "session", given = NULL, neighbours = 4) {
  call <- environment()
  check_dots(call)
  lags <- check_lags(lags, call = call)
  neighbours <- check_neighbours(neighbours, call)
  within <- check_within(within, call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), enquo(given), call)
  check_neighbour_input(input, 0L, "stored_information", call)
  check_result_size(input, length(lags), call)
  columns <- across_groups(
    input, cpp_stored_information_knn,
    within = within, lags = lags, neighbours = neighbours, label = "Finding neighbours", call = call
  )
  settings <- c(list(neighbours = neighbours), context_settings(within, names(input$given)))
  sequence_result(list(lag = lags), columns, settings, input, "storedinfo_knn", call)
}

most_neighbour_values <- 2e7

# In more dimensions, no point has near neighbours.
most_known_values <- 10L

# The room that a search keeps for them: `kMostNeighbours` in src/estimate/point_tree.h.
most_neighbours <- 200

#' @param neighbours The user's value.
#' @param call Environment of the user's call.
#' @noRd
check_neighbours <- function(neighbours, call) {
  as.integer(check_number(neighbours, 1, most_neighbours, whole = TRUE, call = call))
}

#' Refuse what the neighbour estimate cannot take
#' @param input An input from `new_input()`.
#' @param history Integer: how many of the target's past values are known.
#' @param instead String: the function with bins.
#' @inheritParams check_neighbours
#' @noRd
check_neighbour_input <- function(input, history, instead, call) {
  check_measured(input, "distances", call, instead)
  if (max(input$ends - input$begins) >= most_neighbour_values) {
    stop_input(c(
      "The neighbour estimate takes at most {format_count(most_neighbour_values)} values a group.",
      i = "With so many, {.fn {instead}} can afford fine bins."
    ), call)
  }
  if (history + length(input$given) > most_known_values) {
    stop_input(c(
      "The neighbour estimate takes at most {most_known_values} values as known.",
      x = "The history and the columns of {.arg given} add up to {history + length(input$given)}."
    ), call)
  }
}
