# Whole calls beside the fastest peers, as ratios from one run.
source("bench/timing.R")
source("bench/series.R")
set.seed(1959)

on_threads <- function(threads, expr) {
  options(storedinfo.threads = threads)
  expr
}

#' @param n,lags,bins Numbers: the events, the longest lag, and the peer's and linear bins.
lag_speed <- function(n, lags, bins) {
  x <- simulate_ar(n, 0.5)
  seconds <- median_seconds(
    peer = peer_information(x, lags, bins),
    linear2 = on_threads(2, stored_information(x, 1:lags, bins_linear(bins))),
    linear1 = on_threads(1, stored_information(x, 1:lags, bins_linear(bins))),
    default2 = on_threads(2, stored_information(x, 1:lags)),
    default1 = on_threads(1, stored_information(x, 1:lags))
  )
  ratios <- seconds[["peer"]] / seconds[-1]
  names(ratios) <- c("linear, 2 threads", "linear, 1", "default, 2 threads", "default, 1")
  data.frame(events = n, lags, "peer, ms" = 1000 * seconds[[1]], t(ratios), check.names = FALSE)
}

report("stored_information(): times as fast as nonlinearTseries", do.call(rbind, Map(
  lag_speed, c(5000, 1e5, 1e5, 1e7, 1e7), c(10, 10, 100, 1, 20), c(20, 30, 30, 30, 30)
)))

#' @param job,against Strings for the table.
#' @param ours,theirs Expressions.
versus <- function(job, against, ours, theirs) {
  seconds <- median_seconds({{ theirs }}, on_threads(2, {{ ours }}), on_threads(1, {{ ours }}))
  data.frame(
    job = job, peer = against, "peer, ms" = 1000 * seconds[[1]],
    "2 threads" = seconds[[1]] / seconds[[2]], "1 thread" = seconds[[1]] / seconds[[3]],
    check.names = FALSE
  )
}

#' Active information storage in base R, on values that are already bin numbers from 0
#' @param codes Integer vector.
#' @param depth,bins Integers.
base_history <- function(codes, depth, bins) {
  last <- length(codes) - depth
  word <- codes[seq_len(last)]
  for (step in seq_len(depth)) word <- word * bins + codes[(step + 1L):(step + last)]
  joint <- matrix(tabulate(word + 1L, bins^(depth + 1L)), bins) / last
  sum((joint * log2(joint / outer(rowSums(joint), colSums(joint))))[joint > 0])
}

small <- simulate_ar(5000, 0.5)
large <- simulate_ar(1e5, 0.5)
codes <- findInterval(large, quantile(large, 1:3 / 4))
study <- data.frame(subject = rep(1:10000, each = 1000), irt = exp(simulate_ar(1e7, 0.5)))
report("Other jobs: times as fast as the peer", rbind(
  versus(
    "999 shuffles, 5,000 events, lags 1-10", "nonlinearTseries on sample()",
    stored_information_test(small, 1:10), for (i in 1:999) peer_information(sample(small), 10, 20)
  ),
  versus(
    "99 shuffles, 1e5 events, lags 1-10", "the same",
    stored_information_test(large, 1:10, surrogates = 99),
    for (i in 1:99) peer_information(sample(large), 10, 30)
  ),
  versus(
    "History of 3, 1e5 events, 4 bins", "base R",
    history_information(codes, 3, bins_linear(4)), base_history(codes, 3L, 4L)
  ),
  versus(
    "The same, finding quantile bins", "base R",
    history_information(large, 3, 4),
    base_history(findInterval(large, quantile(large, 1:3 / 4)), 3L, 4L)
  ),
  versus(
    "Neighbours, 1e5 events", "parmigene",
    stored_information_knn(large), parmigene::knnmi(large[-1], large[-1e5], k = 4)
  ),
  versus(
    "10,000 groups of 1,000, lags 1-10", "nonlinearTseries on split()",
    stored_information(study, 1:10, value = irt, by = subject),
    lapply(split(study$irt, study$subject), peer_information, 10, 8)
  )
))
