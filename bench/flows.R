# False findings, power and coverage of the functions for two series.
source("bench/timing.R")
source("tests/testthat/helper-flows.R")
set.seed(2000)
options(cli.progress_show_after = Inf)
runs <- 1000

#' The mean estimate, and the percentage of runs whose test rejects at 0.05
#' @param draw A function from `no_flows` or `real_flows`.
#' @param analyse `transfer_entropy()` or `transfer_entropy_knn()`.
#' @param count Number of runs.
tested <- function(draw, analyse, count) {
  result <- flow_runs(draw, count, analyse, surrogates = 39)
  c(bits = round(mean(result$bits), 4), rejects = 100 * mean(result$p_value <= 0.05))
}
cases <- c(no_flows, real_flows)
report("Mean bits, and % rejected", data.frame(
  series = names(cases), t(vapply(cases, tested, numeric(2), transfer_entropy, runs)),
  knn = t(vapply(cases, tested, numeric(2), transfer_entropy_knn, runs / 10))
))

report("One process in sessions of different lengths", do.call(rbind, lapply(
  c(60, 200, 500, 2000), function(size) {
    draw <- function() copied_in_sessions(size, 12000 / size)
    result <- flow_runs(draw, runs / 5)
    data.frame(
      size, bits = mean(result$bits), "se / spread" = mean(result$se) / sd(result$bits),
      knn = mean(flow_runs(draw, runs / 100, transfer_entropy_knn)$bits), check.names = FALSE
    )
  }
)))

smooth <- function() data.frame(x = smooth_series(), y = smooth_series())
crossed <- flow_runs(smooth, runs, cross_information)
report("Independent smooth series of 1,000", data.frame(
  "cross_information()" = mean(crossed$bits),
  "interval holds 0, %" = 100 * mean(crossed$lower == 0),
  "transfer_entropy_knn()" = mean(flow_runs(smooth, runs / 10, transfer_entropy_knn)$bits),
  check.names = FALSE
))
