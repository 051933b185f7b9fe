# The level and power of the surrogate tests, and the accuracy of histories and neighbours.
source("bench/timing.R")
source("bench/series.R")
set.seed(1949)
runs <- 2000
n <- 5000

#' The percentage of runs that reject at 0.05, at the first lag and over all of them
#' @param data,null Strings.
#' @param draw Function of `n`.
#' @param lags Integer vector.
rejections <- function(data, null, draw, lags) {
  results <- replicate(runs, {
    test <- stored_information_test(draw(n), lags, null = null, surrogates = 199)
    c(test$p_value[1], min(test$p_adjusted)) <= 0.05
  })
  data.frame(
    data, null,
    lags = paste(range(lags), collapse = "-"), "first lag, %" = 100 * mean(results[1, ]),
    "family-wise, %" = 100 * mean(results[2, ]), check.names = FALSE
  )
}

# Each symbol copies the one two back, one time in ten.
second_order <- function(n) {
  x <- sample(6, n, TRUE)
  for (i in setdiff(which(runif(n) < 0.1), 1:2)) x[i] <- x[i - 2]
  factor(x)
}

report(paste("Rejections at 0.05 in", runs, "runs of", n, "values"), rbind(
  rejections("independent", "independent", rlnorm, 1:5),
  rejections("independent, fourfold drift", "drift", function(n) with_drift(rnorm(n)), 1:5),
  rejections("first-order chain", "markov", simulate_chain, 2:6),
  rejections("AR(0.3), fourfold drift", "drift", function(n) with_drift(simulate_ar(n, 0.3)), 1:5),
  rejections("second-order chain", "markov", second_order, 2:6)
))

#' The percentage of 1,000 runs in which a test with its default settings rejects at 0.05
#' @param draw Function that returns a series.
#' @param ... Passed to `stored_information_test()`.
rejected <- function(draw, ...) {
  arguments <- list(..., surrogates = 39)
  p_values <- replicate(1000, do.call(stored_information_test, c(list(draw()), arguments))$p_value)
  100 * mean(p_values <= 0.05)
}

report("The drift null on a threefold slowdown in 20 sessions", do.call(rbind, lapply(
  c(80, 300, 1000), function(events) {
    session <- rep(1:20, each = events)
    slowing <- function(phi, shape = 3, rate = seq(1, 3, length.out = events)) {
      function() {
        sort(rgamma(20 * events, shape))[rank(simulate_ar(20 * events, phi))] * rate
      }
    }
    sudden <- 1 + 2 * (seq_len(events) > events / 2 + 2)
    data.frame(
      events,
      window = stored_information_test(slowing(0)(), session = session, null = "drift")$window,
      "independent, %" = rejected(slowing(0), session = session, null = "drift"),
      "regular, %" = rejected(slowing(0, 100), session = session, null = "drift"),
      "sudden, %" = rejected(slowing(0, 20, sudden), session = session, null = "drift"),
      "AR(0.2), %" = rejected(slowing(0.2), session = session, null = "drift"), check.names = FALSE
    )
  }
)))

report("The Markov null on continuous values, % rejected", do.call(rbind, lapply(
  c(1000, 5000, 20000), function(events) {
    draws <- lapply(c("AR(0.5)" = 0.5, "AR(0.9)" = 0.9, "AR(0.97)" = 0.97), function(phi) {
      function() simulate_ar(events, phi)
    })
    draws[["AR(0.4, 0.15)"]] <- function() as.numeric(arima.sim(list(ar = c(0.4, 0.15)), events))
    data.frame(events, lapply(draws, rejected, null = "markov"), check.names = FALSE)
  }
)))

parity <- function(n) {
  x <- rbinom(n, 1, 0.05)
  for (i in 3:n) x[i] <- (x[i] + x[i - 1] + x[i - 2]) %% 2
  x == 1
}
depths <- rowMeans(replicate(200, history_information(parity(n), 1:2)$bits))
neighbours <- function(draw) mean(replicate(runs, stored_information_knn(draw(1000))$bits))
report("Mean estimates in bits", data.frame(
  series = c(
    "parity with 5% flips, depth 1", "the same, depth 2", "neighbours, AR(0.6), 1,000 values",
    "neighbours, independent ticks, 1,000 values"
  ),
  truth = round(c(0, 1 + 0.05 * log2(0.05) + 0.95 * log2(0.95), -log2(1 - 0.6^2) / 2, 0), 3),
  mean = round(c(
    depths, neighbours(function(n) simulate_ar(n, 0.6)),
    neighbours(function(n) diff(cumsum(c(0, rgeom(n, 0.3) + 1)) / 10))
  ), 3)
))
