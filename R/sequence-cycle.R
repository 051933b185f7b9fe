#' Simulate a noisy cycle
#'
#' The synthetic series of Pevey, McDowell and Kessel (1992): `means` repeated in order, plus
#' Gaussian noise. A clean cycle of \eqn{m} distinct means stores \eqn{\log_2 m}{log2(m)} bits at
#' every lag, and a single mean stores none.
#'
#' @param n Whole number from 1 to 1e8: how many values.
#' @param means Numeric vector: one turn of the cycle.
#' @param sd The noise's standard deviation: one number, or one for each mean.
#' @return A numeric vector of length `n`. It follows [set.seed()].
#' @family sequences
#' @examples
#' set.seed(1)
#' stored_information(simulate_cycle(5000, c(0.95, 1.05), 0.006), bins = 20)
#' @export
simulate_cycle <- function(n, means, sd) {
  n <- check_number(n, 1, most_simulated_values, whole = TRUE)
  means <- check_numbers(means)
  sd <- check_numbers(sd, min = 0)
  if (length(sd) != 1L && length(sd) != length(means)) {
    stop_input("{.arg sd} must hold one number, or one for each mean, not {length(sd)}.")
  }
  # rnorm() cannot be interrupted, and R looks up only every thousand or so turns of a loop. So it
  # draws a few thousand values at a time, in whole cycles.
  step <- length(means) * ceiling(4000 / length(means))
  values <- numeric(n)
  for (first in seq.int(1, n, by = step)) {
    last <- min(first + step - 1, n)
    values[first:last] <- stats::rnorm(last - first + 1, means, sd)
  }
  values
}
