p_value <- function(scores, assumption, ...) {
  found <- suppressWarnings(check_assumptions(scores, ...), classes = "storedinfo_warning")
  found$p_value[found$assumption == assumption]
}

test_that("each test holds its level on the paper's model", {
  skip_on_cran()
  set.seed(1)
  scores <- score_lists(simulate_lists(16000, 6, 6, 20, 2), 20)
  scores$run <- rep(1:800, each = 20)
  found <- suppressWarnings(check_assumptions(scores, by = run))
  expect_lt(mean(is.na(found$p_value)), 0.01)
  expect_within(tapply(found$p_value < 0.05, found$assumption, mean, na.rm = TRUE), 0.05, 0.02)
})

test_that("the trend statistic is Spearman's, in the order given", {
  set.seed(2)
  scores <- simulate_scores(40, 15, 15, 90, rep(seq(2, 4, length.out = 10), each = 4))
  scores$list <- 1:40
  found <- check_assumptions(scores[sample(40), ], order = list)
  rho <- cor(scores$list, scores$correct, method = "spearman")
  expect_equal(found$statistic[[1]], rho)
  expect_equal(found$p_value[[1]], 2 * pnorm(-rho * sqrt(39)))
  expect_lt(found$p_value[[1]], 0.001)
  expect_input_error(check_assumptions(transform(scores, list = NA), order = list), "missing")
})

test_that("a change of task is no trend", {
  scores <- data.frame(pool = rep(c(30, 900), each = 12), shown = 15, reported = 10)
  scores$correct <- c(7, 8, 9, 9, 8, 7)
  expect_equal(p_value(scores, 4), 1)
})

test_that("favourite symbols are detected, whether right, wrong or recognised", {
  skip_on_cran()
  set.seed(3)
  lists <- simulate_lists(60, 6, 8, 40, 3, appeal = rep(c(4, 1), 20))
  expect_lt(p_value(score_lists(lists, 40), 5), 0.01)

  lists <- simulate_lists(100, 5, 8, 500, 20)
  lists$recalled <- lapply(lists$recalled, union, 501)
  expect_lt(p_value(score_lists(lists, 1:501), 5), 0.01)
  # The same word, if outside the pool, is no symbol.
  expect_gt(p_value(score_lists(lists, 1:500), 5), 0.01)

  probes <- data.frame(list = rep(1:30, each = 20), item = 1:20, old = rbinom(600, 1, 0.5))
  probes$response <- rbinom(600, 1, plogis(2 * probes$old - 2 + 2 * (probes$item > 10)))
  expect_lt(p_value(score_recognition(probes, list, old, response), 5), 0.01)
})

test_that("too much spread, too little and the wrong shape are detected", {
  set.seed(4)
  fit <- function(correct) {
    check_assumptions(data.frame(pool = 90, shown = 15, reported = 15, correct))[3, ]
  }
  wide <- fit(simulate_scores(60, 15, 15, 90, c(2, 4))$correct)
  narrow <- fit(rep(c(8, 9, 9, 9, 10), 8))
  lumpy <- fit(rep(c(7, 10), 30))
  expect_lt(max(wide$p_value, narrow$p_value, lumpy$p_value), 0.01)
  expect_true(wide$statistic > 1.5 && narrow$statistic < 0.5)
  expect_within(lumpy$statistic, 1, 0.15)
})

test_that("the simulated spread matches the exact conditional distribution", {
  scores <- data.frame(pool = 30, shown = 8, reported = 8, correct = c(2, 4, 5, 7))
  all <- as.matrix(expand.grid(rep(list(0:8), 4)))
  all <- all[rowSums(all) == 18, ]
  weight <- apply(matrix(dhyper(all, 8, 22, 8), ncol = 4), 1, prod)
  expected <- weighted.mean(rowSums((all - 4.5)^2), weight)
  found <- suppressWarnings(check_assumptions(scores))
  expect_equal(found$statistic[[3]], sum((scores$correct - 4.5)^2) / expected, tolerance = 0.06)
})

test_that("data that cannot support a test say so, with one warning", {
  set.seed(5)
  scores <- score_lists(simulate_lists(4, 5, 5, 5000, 30), 5000)
  warnings <- capture_warnings(found <- check_assumptions(scores))
  expect_match(warnings, "no trend over trials.*equally.*spread")
  expect_length(warnings, 1)
  expect_true(all(is.na(found$p_value) & startsWith(found$note, "too few")))
})

test_that("tests neither use nor disturb R's random numbers", {
  set.seed(6)
  scores <- score_lists(simulate_lists(30, 6, 6, 20, 2), 20)
  seed <- .Random.seed
  found <- check_assumptions(scores)
  expect_identical(.Random.seed, seed)
  runif(1)
  expect_identical(check_assumptions(scores), found)
})

test_that("tests print and plot", {
  scores <- data.frame(subject = rep(c("A", "B"), each = 12), pool = 90, shown = 15, reported = 12)
  scores$correct <- c(rep(6:11, each = 2), 8, 10, 7, 9, 9, 6, 11, 8, 9, 7, 10, 8)
  found <- check_assumptions(scores, by = subject)
  expect_snapshot(found)
  expect_plot_snapshot("assumptions of two subjects", plot(found))
})
