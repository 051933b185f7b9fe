# Simulated series shared by the sequence benchmarks.

#' A Gaussian first-order autoregression with variance 1
#' @param n Number of values.
#' @param phi Number: the lag-1 correlation.
simulate_ar <- function(n, phi) {
  noise <- rnorm(n, sd = sqrt(1 - phi^2))
  as.numeric(stats::filter(noise, phi, "recursive", init = rnorm(1)))
}

#' A chain of `states` symbols that steps forward by 0, 1 or 2
#' @param n,states Numbers.
simulate_chain <- function(n, states = 6) {
  steps <- c(sample(states, 1), sample(0:2, n - 1, TRUE, c(0.5, 0.3, 0.2)))
  factor(cumsum(steps) %% states)
}

#' Intervals whose rate drifts fourfold
#' @param z Numeric vector: their logarithms without the drift.
with_drift <- function(z) {
  exp(z) * 4^seq(0, 1, length.out = length(z))
}

#' The information between neighbours of a Gaussian autoregression, in quantile bins, by quadrature
#' @param phi Number: the lag-1 correlation.
#' @param bins Number.
gaussian_bits <- function(phi, bins = 8) {
  earlier <- qnorm(ppoints(20000 * bins))
  below <- pnorm(outer(-phi * earlier, qnorm(0:bins / bins), "+") / sqrt(1 - phi^2))
  joint <- rowsum(below[, -1] - below[, -(bins + 1)], rep(seq_len(bins), each = 20000))
  joint <- joint / sum(joint)
  max(round(sum((joint * log2(joint * bins^2))[joint > 0]), 9), 0)
}

#' The numeric columns of many runs' results, as one data frame
#' @param runs Number.
#' @param run Function that returns a result.
simulate_runs <- function(runs, run) {
  vctrs::vec_rbind(!!!lapply(seq_len(runs), function(i) {
    vctrs::new_data_frame(Filter(is.numeric, as.list(run())))
  }))
}

#' The fastest other R package for lagged information. It has linear bins only.
#' @param x Numeric vector.
#' @param lags,bins Numbers: the longest lag, and the bins.
peer_information <- function(x, lags, bins) {
  nonlinearTseries::mutualInformation(x, lag.max = lags, n.partitions = bins, do.plot = FALSE)
}
