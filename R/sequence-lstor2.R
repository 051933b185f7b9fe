#' The paper's LSTOR2 routine
#'
#' The arithmetic of the FORTRAN listing in Pevey, McDowell and Kessel (1992), for reproducing
#' published values. For new work use [stored_information()]: `info` is biased upwards, and
#' `siginfo` is no standard error. It ignores the bias, and on a two-cycle it is 20 times the real
#' spread.
#'
#' Of the first `length(iet) - lag` values, \eqn{m_i} lie in bin \eqn{i} and \eqn{M} in range. Then
#' \eqn{p = m / M} serves as both margins. With \eqn{N} the table of pairs in range, \eqn{R} its row
#' totals, \eqn{P = N / R} and \eqn{L_{ij} = \ln(P_{ij} / p_j)}{L[i, j] = ln(P[i, j] / p[j])},
#' \deqn{\mathrm{info} = \sum_{i,j} p_i P_{ij} L_{ij} / \ln 2,}{
#'   info = sum p[i] P[i, j] L[i, j] / ln 2,}
#' \deqn{(\mathrm{siginfo} \ln 2)^2 = \sum_{i,j} (p_i L_{ij} + p_i p_j)^2 \frac{N_{ij}}{R_i^2} +
#'   \sum_i \Big(\sum_j P_{ij} L_{ij} - P_{ii}\Big)^2 \frac{m_i}{M^2}.}{
#'   (siginfo ln 2)^2 = sum (p[i] L[i, j] + p[i] p[j])^2 N[i, j] / R[i]^2 +
#'   sum_i (sum_j P[i, j] L[i, j] - P[i, i])^2 m[i] / M^2.}
#'
#' The listing indexes past its array for a value equal to `hilim`; here that value is in the last
#' bin. A missing value joins no pair.
#'
#' @param iet Numeric vector of inter-event times.
#' @param lolim,hilim Numbers: the range of the bins.
#' @param nbin Whole number from 2 to 255: how many bins, all of one width.
#' @param lag Whole numbers from 1.
#' @return A data frame with a row for each lag, with [print()] and
#'   [plot()][plot.storedinfo_result]: `lag`, `info` and `siginfo` in bits, and `nlo` and `nhi`, the
#'   values below and above the range.
#' @family sequences
#' @examples
#' lstor2(MASS::geyser$waiting, 40, 110, 5, lag = 1:2)
#' @export
lstor2 <- function(iet, lolim, hilim, nbin, lag = 1) {
  check_supplied(iet)
  series <- new_series(series_values(as_numbers(iet, "iet"), "iet", current_env()))
  range <- c(check_number(lolim), check_number(hilim))
  if (range[[1L]] >= range[[2L]]) stop_input("{.arg hilim} must be above {.arg lolim}.")
  nbin <- as.integer(check_number(nbin, 2, most_bins, whole = TRUE))
  lag <- check_lags(lag, "lag")
  columns <- cpp_lstor2(series, new_bins("linear", nbin, range), lag, runtime("Counting pairs"))
  empty <- columns$pairs == 0
  columns$info[empty] <- columns$siginfo[empty] <- NA
  columns$pairs <- NULL
  sequence_result(list(lag = lag), columns, NULL, series, "storedinfo_lstor2", "info")
}
