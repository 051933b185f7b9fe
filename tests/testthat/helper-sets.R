# Plain R references for Judd and Sutherland's method, and trials simulated from its model.

reference_distribution <- function(reported, shown, pool, alpha) {
  correct <- max(0, shown + reported - pool):min(shown, reported)
  log_chance <- dhyper(correct, shown, pool - shown, reported, log = TRUE)
  log_weight <- log_chance + alpha * correct
  weight <- exp(log_weight - max(log_weight))
  probability <- weight / sum(weight)
  list(
    correct = correct, probability = probability, mean = sum(correct * probability),
    bits = sum((probability * (log(probability) - log_chance))[probability > 0]) / log(2)
  )
}

reference_root <- function(f) uniroot(f, c(-60, 60), tol = 1e-13)$root

reference_bits <- function(correct, reported, shown, pool) {
  if (correct %in% c(max(0, shown + reported - pool), min(shown, reported))) {
    return(-dhyper(correct, shown, pool - shown, reported, log = TRUE) / log(2))
  }
  at <- function(alpha) reference_distribution(reported, shown, pool, alpha)
  at(reference_root(function(alpha) at(alpha)$mean - correct))$bits
}

# The exact interval for a total over `trials`, by direct convolution.
reference_interval <- function(total, reported, shown, pool, trials = 1, level = 0.95) {
  at <- function(alpha) reference_distribution(reported, shown, pool, alpha)
  totals <- seq(trials * min(at(0)$correct), trials * max(at(0)$correct))
  add <- function(a, b) as.vector(tapply(outer(a, b), outer(seq_along(a), seq_along(b), "+"), sum))
  limit <- function(tail, end) {
    if (all(tail)) {
      return(end)
    }
    reference_root(function(alpha) {
      sum(Reduce(add, rep(list(at(alpha)$probability), trials))[tail]) - (1 - level) / 2
    })
  }
  alpha <- c(limit(totals >= total, -200), limit(totals <= total, 200))
  bits <- c(at(alpha[[1]])$bits, at(alpha[[2]])$bits)
  c(if (prod(alpha) <= 0) 0 else min(bits), max(bits))
}

# The graded correction's worst bias at or above chance, in nats, by exact sums over all scores.
worst_bias <- function(reported, shown, pool) {
  scores <- reference_distribution(reported, shown, pool, 0)$correct
  bits <- set_information(scores, reported, shown, pool)$bits
  max(vapply(seq(0, 26, by = 0.1), function(alpha) {
    model <- reference_distribution(reported, shown, pool, alpha)
    abs(sum(model$probability * bits) - model$bits) * log(2)
  }, 0))
}

random_scores <- function(size, largest = 400) {
  pool <- sample(2:largest, size, replace = TRUE)
  shown <- ceiling(runif(size) * (pool - 1))
  reported <- ceiling(runif(size) * (pool - 1))
  lowest <- pmax(0, shown + reported - pool)
  correct <- lowest + floor(runif(size) * (pmin(shown, reported) - lowest + 1))
  data.frame(correct, reported, shown, pool)
}

# A table of counts. `reported` and `alpha` may differ between trials.
simulate_scores <- function(trials, reported, shown, pool, alpha) {
  scores <- data.frame(pool, shown, reported = rep_len(reported, trials), alpha, correct = 0)
  for (rows in split(seq_len(trials), scores[c("reported", "alpha")], drop = TRUE)) {
    first <- scores[rows[[1]], ]
    model <- reference_distribution(first$reported, shown, pool, first$alpha)
    drawn <- sample.int(length(model$correct), length(rows), TRUE, model$probability)
    scores$correct[rows] <- model$correct[drawn]
  }
  scores[c("pool", "shown", "reported", "correct")]
}

# One row a trial, with the symbols 1 to `pool`. `appeal` weights each symbol's chance of report.
simulate_lists <- function(trials, reported, shown, pool, alpha, appeal = rep(1, pool)) {
  scores <- simulate_scores(trials, reported, shown, pool, alpha)
  pick <- function(from, size) from[sample.int(length(from), size, prob = appeal[from])]
  lists <- data.frame(list = seq_len(trials))
  lists$studied <- replicate(trials, sample.int(pool, shown), simplify = FALSE)
  lists$recalled <- Map(function(studied, right, all) {
    c(pick(studied, right), pick(seq_len(pool)[-studied], all - right))
  }, lists$studied, scores$correct, scores$reported)
  lists
}

score_lists <- function(lists, pool, ...) {
  score_recall(lists, pool, "list", studied = "studied", recalled = "recalled", ...)
}

long_recall <- function(studied, recalled, list = 1) {
  data.frame(
    list = list,
    trial_type = rep(c("study", "recall"), c(length(studied), length(recalled))),
    item = c(studied, recalled)
  )
}

# The counts of a table of scores, a row at a time: pool, shown, reported, correct.
counts_of <- function(scores) {
  as.vector(t(as.matrix(as.data.frame(scores)[c("pool", "shown", "reported", "correct")])))
}

peers_recall <- function() read.csv(shared_data("memory", "peers1_recall.csv"))
peers_pool <- function() readLines(shared_data("memory", "peers_pool_1638.txt"))

# One typed trial, or several, scored against a pool of 1,000.
score_typed <- function(recalled, studied = "cat, dog, pen, cup", pool = 1000, ...) {
  score_recall(data.frame(studied, recalled), pool, ...)
}

# Words with one slip each: a letter dropped, added or changed, or two neighbours swapped.
mistype <- function(words) {
  at <- ceiling(runif(length(words)) * (nchar(words) - 1))
  before <- substr(words, 1, at - 1)
  here <- substr(words, at, at)
  after <- substring(words, at + 1)
  letter <- sample(letters, length(words), replace = TRUE)
  slips <- cbind(
    paste0(before, after), paste0(before, letter, here, after), paste0(before, letter, after),
    paste0(before, substr(after, 1, 1), here, substring(after, 2))
  )
  slips[cbind(seq_along(words), sample(4, length(words), replace = TRUE))]
}

# The share of random orders of some items that have 0, 1, 2, ... pairs in order.
mahonian <- function(items) {
  chances <- 1
  for (size in seq_len(items)) {
    padded <- c(numeric(size - 1), chances, numeric(size - 1))
    chances <- rowMeans(embed(padded, size))
  }
  chances
}

# The mean pairs in order, and the bits, of the least informative orders with this alpha.
reference_order <- function(items, alpha) {
  chances <- mahonian(items)
  kept <- seq_along(chances) - 1
  weight <- exp(log(chances) + alpha * kept - max(log(chances) + alpha * kept))
  p <- weight / sum(weight)
  list(mean = sum(p * kept), bits = sum((p * log2(p / chances))[p > 0]), probability = p)
}

# An order of 1 to `items` with this many reversed pairs.
order_with <- function(items, reversed) {
  left <- seq_len(items)
  chosen <- integer()
  while (length(left)) {
    skip <- min(reversed, length(left) - 1)
    chosen <- c(chosen, left[[skip + 1]])
    left <- left[-(skip + 1)]
    reversed <- reversed - skip
  }
  chosen
}

# Scores of trials in which 1 to `items` were studied, and recalled in these orders.
score_orders <- function(orders, items = max(lengths(orders))) {
  lists <- data.frame(list = seq_along(orders))
  lists$studied <- list(seq_len(items))
  lists$recalled <- orders
  score_lists(lists, 1000)
}

# Trials drawn from that model, in runs. `items` may differ between trials.
simulate_orders <- function(runs, trials, items, alpha) {
  sizes <- items[sample.int(length(items), runs * trials, replace = TRUE)]
  pairs <- choose(items, 2)
  stock <- score_orders(unlist(Map(function(size, most) {
    lapply(most:0, order_with, items = size)
  }, items, pairs), recursive = FALSE))
  rows <- integer(length(sizes))
  for (i in seq_along(items)) {
    chances <- reference_order(items[[i]], alpha)$probability
    drawn <- sample.int(pairs[[i]] + 1, sum(sizes == items[[i]]), replace = TRUE, prob = chances)
    rows[sizes == items[[i]]] <- sum(pairs[seq_len(i - 1)] + 1) + drawn
  }
  scores <- vctrs::vec_slice(stock, rows)
  scores$run <- rep(seq_len(runs), each = trials)
  scores
}

quietly <- function(code) suppressWarnings(code, classes = "storedinfo_warning")

# The bits in `correct` right answers to cues among `answers`, before correction.
reference_cued <- function(correct, answers, pool) {
  term <- function(count, chance) ifelse(count == 0, 0, count * log2(count / answers / chance))
  term(correct, 1 / pool) + term(answers - correct, 1 - 1 / pool)
}

# Counts of cued recall. Each cue is `answered` with one chance, and then `right` with another.
simulate_cued <- function(trials, shown, pool, right, answered = 1) {
  reported <- rbinom(trials, shown, answered)
  data.frame(
    pool, shown, reported, correct = rbinom(trials, reported, right), scored_as = "cued recall"
  )
}

# What such trials would average if `right` were known. Its expectation is the truth, and it shares
# an estimate's luck, so their difference shows a bias with far less noise.
known_cued_bits <- function(scores, right) {
  wrong <- scores$reported - scores$correct
  guess <- 1 / scores$pool
  mean(scores$correct * log2(right / guess) + wrong * log2((1 - right) / (1 - guess)))
}

# One serial list, or several, with a pool of 10.
score_serial <- function(recalled, studied = "1, 2, 3, 4, 5, 6, 7, 8", pool = 10, ...) {
  score_cued(data.frame(studied, recalled), pool, ...)
}

# Lists of 144 items whose conditions, of 48 and 96, are remembered alike and share intrusions.
simulate_split <- function(runs, people, lists = 1, pool = 1000) {
  scores <- expand.grid(list = seq_len(lists), person = seq_len(people), run = seq_len(runs))
  chance <- rep(rbeta(runs * people, 4, 8), each = lists)
  wrong <- rpois(nrow(scores), 2)
  do.call(rbind, lapply(c(48, 96), function(shown) {
    correct <- rbinom(nrow(scores), shown, chance)
    cbind(scores, pool = pool - 144 + shown, shown, reported = correct + wrong, correct)
  }))
}
