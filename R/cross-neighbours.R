#' Transfer entropy without bins
#'
#' The same quantity as [transfer_entropy()], estimated from the distances between neighbouring
#' points (Kraskov, Stögbauer and Grassberger, 2004; Frenzel and Pompe, 2007). Bins lose whatever
#' varies inside them, so for smooth, continuous values this estimate is higher and nearer the
#' truth. It is also noisier, much slower, and has no interval. Use [transfer_entropy()] for
#' symbols, and for numbers with only a few distinct values.
#'
#' Only the ranks of the values matter, so heavy tails do no harm. Ties, such as clock ticks, are
#' broken in an order that carries no information. The same data always give the same estimate,
#' which can be negative. On noise its spread is about \eqn{1 / \sqrt{n}}{1 / sqrt(n)} bit. More
#' neighbours make it less noisy and more biased, and a longer history makes it read low.
#'
#' A group may hold 2e7 values, and `history` and the columns of `given` may add up to 10. Time
#' grows a little faster than the number of values, and steeply with the history. Each surrogate
#' takes as long as two estimates.
#'
#' @inheritSection transfer_entropy The test
#' @inheritParams transfer_entropy
#' @param x,y Two vectors of measurements, for the flow from `x` to `y`. Or `x` is a data frame or
#'   matrix, and `y` is left out.
#' @param history Whole number from 1 to 10: how many of the target's last values are known.
#' @param neighbours Whole number from 1 to 200.
#' @return A data frame with a row for each group, ordered pair and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come `from`, `to`, `lag`, `bits`,
#'   `pairs` and `tables`, then the columns of any test, and the settings. All are as in
#'   [transfer_entropy()].
#' @references Kraskov, A., Stögbauer, H., and Grassberger, P. (2004). Estimating mutual
#'   information. *Physical Review E*, 69, 066138.
#'
#'   Frenzel, S., and Pompe, B. (2007). Partial mutual information for coupling analysis of
#'   multivariate time series. *Physical Review Letters*, 99, 204101.
#' @family two series
#' @examples
#' # The true flow is half a bit at lag 1, and 0 at lag 2.
#' set.seed(1)
#' x <- rnorm(2000)
#' y <- c(0, x[-2000]) + rnorm(2000)
#' transfer_entropy_knn(x, y, lags = 1:2)
#' @export
transfer_entropy_knn <- function(x, y = NULL, lags = 1, ..., from = NULL, to = NULL, history = 1,
                                 neighbours = 4, given = NULL, session = NULL, by = NULL,
                                 within = "session", surrogates = 0) {
  call <- environment()
  check_dots(call)
  options <- list(
    lags = check_lags(lags, call = call), history = check_history(history, "history", call),
    neighbours = check_neighbours(neighbours, call), within = check_within(within, call)
  )
  input <- read_pairs(x, y, enquo(from), enquo(to), enquo(session), enquo(by), enquo(given), call)
  check_neighbour_input(input, options$history, "transfer_entropy", call)
  test <- plan_test(surrogates, input, length(options$lags), call)
  columns <- across_flows(input, cpp_neighbour_flows, options, test, call)
  settings <- c(
    options[c("history", "neighbours")], context_settings(options$within, names(input$given)),
    test_settings(test)
  )
  steps <- flow_steps(input, options$lags)
  sequence_result(steps, columns, settings, input, "storedinfo_transfer_knn", call)
}
