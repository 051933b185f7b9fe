# Bias, false positives, power and speed of event_transfer() and event_response().
source("bench/timing.R")
source("tests/testthat/helper-cross.R")
source("tests/testthat/helper-cross-events.R")
set.seed(2000)
options(cli.progress_show_after = Inf)

#' Analyse many runs, as the groups of a few tables
#' @param draw Function of no arguments that gives a log with the trains x, y and perhaps z.
#' @param count Number of runs: a multiple of 20.
#' @param ... Options of `analyse`.
#' @param analyse `event_transfer` or `event_response`.
each_run <- function(draw, count, ..., analyse = event_transfer) {
  do.call(rbind, lapply(seq_len(count / 20), function(batch) {
    log <- vctrs::vec_rbind(!!!lapply(1:20, function(run) cbind(draw(), run)))
    analyse(
      log, "time", "event", ...,
      from = "x", to = "y", by = "run", session = tidyselect::any_of("session"),
      given = if ("z" %in% log$event) "z"
    )
  }))
}
rejected <- function(result) 100 * mean(result$p_value <= 0.05)

bouts <- function(n) cumsum(rexp(n) * ifelse(cumsum(runif(n) < 0.02) %% 2 == 0, 0.2, 2))
slowing_pair <- function(n) trains_log(x = slowing_times(n), y = slowing_times(n))
no_flow <- list(
  "independent bursty trains" = function() {
    trains_log(x = bursty_times(1500), y = bursty_times(1500))
  },
  "independent trains of long bouts" = function() trains_log(x = bouts(1500), y = bouts(1500)),
  "trains that slow down together" = function() slowing_pair(1500),
  "the same in 10 sessions of 150" = function() in_sessions(10, function() slowing_pair(150)),
  "a common driver, given" = function() {
    z <- poisson_times(1500)
    trains_log(x = following_times(z, 0.7, 0.1), y = following_times(z, 0.7, 0.25), z = z)
  },
  "a bursty y drives x" = function() {
    y <- bursty_times(1500)
    trains_log(x = following_times(y, 0.5, 0.02), y = y)
  },
  "6 of x in each of 5 sessions in which y slows" = function() {
    in_sessions(5, function() {
      y <- slowing_times(300)
      trains_log(x = runif(6, 0, max(y)), y = y)
    })
  }
)
rows <- lapply(no_flow, function(draw) {
  result <- each_run(draw, 1000, surrogates = 19)
  response <- each_run(draw, 100, analyse = event_response)
  data.frame(
    "mean bits an event" = mean(result$bits), "p at most 0.05, %" = rejected(result),
    "interval above 0, %" = 100 * mean(result$lower > 0),
    "response intervals that miss 1, %" = 100 * mean(response$lower > 1 | response$upper < 1),
    check.names = FALSE
  )
})
report("No flow, 1,500 target events", cbind(trains = names(rows), do.call(rbind, rows)))

found <- function(draw, ...) rejected(each_run(draw, 400, surrogates = 199, ...))
power <- c(
  "a tenth of 1,500 events copied" = found(function() {
    x <- poisson_times(1500)
    trains_log(x = x, y = following_times(x, 0.1, 0.02, 0.9))
  }),
  "2% of 2,000 copied at 3 ms" = found(function() copied_trains(0.003)),
  "at 15 ms" = found(function() copied_trains(0.015)),
  "at 15 ms, sought from 10 to 20" = found(function() copied_trains(0.015), delays = c(0.01, 0.02)),
  "the same with a jitter of 1 ms" =
    found(function() copied_trains(0.015, 0.001), delays = c(0.01, 0.02)),
  "an odour in each of 20 trials" = found(odour_trials)
)
report("Real flows", data.frame(trains = names(power), "found, %" = power, check.names = FALSE))

# The target fires 1.25 times a second.
rows <- lapply(c(100, 800, 9600), function(size) {
  nats <- log(2) * replicate(50, {
    log <- in_sessions(9600 / size, function() published_trains(0.8 * size))
    flows <- event_transfer(log, time, event, session = session)
    flows$bits_per_second
  })
  data.frame(
    "target events a session" = size, mean = mean(nats[1, ]), spread = sd(nats[1, ]),
    "in reverse" = mean(nats[2, ]), check.names = FALSE
  )
})
report("The published trains, whose flow is 0.5076 nat a second", do.call(rbind, rows))

report("event_transfer(), one pair in one session", do.call(rbind, lapply(10^(4:7), function(n) {
  log <- trains_log(x = bursty_times(n / 2), y = bursty_times(n / 2))
  flow <- function(surrogates) {
    event_transfer(log, time, event, from = "x", to = "y", surrogates = surrogates)
  }
  timed <- function(surrogates) {
    median(replicate(max(1, min(20, 1e6 / n)), system.time(flow(surrogates))[["elapsed"]]))
  }
  data.frame(
    events = n, seconds = timed(0), "with 999 surrogates" = timed(999),
    "extra MB" = extra_megabytes(flow(0)), check.names = FALSE
  )
})))
