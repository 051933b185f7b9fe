# Stored information within sessions and windows, on coarse clocks, and with measured conditions.
source("bench/timing.R")
source("bench/series.R")
set.seed(2017)
runs <- 1000

#' Bias, coverage and spread of some results
#' @param results Data frame with a row for each run.
#' @param truth Numeric vector: one value, or one for each run.
accuracy <- function(results, truth) {
  data.frame(
    truth = round(mean(truth), 3), bias = round(mean(results$bits - truth), 4),
    "coverage %" = 100 * mean(results$lower <= truth & truth <= results$upper),
    "se / spread" = round(mean(results$se) / sd(results$bits - truth), 2), check.names = FALSE
  )
}

truths <- vapply(c("0" = 0, "0.3" = 0.3, "0.5" = 0.5, "0.8" = 0.8), gaussian_bits, 0)

#' @param sessions,events Numbers: how many sessions, and how long each is.
#' @param phi Number: the lag-1 correlation.
#' @param spread Number: the standard deviation of the sessions' means.
session_row <- function(sessions, events, phi, spread = 1) {
  session <- rep(seq_len(sessions), each = events)
  results <- simulate_runs(runs, function() {
    x <- exp(simulate_ar(length(session), phi) + rnorm(sessions, sd = spread)[session])
    stored_information(x, session = session)
  })
  cbind(
    data.frame(sessions, events, "sd of means" = spread, AR = phi, check.names = FALSE),
    accuracy(results, vapply(2:8, gaussian_bits, 0, phi = phi)[results$bins - 1])
  )
}

report("Within sessions", do.call(rbind, c(
  Map(session_row, 20, rep(c(100, 500, 5000), each = 2), c(0, 0.5)),
  Map(session_row, 4, 500, c(0, 0.5)), Map(session_row, 20, 40, c(0, 0.5)),
  Map(session_row, 200, 15, c(0, 0.5)), list(session_row(20, 40, 0.5, spread = 0))
)))

session <- rep(1:10, each = 1000)
report("Drifting sessions, within = 200", do.call(rbind, lapply(names(truths), function(phi) {
  results <- simulate_runs(runs, function() {
    drift <- rnorm(10, sd = 0.5)[session] + seq(0, 3, length.out = 1000)
    stored_information(simulate_ar(1e4, as.numeric(phi)) + drift, session = session, within = 200)
  })
  cbind(AR = phi, accuracy(results, truths[[phi]])[1:2])
})))

n <- 20000
clocks <- list(
  "normal, 0.35 \u00b1 0.04 s" = list(tick = 0.1, draw = function() rnorm(n, 0.35, 0.04)),
  "normal, 0.14 \u00b1 0.012 s" = list(tick = 0.02, draw = function() rnorm(n, 0.14, 0.012)),
  "exponential, mean 1 s" = list(tick = 1, draw = function() rexp(n)),
  "70% normal, 0.3 \u00b1 0.05 s" = list(tick = 0.1, draw = function() {
    ifelse(runif(n) < 0.7, rnorm(n, 0.3, 0.05), 0.5 + rexp(n, 0.5))
  }),
  "normal, 0.35 \u00b1 0.01 s" = list(tick = 0.1, draw = function() rnorm(n, 0.35, 0.01)),
  "logarithms of the first" = list(tick = 0.1, draw = function() rnorm(n, 0.35, 0.04), map = log),
  "rounded logarithms of the second" = list(
    tick = 0.02, draw = function() rnorm(n, 0.14, 0.012), map = function(x) round(log10(x), 2)
  ),
  "the first, with 1 ms of jitter" = list(
    tick = 0.1, draw = function() rnorm(n, 0.35, 0.04),
    map = function(x) x + diff(runif(n, 0, 0.001))
  ),
  "AR(0.4), 0.35 \u00b1 0.08 s" = list(tick = 0.1, draw = function() {
    pmax(0.35 + 0.08 * simulate_ar(n, 0.4), 0)
  })
)
report("Coarse clocks", do.call(rbind, Map(function(intervals, clock) {
  results <- simulate_runs(runs, function() {
    x <- diff(round(cumsum(clock$draw()) / clock$tick) * clock$tick)
    if (!is.null(clock$map)) x <- clock$map(x)
    cbind(stored_information(x), p = stored_information_test(x, surrogates = 39)$p_value)
  })
  data.frame(
    intervals,
    "tick, s" = clock$tick, bits = mean(results$bits), bound = mean(results$clock_bound),
    "test rejects %" = 100 * mean(results$p <= 0.05),
    "interval holds 0 %" = 100 * mean(results$lower == 0), check.names = FALSE
  )
}, names(clocks), clocks)))

#' @param events,drivers Numbers: the length of the series, and how many measurements drive it.
driven_row <- function(events, drivers) {
  results <- simulate_runs(runs, function() {
    given <- replicate(drivers, simulate_ar(events, 0.95), simplify = FALSE)
    stored_information(3 * Reduce(`+`, given) / sqrt(drivers) + rnorm(events), given = given)
  })
  data.frame(
    events, drivers,
    bits = round(mean(results$bits), 4), bound = round(mean(results$leak_bound), 4),
    "interval holds 0 %" = 100 * mean(results$lower == 0), check.names = FALSE
  )
}
report("Measured conditions", do.call(rbind, Map(driven_row, c(3000, n), rep(1:2, each = 2))))

#' @param events Number: the length of each session.
unrelated_row <- function(events) {
  session <- rep(seq_len(12000 / events), each = events)
  levels <- function() rnorm(max(session))[session]
  results <- simulate_runs(runs, function() {
    x <- simulate_ar(12000, 0.8)
    follower <- c(stats::filter(c(0, x[-12000]) / 2 + rnorm(12000, 0, 0.3), 0.5, "recursive"))
    x <- x + levels()
    data.frame(
      stored_information(x, 25, session = session)[c("bits", "lower")],
      cross_information(x, simulate_ar(12000, 0.8) + levels(), session = session)["lower"],
      transfer_entropy(follower + levels(), x, session = session)["lower"]
    )
  })
  holds <- 100 * colMeans(results[-1] == 0)
  data.frame(
    events,
    bits = round(mean(results$bits), 3), "lag 25, %" = holds[[1]],
    "unrelated series, %" = holds[[2]], "flow from a follower, %" = holds[[3]], check.names = FALSE
  )
}
report("Nothing to find in many sessions", do.call(rbind, lapply(c(60, 120, 400), unrelated_row)))
