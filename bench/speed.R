# The sequence functions beside the fastest other R package, as ratios from one run.
# The pigeons' records belong to others. They are read from ../shared/data, or from the folder that
# STOREDINFO_DATA names; inst/extdata/README.md says where they come from.
source("bench/timing.R")
source("bench/series.R")
set.seed(1959)

#' @param n,lags,bins Numbers: the events, the longest lag, and the peer's bins.
lag_speed <- function(n, lags, bins) {
  x <- simulate_ar(n, 0.5)
  versus(
    paste0(format_events(n), " events, ", if (lags == 1) "lag 1" else paste0("lags 1-", lags)),
    stored_information(x, 1:lags), peer_information(x, lags, bins)
  )
}

study <- data.frame(subject = rep(1:10000, each = 1000), irt = exp(simulate_ar(1e7, 0.5)))
report("stored_information() beside nonlinearTseries", rbind(
  do.call(rbind, Map(
    lag_speed, c(5000, 1e5, 1e5, 1e7, 1e7), c(10, 10, 100, 1, 20), c(20, 30, 30, 30, 30)
  )),
  versus(
    "10,000 groups of 1,000, lags 1-10",
    stored_information(study, 1:10, value = irt, by = subject),
    lapply(split(study$irt, study$subject), peer_information, 10, 8)
  )
))
rm(study)

#' @param n,surrogates,bins Numbers: the events, the shuffles, and the peer's bins.
shuffle_speed <- function(n, surrogates, bins) {
  x <- simulate_ar(n, 0.5)
  versus(
    paste(surrogates, "shuffles of", format_events(n), "events, lags 1-10"),
    stored_information_test(x, 1:10, surrogates = surrogates),
    for (i in seq_len(surrogates)) peer_information(sample(x), 10, bins)
  )
}
report(
  "stored_information_test() beside nonlinearTseries on sample()",
  rbind(shuffle_speed(5000, 999, 20), shuffle_speed(1e5, 99, 30))
)

folder <- Sys.getenv("STOREDINFO_DATA", "../shared/data")
file <- file.path(folder, "operant", "pigeons_vi_li2017.csv.gz")
if (file.exists(file)) {
  pecks <- response_table(
    transform(read.csv(file), time = time_cs / 100), "time", "event", "resp",
    session = "session", by = c("subject", "vi_s")
  )
  whole <- !is.na(pecks$interval)
  labels <- pecks[whole, c("subject", "vi_s", "session")]
  sessions <- split(pecks$interval[whole], labels, drop = TRUE)
  sessions <- sessions[lengths(sessions) > 20] # The peer crashes on the few that are shorter.
  title <- "All the pigeons (%s intervals), lags 1-10, beside nonlinearTseries on each session"
  report(sprintf(title, format_events(sum(whole))), rbind(
    versus(
      "stored_information()",
      stored_information(pecks, 1:10, value = interval, session = session, by = c(subject, vi_s)),
      lapply(sessions, peer_information, 10, 8)
    ),
    # The peer's time is that of one shuffle, times their number.
    versus(
      "stored_information_test(), 999 shuffles",
      stored_information_test(
        pecks, 1:10,
        value = interval, session = session, by = c(subject, vi_s)
      ),
      lapply(sessions, function(x) peer_information(sample(x), 10, 8)),
      repeats = 999
    )
  ))
} else {
  cat("\nThe pigeons' records are not here, so they were not timed.\n")
}

#' Active information storage in base R, in quantile bins
#' @param x Numeric vector.
#' @param depth,bins Integers.
base_history <- function(x, depth, bins) {
  codes <- findInterval(x, quantile(x, seq_len(bins - 1L) / bins))
  last <- length(codes) - depth
  word <- codes[seq_len(last)]
  for (step in seq_len(depth)) word <- word * bins + codes[(step + 1L):(step + last)]
  joint <- matrix(tabulate(word + 1L, bins^(depth + 1L)), bins) / last
  sum((joint * log2(joint / outer(rowSums(joint), colSums(joint))))[joint > 0])
}

x <- simulate_ar(1e5, 0.5)
report("Other analyses of 100,000 events", rbind(
  versus(
    "history_information() of depth 3, beside base R",
    history_information(x, 3, 4), base_history(x, 3L, 4L)
  ),
  versus(
    "stored_information_knn(), beside parmigene",
    stored_information_knn(x), parmigene::knnmi(x[-1], x[-1e5], k = 4)
  )
))
