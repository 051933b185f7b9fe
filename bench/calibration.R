# Bias, spread and coverage of stored_information(), beside the older estimates.
source("bench/timing.R")
source("bench/series.R")
set.seed(1992)
runs <- 2000

quantile_bins <- function(n) bins_quantile(n)
linear_bins <- function(n) bins_linear(n, c(0, 10))
log_normal_ar <- function(n) exp(simulate_ar(n, 0.5))
gappy <- function(n) replace(simulate_ar(n, 0.7), runif(n) < 0.1, NA)
ticks <- function(n) diff(cumsum(c(36000, ceiling(8 * log_normal_ar(n)))) / 10)
cycle <- function(n) simulate_cycle(n, c(0.95, 1.05), 0.025 / 4)

cases <- list(
  "independent, quantile" = list(draw = rnorm, bins = quantile_bins, truth = 0),
  "independent log-normal, linear" = list(draw = rlnorm, bins = linear_bins, truth = 0),
  "log-normal AR(0.5), linear" = list(draw = log_normal_ar, bins = linear_bins),
  "AR(0.9), quantile" = list(draw = function(n) simulate_ar(n, 0.9), bins = quantile_bins),
  "two-cycle, quantile" = list(draw = cycle, bins = quantile_bins),
  "two-cycle, linear" = list(draw = cycle, bins = function(n) bins_linear(n, c(0.9, 1.1))),
  "AR(0.7), sessions of 100, 10% gaps" = list(draw = gappy, bins = quantile_bins, session = 100),
  "log-normal AR(0.5), 0.1 s ticks" = list(draw = ticks, bins = quantile_bins),
  "chain of 6 symbols" = list(draw = simulate_chain, bins = function(n) NULL)
)

#' Plain-R plug-in information, for the truth
#' @param x A long series.
#' @param bins A bins object with its `n`, or `NULL` for symbols.
true_bits <- function(x, bins) {
  if (!is.null(bins)) {
    x <- round(x, 9)
    edges <- if (bins$kind == "quantile") {
      c(-Inf, unique(quantile(x, seq_len(bins$n - 1) / bins$n, na.rm = TRUE)), Inf)
    } else {
      seq(bins$breaks[1], bins$breaks[2], length.out = bins$n + 1)
    }
    x <- .bincode(x, edges, right = FALSE)
  }
  codes <- as.integer(x)
  joint <- matrix(tabulate(codes[-1] + 32L * (codes[-length(codes)] - 1L), 1024), 32)
  joint <- joint / sum(joint)
  sum((joint * log2(joint / outer(rowSums(joint), colSums(joint))))[joint > 0])
}

#' The Miller-Madow estimate and LSTOR2's, for one run
#' @param x A series.
#' @param bins,session As in `stored_information()`.
older_estimates <- function(x, bins, session) {
  cells <- transition_matrix(x, bins = bins, session = session)
  cells <- cells[cells$count > 0, ]
  free <- nrow(cells) - length(unique(cells$from)) - length(unique(cells$to)) + 1
  plugin <- weighted.mean(log2(cells$probability / cells$minimum), cells$count)
  # LSTOR2 has only linear bins and no sessions, so it gets the bin numbers, with gaps between.
  codes <- if (is.factor(x)) as.integer(x) else findInterval(x + 1e-9, sort(unique(cells$to_lower)))
  if (!is.factor(x)) codes[codes == 0 | x > max(cells$to_upper) + 1e-9] <- NA
  codes <- unlist(lapply(split(codes, if (is.null(session)) 1 else session), c, NA))
  listing <- lstor2(codes, 0.5, 30.5, 30)
  miller <- plugin - free / (2 * cells$pairs[1] * log(2))
  c(miller = miller, info = listing$info, sig = listing$siginfo)
}

#' One row of the table
#' @param case An element of `cases`.
#' @param n Number of values in a run.
#' @param size Number of bins, or `NULL` for the default.
calibrate <- function(case, n, size) {
  session <- if (!is.null(case$session)) (seq_len(n) - 1) %/% case$session
  bins <- case$bins(size)
  results <- as.data.frame(t(replicate(runs, {
    x <- case$draw(n)
    ours <- stored_information(x, bins = bins, session = session)
    ours <- unlist(ours[c("bits", "se", "lower", "upper", "plugin")])
    c(ours, older_estimates(x, bins, session))
  })))
  truth <- if (is.null(case$truth)) true_bits(case$draw(1e7), case$bins(max(size, 8))) else 0
  bias <- function(column) mean(results[[column]] - truth)
  data.frame(
    truth = round(truth, 3), bias = round(bias("bits"), 4),
    "coverage %" = 100 * mean(results$lower <= truth & truth <= results$upper),
    "se / spread" = round(mean(results$se) / sd(results$bits - truth), 2),
    "plug-in bias" = round(bias("plugin"), 3), "Miller-Madow bias" = round(bias("miller"), 3),
    "LSTOR2 bias" = round(bias("info"), 3),
    "LSTOR2 coverage %" = 100 * mean(abs(results$info - truth) <= 1.96 * results$sig),
    check.names = FALSE
  )
}

table_for <- function(n, size) {
  cbind(series = names(cases), do.call(rbind, lapply(cases, calibrate, n, size)))
}
report("5,000 values, 20 bins", table_for(5000, 20))
report("500 values, default bins", table_for(500, NULL))
