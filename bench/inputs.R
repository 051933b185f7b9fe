# What unusual inputs cost, what each interface costs, and how time and memory grow.
source("bench/timing.R")
source("bench/series.R")
set.seed(1984)

#' Arguments for inputs of one size, the ordinary one first
#' @param n Number of events.
inputs <- function(n) {
  x <- simulate_ar(n, 0.5)
  list(
    ordinary = list(x = x),
    "heavy tails" = list(x = rcauchy(n)),
    "long runs" = list(x = rep(rexp(n / 250), each = 250)),
    "many ties" = list(x = diff(cumsum(c(0, rgeom(n, 0.3))) / 10)),
    "tight clusters" = list(x = simulate_cycle(n, 1:4, 1e-3)),
    "2 bins" = list(x = x, bins = 2),
    "250 bins" = list(x = x, bins = 250),
    "sessions of 20" = list(x = x, session = rep(seq_len(n / 20), each = 20)),
    "sessions of 5" = list(x = x, session = rep(seq_len(n / 5), each = 5)),
    "30% gaps" = list(x = replace(x, runif(n) < 0.3, NA))
  )
}

# Each takes a series, its number of bins and its sessions.
jobs <- list(
  "stored_information, linear" = function(x, bins = 30, ...) {
    stored_information(x, 1:10, bins_linear(bins), ...)
  },
  stored_information = function(x, bins = 30, ...) stored_information(x, 1:10, bins, ...),
  transition_matrix = function(x, bins = 30, ...) transition_matrix(x, 1, bins, ...),
  iterated_information = function(x, bins = 30, ...) iterated_information(x, 1:10, bins, ...),
  bin_sweep = function(x, bins = 30, ...) bin_sweep(x, c(2, 10, bins), ...),
  history_information = function(x, bins = 6, ...) history_information(x, 1:3, bins, ...),
  local_information = function(x, bins = 30, ...) local_information(x, 1, bins, ...),
  lstor2 = function(x, bins = 30, ...) lstor2(x, -3, 5, bins, 1:10),
  "test, drift" = function(x, bins = 30, ...) {
    stored_information_test(x, 1:3, bins, ..., null = "drift", surrogates = 9, window = 100)
  },
  "test, markov" = function(x, bins = 30, ...) {
    stored_information_test(x, 1:3, bins, ..., null = "markov", surrogates = 9)
  },
  stored_information_knn = function(x, bins, ...) stored_information_knn(x, ...)
)

#' Median seconds of a job on each of some argument lists
#' @param job Function.
#' @param arguments Named list of lists.
time_job <- function(job, arguments) {
  calls <- lapply(arguments, function(each) {
    rlang::quo(suppressWarnings(do.call(job, each))) # Short sessions leave long lags no pairs.
  })
  rlang::inject(median_seconds(!!!calls, seconds = 0.1))
}

for (n in c(1e4, 4e6)) {
  kinds <- inputs(n)
  rows <- lapply(names(jobs), function(name) {
    arguments <- if (name == "stored_information_knn") inputs(min(n, 1e5)) else kinds
    seconds <- time_job(jobs[[name]], arguments)
    data.frame(
      job = name, "ordinary, ms" = 1000 * seconds[[1]], t(seconds[-1] / seconds[[1]]),
      check.names = FALSE
    )
  })
  report(paste("Cost over that of the ordinary input,", n, "events"), do.call(rbind, rows), 2)
}

interface_rows <- lapply(c(1e4, 1e6), function(n) {
  table <- data.frame(
    subject = rep(1:10, each = n / 10), day = rep(1:50, each = n / 50), irt = rlnorm(n)
  )
  do.call(rbind, lapply(setdiff(names(jobs), "lstor2"), function(name) {
    seconds <- time_job(jobs[[name]], list(
      list(table$irt, 5, session = table$day), list(table, 5, value = "irt", session = "day"),
      list(table, 5, value = "irt", session = "day", by = "subject")
    ))
    data.frame(
      job = name, events = n, "vector, ms" = 1000 * seconds[[1]],
      "data frame" = seconds[[2]] / seconds[[1]], "10 groups" = seconds[[3]] / seconds[[1]],
      check.names = FALSE
    )
  }))
})
report("Cost over that of a vector", do.call(rbind, interface_rows), 2)
