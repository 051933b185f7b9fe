#' The paper's LSTOR2 routine
#'
#' This gives the numbers that the FORTRAN listing in Pevey, McDowell and Kessel (1992) would give.
#' Use it to reproduce published values, and [stored_information()] for new work. `info` reads too
#' high, by 0.06 bit on the paper's pure noise. `siginfo` is no standard error: it ignores that
#' bias, and on a two-cycle it is 20 times the real spread.
#'
#' A value equal to `hilim`, which the listing cannot handle, goes in the last bin. A missing value
#' is in no pair. `vignette("methods")` gives the formulas.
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
  call <- environment()
  check_supplied(iet, call = call)
  range <- c(check_number(lolim, call = call), check_number(hilim, call = call))
  if (range[[1L]] >= range[[2L]]) stop_input("{.arg hilim} must be above {.arg lolim}.", call)
  nbin <- as.integer(check_number(nbin, 2, most_bins, whole = TRUE, call = call))
  lag <- check_lags(lag, "lag", call = call)
  iet <- series_column(as_numbers(iet, "iet", call), "iet", call)
  input <- new_input(list(iet = iet), NULL, call)
  bins <- as_bins(new_bins("linear", nbin, range), input, call)
  columns <- cpp_lstor2(input, bins, lag, runtime("Counting pairs", call))
  empty <- columns$pairs == 0
  columns$info[empty] <- columns$siginfo[empty] <- NA
  columns$pairs <- NULL
  columns$lack <- as.integer(empty)
  sequence_result(list(lag = lag), columns, NULL, input, "storedinfo_lstor2", call)
}
