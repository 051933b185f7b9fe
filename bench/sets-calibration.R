# Bias, coverage and false alarms of the functions for sets, on trials simulated from the paper's
# model. Run from the repository root.
source("bench/timing.R")
source("tests/testthat/helper-sets.R")
options(cli.progress_show_after = Inf)
set.seed(1959)
runs <- 2000

sizes <- c(2, 3, 4, 5, 6, 8, 10, 15, 30, 50, 100, 300)
designs <- expand.grid(
  reported = sizes, shown = sizes, pool = c(4, 5, 6, 8, 10, 20, 30, 60, 90, 320, 1638, 1e4, 1e5)
)
designs$scores <- with(designs, pmin(reported, shown, pool - shown, pool - reported) + 1)
designs <- subset(designs, reported <= shown & scores >= 3)
designs$bias <- with(designs, mapply(worst_bias, reported, shown, pool))
kinds <- split(designs, ifelse(designs$scores >= 5, "5 or more", "3 or 4"))
report("Worst bias of the graded correction", do.call(rbind, Map(function(kind, name) {
  worst <- kind[which.max(kind$bias), ]
  data.frame(
    "possible scores" = name, designs = nrow(kind), nats = worst$bias,
    at = with(worst, sprintf("k = %g, g = %g, q = %g", pool, shown, reported)), check.names = FALSE
  )
}, kinds, names(kinds))))

#' Bias and coverage of an estimate at each stage
#' @param scores Data frame of trials, with their `run`.
#' @param truth Numeric vector: the true bits a trial, for all runs or for each.
#' @param stages Numeric vector.
#' @param estimate The function to judge.
judge <- function(scores, truth, stages, estimate = series_information) {
  found <- quietly(estimate(scores, by = "run", stage = stages))
  columns <- lapply(split(found, found$stage), function(one) {
    covered <- one$lower <= truth + 1e-9 & truth <= one$upper + 1e-9
    stats::setNames(
      data.frame(round(mean(one$bits - truth), 3), 100 * mean(covered)),
      paste(c("bias", "cover %"), one$stage[[1]])
    )
  })
  do.call(cbind, unname(columns))
}

cases <- list(
  "the paper's Figure 1" = list(15, 15, 90, 2.7535),
  "chance" = list(15, 15, 90, 0),
  "just above chance" = list(15, 15, 90, 0.4),
  "below chance" = list(15, 15, 90, -1),
  "free recall, rare errors" = list(10, 16, 1638, 9.5),
  "free recall, 4 to 14 reports" = list(4:14, 16, 1638, 8.5),
  "guessing, 4 to 14 reports" = list(4:14, 16, 1638, 1),
  "recognition, 140 to 180 reports" = list(140:180, 160, 320, 3),
  "k = 6, g = q = 2" = list(2, 2, 6, 2)
)
coverage <- do.call(rbind, Map(function(case, name) {
  truth <- mean(vapply(case[[1]], function(reported) {
    reference_distribution(reported, case[[2]], case[[3]], case[[4]])$bits
  }, 0))
  do.call(rbind, lapply(c(5, 20, 200), function(trials) {
    reported <- case[[1]][sample.int(length(case[[1]]), runs * trials, replace = TRUE)]
    scores <- simulate_scores(runs * trials, reported, case[[2]], case[[3]], case[[4]])
    scores$run <- rep(seq_len(runs), each = trials)
    cbind(case = name, trials, bits = round(truth, 3), judge(scores, truth, 2:4))
  }))
}, cases, names(cases)))
report("Stages 2 to 4: bias in bits and coverage of 95% intervals", coverage)

# Every pair of sets is scored once, and trials are drawn from those.
small <- do.call(rbind, lapply(c(0, 2, 5), function(alpha) {
  pairs <- expand.grid(studied = 1:15, recalled = 1:15)
  pairs[] <- lapply(pairs, function(set) utils::combn(6, 2, simplify = FALSE)[set])
  stock <- score_recall(pairs, 6)
  truth <- reference_distribution(2, 2, 6, alpha)$bits
  do.call(rbind, lapply(c(250, 1000), function(trials) {
    drawn <- sample.int(225, 500 * trials, replace = TRUE, prob = exp(alpha * stock$correct))
    scores <- vctrs::vec_slice(stock, drawn)
    scores$run <- rep(1:500, each = trials)
    cbind(alpha, trials, bits = round(truth, 3), judge(scores, truth, c(1, 3)))
  }))
}))
report("Stage 1 beside stage 3, with k = 6 and g = q = 2", small)

cued <- expand.grid(
  right = c(0, 0.3, 0.6, 0.9, 0.98), answered = c(1, 0.7), pool = c(10, 32, 1000),
  shown = c(4, 6, 8, 12, 20), trials = c(1, 5, 10, 40)
)
cued <- cbind(cued, do.call(rbind, Map(function(right, answered, pool, shown, trials) {
  right <- max(right, 1 / pool)
  scores <- simulate_cued(runs * trials, shown, pool, right, answered)
  scores$run <- seq_len(runs)
  # One trial cannot show how the number of answers varies, so it is judged by its own number.
  answers <- if (trials == 1) scores$reported else answered * shown
  truth <- answers * reference_cued(right, 1, pool)
  judged <- judge(scores, truth, 3)
  judged[["bias 3"]] <- judged[["bias 3"]] + mean(truth) - known_cued_bits(scores, right)
  judged
}, cued$right, cued$answered, cued$pool, cued$shown, cued$trials)))
report("Cued recall of 4 to 20 items at stage 3: the worst of 75 designs", do.call(rbind, lapply(
  split(cued, cued[c("trials", "answered")]), function(alike) {
    data.frame(
      alike[1, c("trials", "answered")], "lowest bias" = min(alike[["bias 3"]]),
      "highest bias" = max(alike[["bias 3"]]), "cover %" = min(alike[["cover % 3"]]),
      check.names = FALSE
    )
  }
)))

splits <- expand.grid(people = c(12, 40), lists = c(1, 4))
report("Parts of 48 and 96 items: percentage of runs that differ at 0.05", do.call(rbind, Map(
  function(people, lists) {
    scores <- simulate_split(runs / 2, people, lists)
    rejected <- function(items, ...) {
      series <- series_information(scores, by = c("run", "person", "shown"), items = items)
      100 * mean(compare_information(series, "shown", "person", by = "run", ...)$p_value < 0.05)
    }
    data.frame(people, lists, totals = rejected(NULL, value = "bits"), rarefied = rejected(48))
  }, splits$people, splits$lists
)))

orders <- list(
  "2 items" = 2, "3 items" = 3, "4 items" = 4, "6 items" = 6, "10 items" = 10,
  "20 items" = 20, "3 to 20 items" = 3:20
)
settings <- expand.grid(
  trials = c(1, 5, 50), alpha = c(0, 0.3, 2), recalled = names(orders), stringsAsFactors = FALSE
)
report("Order: bias in bits and coverage of 95% intervals", do.call(rbind, Map(
  function(trials, alpha, recalled) {
    items <- orders[[recalled]]
    bits <- vapply(items, function(size) reference_order(size, alpha)$bits, 0)
    scores <- simulate_orders(if (trials > 5) 500 else runs, trials, items, alpha)
    # One trial cannot show how the number recalled varies, so it is judged by its own number.
    truth <- if (trials == 1) bits[match(scores$correct, items)] else mean(bits)
    judged <- lapply(3:4, judge, scores = scores, truth = truth, estimate = order_information)
    cbind(recalled, alpha, trials, bits = round(mean(bits), 3), judged[[1]], judged[[2]])
  }, settings$trials, settings$alpha, settings$recalled
)))

#' The percentage of runs in which each assumption is rejected at 0.05, among those it could test
#' @param name String that describes the data.
#' @param scores Data frame of trials.
#' @param trials Number: the trials in each run.
rejections <- function(name, scores, trials) {
  scores$run <- (seq_len(nrow(scores)) - 1) %/% trials
  found <- suppressWarnings(check_assumptions(scores, by = "run"))
  rates <- tapply(found$p_value, factor(found$description, unique(found$description)), function(p) {
    if (mean(is.na(p)) > 0.5) NA else 100 * mean(p < 0.05, na.rm = TRUE)
  })
  data.frame(data = name, trials, runs = nrow(scores) / trials, t(rates), check.names = FALSE)
}
lists <- function(size, reported, shown, pool, ...) {
  score_lists(simulate_lists(size, reported, shown, pool, ...), pool)
}
varied <- function(size) sample(6:12, size, replace = TRUE)
rising <- rep_len(seq(2, 3.5, length.out = 40), 8000)
appeal <- rep(c(3, 1, 1), 30)
mixed <- sample(c(2, 3.5), 8000, replace = TRUE)
report("Percentage of runs that reject each assumption", rbind(
  rejections("the model, k = 90", lists(runs * 20, 15, 15, 90, 2.75), 20),
  rejections("the model, k = 6", lists(runs * 40, 2, 2, 6, 1.5), 40),
  rejections("the model, 6 to 12 reports", lists(runs * 30, varied(runs * 30), 12, 40, 3), 30),
  rejections("the model, rare errors", simulate_scores(runs * 100, 10, 16, 1638, 8), 100),
  rejections("the model, k = 90", simulate_scores(runs * 6, 15, 15, 90, 2.75), 6),
  rejections("the model, k = 320", simulate_scores(runs * 10, 160, 160, 320, 3), 10),
  rejections("alpha rises from 2 to 3.5", lists(8000, 15, 15, 90, rising), 40),
  rejections("a third of symbols thrice as likely", lists(8000, 15, 15, 90, 2.75, appeal), 40),
  rejections("alpha is 2 or 3.5 at random", lists(8000, 15, 15, 90, mixed), 40)
))
