# Bias, coverage, false positives and power of the two-series functions.
source("bench/timing.R")
source("tests/testthat/helper-cross.R")
set.seed(2000)
options(cli.progress_show_after = Inf)
runs <- 1000

ar <- function(n, phi) {
  sqrt(1 - phi^2) * as.vector(stats::filter(rnorm(n + 200), phi, "recursive"))[-(1:200)]
}
follower <- function(x, coupling) {
  as.vector(stats::filter(coupling * c(0, head(x, -1)) + rnorm(length(x)), 0.5, "recursive"))
}
driven_pair <- function(n, memory, coupling) {
  x <- ar(n, memory)
  data.frame(x, y = follower(x, coupling))
}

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

symbols <- function(n) {
  x <- sample(4, n, TRUE)
  data.frame(
    x = factor(x), y = factor(ifelse(runif(n) < 0.3, c(1, head(x, -1)), sample(4, n, TRUE)))
  )
}
estimated <- list(
  "independent AR(0.5)" = function(n) driven_pair(n, 0.5, 0),
  "coupling 0.25 from AR(0.5)" = function(n) driven_pair(n, 0.5, 0.25),
  "coupling 0.5 from AR(0.9)" = function(n) driven_pair(n, 0.9, 0.5),
  "coupling 1 from noise" = function(n) driven_pair(n, 0, 1),
  "4 symbols, 30% copied" = symbols
)
for (name in c("transfer_entropy", "cross_information")) {
  analyse <- get(name)
  rows <- lapply(estimated, function(draw) {
    long <- analyse(draw(4e6), from = x, to = y, lags = 1)
    truth <- if (long$lower > 0) long$bits else 0
    result <- each_run(function() draw(5000), runs, analyse, lags = 1)
    data.frame(
      truth, bias = mean(result$bits) - truth, "se / spread" = mean(result$se) / sd(result$bits),
      "coverage, %" = 100 * mean(result$lower <= truth & truth <= result$upper), check.names = FALSE
    )
  })
  report(paste0(name, "(), n = 5,000"), cbind(series = names(rows), do.call(rbind, rows)))
}

bouts <- function(n) rexp(n) * ifelse(cumsum(runif(n) < 0.02) %% 2 == 0, 0.2, 2)
tested <- list(
  "two independent AR(0.95)" = function(n) data.frame(x = ar(n, 0.95), y = ar(n, 0.95)),
  "two independent series of bouts" = function(n) data.frame(x = bouts(n), y = bouts(n)),
  "a shared trend of 4 sd" = function(n) data.frame(x = rnorm(n), y = rnorm(n)) + 4 * (1:n) / n,
  "a common binary driver, given" = function(n) {
    z <- cumsum(runif(n) < 0.2) %% 2
    data.frame(x = rnorm(n) + 2 * z, y = rnorm(n) + 2 * z, z)
  },
  "a common continuous driver, given" = function(n) {
    z <- ar(n, 0.8)
    data.frame(x = rnorm(n) + 2 * z, y = rnorm(n) + 2 * z, z)
  },
  "y drives x" = function(n) stats::setNames(driven_pair(n, 0.9, 0.5), c("y", "x")),
  "both slow threefold in each session of 100" = function(n) {
    slowing <- function() rgamma(n, 3) * seq(1, 3, length.out = 100)
    data.frame(x = slowing(), y = slowing(), session = rep(seq_len(n / 100), each = 100))
  },
  "a real flow: coupling 0.25 from AR(0.5)" = function(n) driven_pair(n, 0.5, 0.25)
)
rejected <- function(result) 100 * mean(result$p_value <= 0.05)
report("Runs with p at most 0.05, in percent", data.frame(
  series = names(tested),
  "transfer_entropy(), n = 3,000" = vapply(tested, function(draw) {
    rejected(each_run(function() draw(3000), runs, transfer_entropy, surrogates = 99))
  }, 0),
  "transfer_entropy_knn(), n = 1,000" = vapply(tested, function(draw) {
    rejected(each_run(function() draw(1000), runs / 10, transfer_entropy_knn, surrogates = 19))
  }, 0),
  check.names = FALSE
))

gaussian <- each_run(function() driven_pair(1e4, 0, 1), 100, transfer_entropy_knn)$bits
report("Reference value", data.frame(
  case = "Gaussian pair by neighbours, n = 1e4, in bits", truth = 0.5, mean = mean(gaussian),
  spread = sd(gaussian)
))
