#' Transfer entropy without bins
#'
#' The same quantity as [transfer_entropy()], estimated from the distances between neighbouring
#' points (Kraskov, Stögbauer and Grassberger, 2004; Frenzel and Pompe, 2007). Bins lose whatever
#' varies inside them, so for smooth, continuous values this estimate is higher and nearer the
#' truth. It is also noisier, much slower, and has no interval. Use [transfer_entropy()] for
#' symbols, and for numbers with only a few distinct values.
#'
#' Values are ranked within each session, with ties broken in an order that carries no information.
#' The source and the target lose their linear forecasts from what is known, which leaves the flow
#' as it was and makes it easier to estimate. All of a group's events then form one cloud.
#' Points that are so close in time that both series
#' are still correlated with themselves do not count as neighbours (Theiler's window), and such
#' series lose the mean of three rotations of the source, as in [cross_information()]. The same data
#' always give the same estimate, which can be negative. On noise its spread is about
#' \eqn{1 / \sqrt{n}}{1 / sqrt(n)} bit. More neighbours make it less noisy and more biased.
#'
#' The history is chosen as in [transfer_entropy()]. A long one makes the estimate read low, and
#' takes much longer. A group may hold 2e7 values, and `history` and the columns of `given` may add
#' up to 10.
#'
#' The test is that of [transfer_entropy()]. In place of the whole table, it asks whether points
#' that are neighbours in the target and its past are also close in the source.
#'
#' @inheritParams transfer_entropy
#' @param x,y Two vectors of measurements, for the flow from `x` to `y`. Or `x` is a data frame or
#'   matrix, and `y` is left out.
#' @param history Whole number from 1 to 10: how many of the target's last values are known. `NULL`
#'   chooses it.
#' @param neighbours Whole number from 1 to 200.
#' @return A data frame with a row for each group, ordered pair and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come `from`, `to`, `lag`, `bits`,
#'   `pairs`, `strata`, `tables`, `history` and `aligned`, as in [transfer_entropy()]. Then come
#'   `theiler_window`, in events, the columns of any test, and the settings.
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
transfer_entropy_knn <- function(x, y = NULL, lags = 1, ..., from = NULL, to = NULL, history = NULL,
                                 neighbours = 4, given = NULL, session = NULL, by = NULL,
                                 within = "session", aligned = NULL, surrogates = 0) {
  call <- environment()
  check_dots(call)
  options <- flow_options(lags, history, within, aligned, call)
  options$neighbours <- check_neighbours(neighbours, call)
  input <- read_pairs(x, y, enquo(from), enquo(to), enquo(session), enquo(by), enquo(given), call)
  check_aligned(options$aligned, input, call)
  check_neighbour_input(input, max(options$history, 1L, na.rm = TRUE), "transfer_entropy", call)
  options$longest_chosen <- most_known_values - length(input$given)
  test <- plan_test(surrogates, input, length(options$lags), call)
  columns <- across_flows(input, cpp_neighbour_flows, options, test, call)
  settings <- c(
    list(history_asked = options$history, neighbours = options$neighbours),
    context_settings(options$within, names(input$given)), test_settings(test)
  )
  steps <- flow_steps(input, options$lags)
  sequence_result(steps, columns, settings, input, "storedinfo_transfer_knn", call)
}
