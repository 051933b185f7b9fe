#' Stored information without bins
#'
#' Bins need large data sets. The nearest-neighbour estimate of Kraskov, Stögbauer and Grassberger
#' (2004) adapts its resolution to the data, and is useful from a few hundred values. Around each of
#' the \eqn{n} pairs it draws the square that reaches its \eqn{k}th nearest neighbour, and counts
#' the other pairs, \eqn{n_x} and \eqn{n_y}, in the two strips through that square. With \eqn{\psi}
#' the digamma function,
#' \deqn{I \ln 2 = \psi(k) + \psi(n) - \langle \psi(n_x + 1) + \psi(n_y + 1) \rangle.}{
#'   I ln 2 = psi(k) + psi(n) - mean(psi(n_x + 1) + psi(n_y + 1)).}
#'
#' Values are first replaced by a sorted uniform sample, rank for rank. That keeps the information,
#' and makes heavy tails harmless. Ties, such as clock ticks, are broken in an order that carries no
#' information, so the result estimates that of the ticks. Both steps draw on a stream seeded by
#' the ranks: the same data always give the same result, and [set.seed()] plays no part.
#'
#' The estimate can be negative. On noise its spread is about \eqn{1 / \sqrt{n}}{1 / sqrt(n)} bit.
#' More neighbours trade spread for bias. Time grows as \eqn{n \log n}{n log n}, up to a limit of
#' 2e7 values a group. Under a `future` plan, groups go to its workers: see [storedinfo-package].
#'
#' @inheritParams stored_information
#' @param x A vector of measurements, or a data frame: see [stored_information()].
#' @param neighbours Whole number from 1 to 200: \eqn{k}.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come `lag`, `bits`, `pairs` and
#'   `neighbours`.
#' @references Kraskov, A., Stögbauer, H., and Grassberger, P. (2004). Estimating mutual
#'   information. *Physical Review E*, 69, 066138.
#' @family sequences
#' @examples
#' stored_information_knn(MASS::geyser$waiting, lags = 1:4)
#' @export
stored_information_knn <- function(x, lags = 1, ..., value = NULL, session = NULL, by = NULL,
                                   neighbours = 4) {
  call <- environment()
  check_dots(call)
  lags <- check_lags(lags)
  neighbours <- as.integer(check_number(neighbours, 1, 200, whole = TRUE))
  input <- read_series(x, enquo(value), enquo(session), enquo(by), call = call)
  check_measured(input, "distances", call)
  check_result_size(input, length(lags), call)
  if (max(input$ends - input$begins) >= most_neighbour_values) {
    stop_input(c(
      "The neighbour estimate takes at most {format_count(most_neighbour_values)} values a group.",
      i = "With so many, {.fn stored_information} can afford fine bins."
    ))
  }
  columns <- across_groups(
    input, cpp_stored_information_knn,
    lags = lags, neighbours = neighbours, label = "Finding neighbours", call = call
  )
  settings <- list(neighbours = neighbours)
  sequence_result(list(lag = lags), columns, settings, input, "storedinfo_knn", call)
}

most_neighbour_values <- 2e7
