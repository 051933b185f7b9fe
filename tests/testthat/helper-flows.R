# Pairs of series with and without a flow from x to y. The benchmarks draw them too.

# An autoregression that starts afresh every `size` values.
restarted <- function(noise, size, weights) {
  c(stats::filter(matrix(noise, size), weights, "recursive"))
}

# Its variance is 1 from the start of each session.
stationary_ar <- function(size, sessions, rho) {
  restarted(stats::rnorm(size * sessions) * c(1, rep(sqrt(1 - rho^2), size - 1)), size, rho)
}

previous <- function(x, size = length(x)) c(rbind(0, matrix(x, size)[-size, , drop = FALSE]))

driven_by <- function(x, by, own = 0.5, size = length(x)) {
  restarted(by * previous(x, size) + stats::rnorm(length(x)), size, own)
}

smooth_series <- function() {
  as.numeric(stats::filter(stats::rnorm(1120), stats::dnorm(-60:60, 0, 20)))[61:1060]
}

copied_in_sessions <- function(size, sessions) {
  x <- stats::rnorm(size * sessions)
  data.frame(x, y = previous(x) + stats::rnorm(length(x)), session = rep(1:sessions, each = size))
}

in_twenty_trials <- function(x, y, ...) data.frame(x, y, ..., session = rep(1:20, each = 100))
trial_levels <- function() rep(stats::rnorm(20), each = 100)

no_flows <- list(
  "two AR(0.95)" = function() {
    data.frame(x = stationary_ar(2000, 1, 0.95), y = stationary_ar(2000, 1, 0.95))
  },
  "two series of bouts" = function() {
    bouts <- function() stats::rexp(2000) * ifelse(cumsum(stats::runif(2000) < 0.03) %% 2, 0.2, 4)
    data.frame(x = bouts(), y = bouts())
  },
  "a shared trend" = function() {
    data.frame(x = stats::rnorm(2000), y = stats::rnorm(2000)) + 1:2000 / 500
  },
  "a slowdown in each session" = function() {
    in_twenty_trials(stats::rgamma(2000, 4) * 50:149, stats::rgamma(2000, 4) * 50:149)
  },
  "a shared evoked response" = function() {
    bump <- 2 * exp(-((1:100 - 40) / 8)^2 / 2)
    in_twenty_trials(stats::rnorm(2000) + bump, stats::rnorm(2000) + bump)
  },
  "y drives x" = function() {
    y <- stationary_ar(100, 20, 0.9)
    in_twenty_trials(driven_by(y, 0.6, 0.6, 100) + trial_levels(), y + trial_levels())
  },
  "an oscillating y drives x" = function() {
    y <- restarted(stats::rnorm(2000), 2000, c(1.34, -0.9))
    data.frame(x = previous(y) + stats::rnorm(2000), y)
  },
  "two common drivers, given" = function() {
    z1 <- stationary_ar(100, 20, 0.9)
    z2 <- stationary_ar(100, 20, 0.9)
    x <- c((z1 + z2)[-1], 0) + 0.5 * stats::rnorm(2000)
    in_twenty_trials(x, z1 + z2 + 0.7 * stats::rnorm(2000) + trial_levels(), z1, z2)
  }
)

linear_flow <- function(coupling, size) {
  function() {
    x <- restarted(stats::rnorm(size), size, 0.5)
    data.frame(x, y = driven_by(x, coupling))
  }
}

real_flows <- list(
  "coupling 0.15, n = 500" = linear_flow(0.15, 500),
  "coupling 0.1, n = 2,000" = linear_flow(0.1, 2000),
  "coupling 0.6, n = 100" = linear_flow(0.6, 100),
  "quadratic coupling, n = 500" = function() {
    x <- stats::rnorm(500)
    data.frame(x, y = driven_by(x^2, 0.3))
  }
)

# A row for each of some runs. Each is a call of its own, with its own surrogates.
flow_runs <- function(draw, runs, analyse = transfer_entropy, ...) {
  options <- list(...)
  vctrs::vec_rbind(!!!lapply(seq_len(runs), function(run) {
    data <- draw()
    known <- as.list(data[startsWith(names(data), "z")])
    result <- do.call(analyse, c(
      list(data$x, data$y, session = data$session, given = if (length(known)) known), options
    ))
    vctrs::new_data_frame(Filter(is.numeric, as.list(result)))
  }))
}
