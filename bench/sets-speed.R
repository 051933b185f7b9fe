# Speed of the functions for sets. Run from the repository root.
source("bench/timing.R")
source("tests/testthat/helper-sets.R")
options(cli.progress_show_after = Inf)
set.seed(1959)

#' Alpha and bits as a user of BiasedUrn would find them, with no interval
#' @param correct,reported,shown,pool Numbers: one score, inside its range.
peer_bits <- function(correct, reported, shown, pool) {
  gap <- function(alpha) {
    BiasedUrn::meanFNCHypergeo(shown, pool - shown, reported, exp(alpha), 1e-10) - correct
  }
  alpha <- stats::uniroot(gap, c(-20, 20), tol = 1e-9)$root
  near <- round(correct)
  chance <- stats::dhyper(near, shown, pool - shown, reported, log = TRUE)
  fitted <- BiasedUrn::dFNCHypergeo(near, shown, pool - shown, reported, exp(alpha), 1e-10)
  (log(fitted) - chance + alpha * (correct - near)) / log(2)
}

#' Time one job beside the peer, on one thread and on two
#' @param name String.
#' @param scores Data frame of `correct`, `reported`, `shown` and `pool`.
#' @param ours Function of those columns that gives uncorrected bits.
race <- function(name, scores, ours) {
  peer <- function() do.call(mapply, c(peer_bits, scores))
  stopifnot(isTRUE(all.equal(do.call(ours, scores), peer(), tolerance = 1e-6)))
  seconds <- median_seconds(
    peer = peer(), two = do.call(ours, scores),
    one = withr::with_options(list(storedinfo.threads = 1), do.call(ours, scores))
  )
  data.frame(
    job = name, "peer ms" = 1e3 * seconds[["peer"]], "our ms" = 1e3 * seconds[["two"]],
    ratio = seconds[["peer"]] / seconds[["two"]],
    "ratio, 1 thread" = seconds[["peer"]] / seconds[["one"]], check.names = FALSE
  )
}

#' 2,000 distinct scores that are at neither end, where the peer cannot go
#' @param scores Data frame of counts.
inner_scores <- function(scores) {
  lowest <- pmax(0, scores$shown + scores$reported - scores$pool)
  highest <- pmin(scores$shown, scores$reported)
  scores <- unique(scores[scores$correct > lowest & scores$correct < highest, ])
  scores[sample.int(nrow(scores), 2000), ]
}
recall <- expand.grid(correct = 1:29, reported = 2:30, shown = 10:30, pool = c(90, 1638))
mixed <- random_scores(4000)
with_intervals <- function(...) set_information(...)$uncorrected
report("Beside uniroot() on BiasedUrn", rbind(
  race("2,000 scores with intervals, lists of 10 to 30", inner_scores(recall), with_intervals),
  race("2,000 scores with intervals, pools to 400", inner_scores(mixed), with_intervals),
  race(
    "1,000-point curve, k = 1e5, g = q = 1,000",
    data.frame(correct = seq(1, 999, length.out = 1000), reported = 1000, shown = 1000, pool = 1e5),
    function(...) information_curve(...)$bits
  )
))

# Made-up words of 4 to 9 letters, every fiftieth followed by a second word.
spell <- function(size) {
  vowels <- sample(c("a", "e", "i", "o", "u"), size, replace = TRUE)
  paste(ifelse(seq_len(size) %% 2 == 0, vowels, sample(letters, size)), collapse = "")
}
words <- unique(vapply(sample(4:9, 2000, replace = TRUE), spell, ""))[1:1638]
phrases <- replace(words, seq(1, 1600, 50), paste(words[seq(1, 1600, 50)], "box"))

#' A long table of lists of 16 words, with 9 responses each and 10 lists a subject
#' @param rows Number: how many rows.
#' @param items Character vector: the pool.
#' @param slips Number: the share of all rows that are responses with a slip.
recall_table <- function(rows, items = words, slips = 0) {
  lists <- rows / 25
  first <- rep(sample.int(1638, lists, replace = TRUE), each = 25)
  offset <- ifelse(rep(1:25 <= 16, lists), 1:25, sample.int(18, rows, replace = TRUE))
  list <- rep(seq_len(lists), each = 25)
  table <- data.frame(
    subject = paste0("S", (list - 1) %/% 10), list, position = c(1:16, 1:9),
    trial_type = rep(c("study", "recall"), c(16, 9)),
    item = items[(first + offset * 37) %% 1638 + 1]
  )
  mistyped <- sample(which(table$trial_type == "recall"), slips * rows)
  table$item[mistyped] <- mistype(table$item[mistyped])
  table
}
# The warning that these words are not English is no part of the job.
score <- function(table, pool = words, ...) {
  quietly(score_recall(table, pool, c("subject", "list"), ...))
}

#' One test of recognition with continuous ratings
#' @param probes Number: how many rows.
rating_table <- function(probes) {
  data.frame(list = 1, old = 0:1, rating = rnorm(probes, 0:1))
}
rate <- function(table) score_recognition(table, "list", "old", "rating", criterion = 0.5)

#' Time and memory of a job at several sizes
#' @param sizes Numeric vector of rows.
#' @param make,job Functions that make a table of some rows, and that score it.
growth <- function(sizes, make, job) {
  do.call(rbind, lapply(sizes, function(rows) {
    table <- make(rows)
    seconds <- median(replicate(if (rows > 1e6) 1 else 3, system.time(job(table))[["elapsed"]]))
    data.frame(
      rows, ms = 1e3 * seconds, "ns a row" = 1e9 * seconds / rows,
      "extra MB" = extra_megabytes(job(table)), check.names = FALSE
    )
  }))
}
sizes <- c(1e5, 1e6, 4e6)
with_slips <- function(rows) recall_table(rows, slips = 0.1)
report("Scoring recall, with slips in a tenth of the rows", growth(sizes, with_slips, score))
report("Scoring recognition, with continuous ratings", growth(sizes, rating_table, rate))

table <- recall_table(1e6)
scores <- score(table)
slipped <- with_slips(1e6)
shuffled <- table[sample.int(1e6), ]
factors <- as.data.frame(unclass(table), stringsAsFactors = TRUE)
accented <- transform(table, item = toupper(sub("o", "\u00d6", item)))
typed <- as.data.frame(scores)[c("studied", "recalled")]
untidy <- as.data.frame(score_recall(recall_table(1e6, phrases, 0.1), 1638, list, typos = 0))
untidy <- data.frame(studied = untidy$studied, recalled = gsub(",", "", untidy$recalled))
probes <- data.frame(list = rep(1:5000, each = 200), item = words[1:200], old = 0:1)
probes$depth <- rep(1:2, each = 2)
probes$rating <- pmin(6, pmax(1, round(rnorm(1e6, 2.5 + 2 * probes$old))))
recognise <- function(...) score_recognition(probes, "list", "old", "rating", criterion = 4, ...)
rated <- recognise()
mixed_lists <- transform(table, valence = position %% 2)
cues <- data.frame(list = rep(1:1e5, each = 10), studied = sample(words, 1e6, replace = TRUE))
cues$recalled <- ifelse(runif(1e6) < 0.7, cues$studied, sample(c(words, NA), 1e6, replace = TRUE))
cued <- score_cued(cues, words, list)
distinct <- random_scores(1e5)
small <- typed[1:20, ]
small_scores <- scores[1:20, ]

small_jobs <- median_seconds(
  "one score" = set_information(9, 13, 15, 90),
  "a mean over 1,000 trials" = set_information(9, 13, 15, 90, trials = 1000),
  "one score, g = q = 1e9" = set_information(5e8, 1e9, 1e9, 1e15),
  "one curve" = information_curve(15, 15, 90),
  "one distribution" = correct_distribution(15, 15, 90, mean = 9),
  "scoring 20 typed lists" = score_recall(small, 1638, dictionary = words),
  "their mean" = series_information(small_scores),
  "their order" = order_information(small_scores),
  "their stopping curve" = stopping_curve(small_scores),
  "their assumptions" = quietly(check_assumptions(small_scores)),
  seconds = 0.2
)
large_jobs <- vapply(alist(
  "100,000 distinct scores" = do.call(set_information, distinct),
  "1e6 rows of recall" = score(table),
  "the same, a tenth with slips" = score(slipped),
  "the same, shuffled" = score(shuffled),
  "the same, as factors" = score(factors),
  "the same, in capitals with accents" = score(accented, 1638),
  "the same, as typed text" = score_recall(typed, words),
  "the same, with slips, phrases and no commas" = score_recall(untidy, 1638),
  "the same, in two conditions a list" = score(mixed_lists, condition = "valence"),
  "1e6 cues" = score_cued(cues, words, "list"),
  "their serial positions" = position_information(cued),
  "1e6 probes of recognition" = recognise(),
  "the same, in two conditions" = recognise(condition = "depth"),
  "stage 2, 4,000 groups of 10 trials" = series_information(scores, by = subject, stage = 2),
  "stage 3, the same" = series_information(scores, by = subject),
  "stage 4, the same" = series_information(scores, by = subject, stage = 4),
  "rarefied to 8 items, the same" = series_information(scores, by = subject, items = 8),
  "order, the same" = order_information(scores, by = subject),
  "stopping curves, the same" = stopping_curve(scores, by = subject),
  "assumptions, the same" = check_assumptions(scores, by = subject),
  "stopping curves of the 1e6 probes" = stopping_curve(rated, by = list)
), function(job) median(replicate(3, system.time(quietly(eval(job, globalenv())))[["elapsed"]])), 0)
seconds <- c(small_jobs, large_jobs)
report("Other jobs", data.frame(job = names(seconds), ms = 1e3 * seconds))
