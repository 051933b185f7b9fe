# Saves one result of each class as an earlier release made it, from made-up data. The tests check
# that these still print, plot and feed the functions that take them. Run from the repository root,
# with release 0.1.0 (commit 5213fe9) or 0.2.0 (commit d78166d) installed in LIBRARY:
#
#   R_LIBS=LIBRARY Rscript data-raw/saved-results.R
library(storedinfo)
release <- if ("within" %in% names(formals(stored_information))) "0.2.0" else "0.1.0"
stopifnot(!"methods_text" %in% getNamespaceExports("storedinfo"))
set.seed(1)

pecks <- expand.grid(peck = 1:400, subject = c("P1", "P2", "P3"), schedule = c("VI", "VR"))
pecks$irt <- exp(as.vector(arima.sim(list(ar = 0.5), nrow(pecks))) / 2)
analyse <- function(analysis, ...) {
  analysis(pecks, ..., value = "irt", by = c("subject", "schedule"))
}

words <- paste0("word", 1:60)
lists <- expand.grid(list = 1:8, subject = c("A", "B", "C"), rate = c("fast", "slow"))
studied <- replicate(nrow(lists), sample(words, 8), simplify = FALSE)
lists$studied <- vapply(studied, toString, "")
lists$recalled <- vapply(studied, function(shown) {
  toString(c(sample(shown, sample(3:7, 1)), sample(setdiff(words, shown), sample(0:2, 1))))
}, "")
recall <- score_recall(
  lists, words, c("subject", "rate", "list"),
  studied = "studied", recalled = "recalled"
)

probes <- expand.grid(probe = 1:20, old = c(TRUE, FALSE), list = 1:4, subject = c("A", "B"))
probes$item <- paste(probes$old, probes$probe)
probes$rating <- pmin(6, pmax(1, round(rnorm(nrow(probes), 2.5 + 2 * probes$old, 1.3))))
recognition <- score_recognition(probes, c("subject", "list"), "old", "rating", criterion = 4)

sessions <- read_medpc("inst/extdata/study/simulated-P1.txt")[1:2, ]
sessions$file <- basename(sessions$file)

results <- list(
  lags = analyse(stored_information, lags = 1:3),
  history = analyse(history_information, depths = 1:2),
  iterated = analyse(iterated_information, lags = 1:3),
  knn = analyse(stored_information_knn, lags = 1:2),
  sweep = analyse(bin_sweep, sizes = 2:4),
  test = analyse(stored_information_test, lags = 1:2, null = "drift", surrogates = 99),
  transitions = transition_matrix(pecks$irt, bins = 4),
  symbol_transitions = transition_matrix(ifelse(pecks$irt > 1, "long", "short")),
  lstor2 = lstor2(pecks$irt, 0, 5, 10, 1:3),
  bins = bins_linear(5, c(0, 5)),
  recall = recall,
  recognition = recognition,
  series = series_information(recall, by = c("subject", "rate")),
  stopping = stopping_curve(recall, by = "rate"),
  assumptions = check_assumptions(recall, by = "subject"),
  set = set_information(9, 13, 15, c(30, 90)),
  curve = information_curve(15, 15, 90),
  distribution = correct_distribution(15, 15, 90, mean = 9),
  sessions = sessions,
  events = medpc_events(sessions, "C", unit = 0.01, packing = "time.code")
)

if (release == "0.2.0") {
  # The sessions differ in level, and are short under one schedule.
  pecks$day <- (pecks$peck - 1) %/% ifelse(pecks$schedule == "VI", 20, 200)
  pecks$irt <- pecks$irt * exp(pecks$day %% 2)
  pecks$force <- c(0, head(pecks$irt, -1)) + rnorm(nrow(pecks))
  daily <- analyse(stored_information, bins = 3, session = "day")
  flow <- function(analysis, ...) analysis(pecks[1:400, ], from = "irt", to = "force", ...)
  log <- data.frame(time = cumsum(rexp(600)), event = sample(c("press", "food"), 600, TRUE))
  results <- c(results, list(
    daily = daily,
    comparison = compare_information(results$lags, "schedule", "subject"),
    bounded_comparison = compare_information(daily, "schedule", "subject"),
    cross = flow(cross_information),
    transfer = flow(transfer_entropy, surrogates = 99),
    transfer_knn = flow(transfer_entropy_knn),
    event_transfer = event_transfer(log, "time", "event"),
    responses = response_table(log, "time", "event", "press", debounce = 0.1),
    debounced = interevent_times(c(0, 1, 1.01, 3, 4, 6), debounce = 0.1),
    order = order_information(recall, by = c("subject", "rate"))
  ))
}

saveRDS(results, sprintf("tests/testthat/fixtures/results-%s.rds", release), compress = "xz")
