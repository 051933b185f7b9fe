# Bias, false positives, power and speed of event_transfer().
source("bench/timing.R")
source("tests/testthat/helper-cross.R")
set.seed(2000)
options(cli.progress_show_after = Inf)
runs <- 1000

#' Analyse many runs as the groups of one table
#' @param draw Function of no arguments that gives a data frame.
#' @param count Number of runs.
#' @param analyse One of the two-series functions.
#' @param ... Its options.
each_run <- function(draw, count, analyse, ...) {
  batches <- lapply(split(seq_len(count), seq_len(count) %% 10), function(some) {
    data <- vctrs::vec_rbind(!!!lapply(some, function(run) cbind(draw(), run)))
    analyse(
      data, ...,
      from = "x", to = "y", by = "run", session = tidyselect::any_of("session"),
      given = if ("z" %in% c(names(data), data[["event"]])) "z"
    )
  })
  do.call(rbind, batches)
}

bouts <- function(n) rexp(n) * ifelse(cumsum(runif(n) < 0.02) %% 2 == 0, 0.2, 2)
rejected <- function(result) 100 * mean(result$p_value <= 0.05)
switching <- function(n) cumsum(bouts(n))
slowing <- function(n) cumsum(rgamma(n, 2, 2) * seq(1, 3, length.out = n))
in_sessions <- function(draw) {
  do.call(rbind, lapply(1:10, function(session) cbind(trains_log(x = draw(), y = draw()), session)))
}
trains <- list(
  "independent bursty trains" = function() {
    trains_log(x = bursty_times(1500), y = bursty_times(1500))
  },
  "independent trains of long bouts" = function() {
    trains_log(x = switching(1500), y = switching(1500))
  },
  "trains that slow down together" = function() trains_log(x = slowing(1500), y = slowing(1500)),
  "the same in 10 sessions of 150" = function() in_sessions(function() slowing(150)),
  "a common driver, given" = function() {
    z <- poisson_times(1500)
    trains_log(x = following_times(z, 0.7, 0.1), y = following_times(z, 0.7, 0.25), z = z)
  },
  "a bursty y drives x" = function() {
    y <- bursty_times(1500)
    trains_log(x = following_times(y, 0.5, 0.02), y = y)
  },
  "a real flow: a tenth of x is copied" = function() {
    x <- poisson_times(1500)
    trains_log(x = x, y = following_times(x, 0.1, 0.02, 0.9))
  }
)
rows <- lapply(trains, function(draw) {
  result <- each_run(draw, runs, event_transfer, time = "time", event = "event", surrogates = 19)
  data.frame(
    "mean bits an event" = mean(result$bits), "p at most 0.05, %" = rejected(result),
    "interval above 0, %" = 100 * mean(result$lower > 0), check.names = FALSE
  )
})
report("event_transfer(), 1,500 events a train", cbind(trains = names(rows), do.call(rbind, rows)))

report("event_transfer(), one pair in one session", do.call(rbind, lapply(10^(4:7), function(n) {
  log <- trains_log(x = bursty_times(n / 2), y = bursty_times(n / 2))
  flow <- function() event_transfer(log, time, event, from = "x", to = "y")
  seconds <- median(replicate(max(1, min(20, 3e6 / n)), system.time(flow())[["elapsed"]]))
  data.frame(
    events = n, seconds, "ns an event" = 1e9 * seconds / n, "extra MB" = extra_megabytes(flow()),
    check.names = FALSE
  )
})))
