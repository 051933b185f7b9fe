# Simulated event trains, for the tests and for bench/events.R.

in_sessions <- function(count, draw) {
  vctrs::vec_rbind(!!!lapply(seq_len(count), function(session) cbind(draw(), session)))
}

# The intervals grow threefold.
slowing_times <- function(n) cumsum(rgamma(n, 2, 2) * seq(1, 3, length.out = n))

# Two trains of 10 events a second, with 2% of x copied into y.
copied_trains <- function(delay, jitter = 0) {
  x <- poisson_times(200, 10)
  copied <- x[runif(length(x)) < 0.02]
  trains_log(x = x, y = c(poisson_times(200, 10), copied + rnorm(length(copied), delay, jitter)))
}

# An odour at 5 s multiplies the rate of spikes by 6, from 0.3 to 1.3 s later.
odour_trials <- function() {
  in_sessions(20, function() trains_log(x = 5, y = c(runif(60, 0, 12), runif(25, 5.3, 6.3))))
}
