# Bias, spread and coverage of stored_information() in sessions, and on coarse clocks.
source("bench/timing.R")
source("bench/series.R")
set.seed(1984)
runs <- 1000

#' Estimates from about 4,000 values a run, in sessions whose means have a standard deviation of 0.5
#' @param phi Number: the lag-1 correlation.
#' @param size Number: the values in a session.
#' @param analyse A function like `stored_information()`.
#' @param ... Its options.
in_sessions <- function(phi, size, analyse = stored_information, ...) {
  count <- round(4000 / size)
  session <- rep(seq_len(runs * count), each = size)
  x <- simulate_ar(length(session), phi) + rnorm(runs * count, 0, 0.5)[session]
  analyse(x, ..., session = session, by = (session - 1) %/% count)
}

sizes <- c(12, 20, 40, 66, 100, 500)
cases <- expand.grid(size = sizes, phi = c(0, 0.3, 0.5, -0.4, 0.8))
cells <- do.call(rbind, Map(function(phi, size) {
  result <- in_sessions(phi, size)
  truth <- gaussian_bits(phi)
  c(
    mean = mean(result$bits), spread = sd(result$bits),
    coverage = 100 * mean(result$lower <= truth & truth <= result$upper)
  )
}, cases$phi, cases$size))
for (name in colnames(cells)) {
  wide <- matrix(round(cells[, name], 4), ncol = length(sizes), byrow = TRUE)
  phi <- unique(cases$phi)
  table <- data.frame(AR = phi, truth = round(vapply(phi, gaussian_bits, 0), 3), wide)
  report(paste("The", name, "by session length"), setNames(table, c("AR", "truth", sizes)))
}

report("Traces where there is nothing to find", data.frame(
  case = c(
    "AR(0.8) at lag 25, sessions of 60", "AR(0.8), gain at depth 2, sessions of 25",
    "independent values at depth 3, sessions of 20"
  ),
  bits = round(c(
    mean(in_sessions(0.8, 60, lags = 25)$bits),
    mean(in_sessions(0.8, 25, history_information, depths = 2)$gain),
    mean(in_sessions(0, 20, history_information, depths = 3)$bits)
  ), 4)
))

clocks <- list(
  "normal, 0.35 \u00b1 0.04 s, ticks of 0.1" = list(0.1, function(n) rnorm(n, 0.35, 0.04)),
  "normal, 0.14 \u00b1 0.012 s, ticks of 0.02" = list(0.02, function(n) rnorm(n, 0.14, 0.012)),
  "exponential, mean 1 s, ticks of 1" = list(1, rexp),
  "70% normal, 0.3 \u00b1 0.05 s, ticks of 0.1" = list(0.1, function(n) {
    ifelse(runif(n) < 0.7, rnorm(n, 0.3, 0.05), 0.3 + rexp(n, 0.5))
  }),
  "AR(0.4), 0.35 \u00b1 0.08 s, ticks of 0.1" = list(0.1, function(n) {
    0.35 + 0.08 * simulate_ar(n, 0.4)
  })
)
report("20,000 intervals on a coarse clock", do.call(rbind, Map(function(name, clock) {
  result <- simulate_runs(200, function() {
    x <- diff(round(cumsum(c(0, pmax(clock[[2]](20000), 0))) / clock[[1]])) * clock[[1]]
    cbind(stored_information(x), p = stored_information_test(x, surrogates = 39)$p_value)
  })
  data.frame(
    intervals = name, bits = mean(result$bits), clock_bound = mean(result$clock_bound),
    clock_loss = mean(result$clock_loss), "test rejects, %" = 100 * mean(result$p <= 0.05),
    "interval holds 0, %" = 100 * mean(result$lower == 0), check.names = FALSE
  )
}, names(clocks), clocks)))
