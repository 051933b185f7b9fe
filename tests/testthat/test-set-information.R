test_that("the paper's example and the reference values are reproduced", {
  example <- set_information(9, 13, 15, 90, correction = "paper")
  expect_within(example$uncorrected, 16.22922, 1e-5)
  expect_within(example$bits, 15.508, 1e-3)
  expect_within(c(example$lower, example$upper), c(4.27790, 31.16497), 1e-5)
  expect_equal(example$chance, 13 * 15 / 90)

  plain <- function(...) set_information(...)$uncorrected
  expected <- c(4.3280975651, 17.9031754920, 55.3460608404)
  expect_within(plain(c(0, 10, 15), 15, 15, 90), expected, 1e-9)
  expect_within(plain(c(500, 999), 1000, 1000, 1e5), c(2544.909708, 8045.379588), 1e-6)
  expect_within(plain(10, 15, 15, c(1e9, 1e15)), c(252.2071899, 451.5228756), 1e-7)
})

test_that("scores that have broken other software are right", {
  cases <- read.csv(shared_data("memory", "numeric_cases.csv"))
  found <- with(cases, set_information(r, q, g, k))
  expect_within(found$uncorrected, cases$J_bits, 1e-9)
  expect_equal(found$alpha, cases$alpha, tolerance = 1e-11)
  low <- with(cases, information_curve(q, g, k, alpha = log(odds_lo95)))$bits
  high <- with(cases, information_curve(q, g, k, alpha = log(odds_hi95)))$bits
  holds_chance <- cases$odds_lo95 <= 1 & cases$odds_hi95 >= 1
  expect_within(found$lower, ifelse(holds_chance, 0, pmin(low, high)), 1e-8)
  expect_within(found$upper, pmax(low, high), 1e-8)
  chance <- with(cases, mapply(function(r, ...) {
    correct_distribution(..., at = r)$probability
  }, r, q, g, k))
  expect_within(chance / cases$central_pmf, 1, 1e-11)
})

test_that("hits and false alarms give the expected bits", {
  counts <- read.csv(shared_data("memory", "broeder2009_exp3.csv"))
  expected <- read.csv(shared_data("memory", "broeder2009_exp3_expected.csv"))
  found <- with(counts, set_information(n_hit, n_hit + n_fa, n_hit + n_miss, 60))
  expect_within(found$uncorrected, expected$J_bits, 1e-8)
})

test_that("chance is exactly no information, and large odds are found", {
  chance <- set_information(c(3, 1, 2.5), c(300, 2, 15), c(200, 2, 15), c(20000, 4, 90))
  expect_identical(c(chance$alpha, chance$uncorrected, chance$lower), rep(0, 9))
  expect_identical(chance$below_chance, rep(FALSE, 3))
  expect_within(exp(set_information(13, 14, 16, 1638)$alpha), 5589.55, 0.01)
})

test_that("random scores agree with plain R, intervals included", {
  set.seed(1)
  scores <- rbind(random_scores(60), random_scores(60, largest = 12))
  found <- do.call(set_information, scores)
  expect_within(found$uncorrected, do.call(mapply, c(reference_bits, scores)), 1e-9)
  limits <- do.call(mapply, c(reference_interval, unname(scores)))
  expect_within(rbind(found$lower, found$upper), limits, 1e-8)
  expect_identical(found$below_chance, found$correct < found$chance & limits[1, ] > 0)
})

test_that("alpha agrees with BiasedUrn", {
  skip_if_not_installed("BiasedUrn")
  found <- set_information(c(1, 4.5, 9, 12.9), 13, 15, 90)
  means <- vapply(exp(found$alpha), function(odds) {
    BiasedUrn::meanFNCHypergeo(15, 75, 13, odds, precision = 1e-12)
  }, 0)
  expect_within(means, found$correct, 1e-8)
})

test_that("the interval for a mean over trials is exact at any level", {
  for (level in c(0.1, 0.95, 1 - 1e-9)) {
    for (total in c(0, 1, 7, 19, 20)) {
      found <- set_information(total / 5, 4, 6, 30, trials = 5, level = level)
      expected <- reference_interval(total, 4, 6, 30, 5, level)
      expect_within(c(found$lower, found$upper), expected, 1e-8)
    }
  }
  # With one report a trial, the total is binomial.
  found <- set_information(0.6, 1, 5, 20, trials = 1e6)
  limits <- information_curve(1, 5, 20, correct = binom.test(6e5, 1e6)$conf.int)
  expect_within(c(found$lower, found$upper), limits$bits, 1e-9)
})

test_that("a fractional score has limits between its neighbours'", {
  found <- set_information(c(9, 9 + 1e-9, 9.5, 10), 13, 15, 90)
  expect_true(all(diff(found$lower) > 0 & diff(found$upper) > 0))
  expect_within(found$upper[[2]], found$upper[[1]], 1e-7)
})

test_that("each correction takes off what it should", {
  taken <- function(...) with(set_information(...), (uncorrected - bits) * log(2))
  expect_equal(taken(c(0, 1, 2, 13, 14, 15), 15, 15, 90), c(0.125, 0.9, 0.5, 0.5, 0.9, 0.125))
  expect_equal(taken(c(0, 1, 15), 15, 15, 90, correction = "paper"), rep(0.5, 3))
  expect_equal(taken(4:6, 7, 7, 10), c(0.125, 0.9, 0.9))
  expect_equal(taken(0:1, 1, 15, 90), c(0.5, 0.5))
  expect_equal(taken(c(15, 14.9, 14), 15, 15, 90, trials = 10), c(0.0125, 0.09, 0.05))

  known <- set_information(8.9, 15, 15, 90, trials = Inf)
  expect_identical(c(known$bits, known$lower, known$upper), rep(known$uncorrected, 3))
  for (correction in c("graded", "paper")) {
    fixed <- set_information(c(0, 5, 0), c(0, 10, 0), c(5, 5, 0), 10, correction = correction)
    expect_identical(c(fixed$bits, fixed$lower, fixed$upper), rep(0, 9))
    expect_identical(fixed$alpha, rep(NA_real_, 3))
  }
})

test_that("the graded correction leaves no more bias than stated", {
  expect_lte(max(mapply(worst_bias, c(15, 7, 30, 4), c(15, 16, 30, 4), c(90, 1638, 60, 8))), 0.16)
  expect_lte(max(mapply(worst_bias, c(2, 3, 2), c(2, 3, 16), c(4, 10, 1e5))), 0.28)
})

test_that("swapping shown and reported changes nothing, nor do threads", {
  set.seed(2)
  scores <- random_scores(3000)
  found <- do.call(set_information, scores)
  withr::local_options(storedinfo.threads = 1)
  swapped <- with(scores, set_information(correct, shown, reported, pool))
  expect_identical(swapped[-(2:3)], found[-(2:3)])
})

test_that("extreme designs, means and levels stay finite and ordered", {
  set.seed(3)
  pool <- round(10^runif(400, 0.5, 15))
  side <- function() {
    size <- pmin(pool - 1, round(10^runif(400, 0, 5)))
    ifelse(runif(400) < 0.2, pool - size, size)
  }
  shown <- side()
  reported <- side()
  lowest <- pmax(0, shown + reported - pool)
  share <- sample(c(0, 1e-300, 1e-12, 1e-4, 0.3, 0.9, 1 - 1e-12, 1), 400, replace = TRUE)
  correct <- lowest + share * (pmin(shown, reported) - lowest)
  trials <- sample(c(1, 2, 30, 1e4), 400, replace = TRUE)
  for (level in c(1e-6, 0.95, 1 - 1e-15)) {
    found <- set_information(correct, reported, shown, pool, trials = trials, level = level)
    slack <- 1e-9 * (1 + found$uncorrected)
    expect_true(all(found$lower <= found$uncorrected + slack))
    expect_true(all(found$uncorrected <= found$upper + slack & is.finite(found$upper)))
  }
  again <- information_curve(reported, shown, pool, alpha = found$alpha)
  expect_within((again$bits - found$uncorrected) / (1 + again$bits), 0, 1e-10)
})

test_that("missing values give missing values, and no rows give none", {
  found <- set_information(c(9, NA, 9, 9), c(13, 13, NaN, 13), 15, 90, trials = c(1, 1, 1, NA))
  expect_identical(is.na(found$bits), c(FALSE, TRUE, TRUE, TRUE))
  expect_identical(found$below_chance, c(FALSE, NA, NA, NA))
  expect_identical(found$correct, c(9, NA, 9, 9))
  expect_identical(nrow(set_information(numeric(), 13, 15, 90)), 0L)
})

test_that("counts that are off by rounding error alone are accepted", {
  found <- set_information(0.07 * 100, 0.07 * 100, 0.57 * 100, 100)
  expect_identical(found, set_information(7, 7, 57, 100))
})

test_that("an impossible score is an error that names the row", {
  expect_input_error(set_information(c(9, 14), 13, 15, 90), "more than `reported`.*row 2")
  expect_input_error(set_information(9, 13, c(15, 15, 91), 90), "more than `pool`.*row 3")
  expect_input_error(set_information(9, 13, 8, 90), "more than `shown`")
  expect_input_error(set_information(1, 8, 8, 10), "more wrong reports")
  expect_input_error(set_information(-1, 8, 8, 90), "negative")
  expect_input_error(set_information(1, 8.5, 8, 90), "`reported` must hold whole")
  expect_input_error(set_information(1, 8, 8, 1e16), "1e15")
  expect_input_error(set_information(1, 8, 8, 90, trials = 0), "`trials`")
  expect_input_error(set_information(1, 1e12, 1e12, 1e15), "at most 1e11")
  expect_input_error(set_information(1:2, 4:6, 8, 90), "same length")
  expect_input_error(set_information("9", 13, 15, 90), "`correct` must hold numbers")
  expect_input_error(set_information(9, 13, 15, Sys.Date()), "`pool` must hold plain numbers")
  expect_input_error(set_information(9, 13, 15), "`pool` is missing")
  expect_input_error(set_information(9, 13, 15, 90, corection = "paper"), "corection")
  expect_input_error(set_information(seq_len(2e9), 13, 15, 90), "at most 10,000,000 rows")
})

test_that("scores print and plot", {
  found <- set_information(c(9, 9, 1), 13, 15, c(30, 90, 30))
  expect_snapshot(found)
  expect_plot_snapshot("scores on their curves", plot(found))
})

test_that("published means can have a fractional number of reports", {
  found <- set_information(149 / 22, 207 / 22, 15, 90, trials = 22)
  expect_identical(found$reported, 207 / 22)
  # Thirteen trials with 9 reports and nine with 10 have these means, at one alpha.
  mixture <- function(alpha, name) {
    sum(c(13, 9) / 22 * vapply(9:10, \(q) reference_distribution(q, 15, 90, alpha)[[name]], 0))
  }
  alpha <- reference_root(function(alpha) mixture(alpha, "mean") - 149 / 22)
  expect_within(found$uncorrected, mixture(alpha, "bits"), 0.01)
  expect_true(found$lower < found$bits && found$bits < found$upper)
  expect_gt(length(ggplot2::ggplot_build(plot(found))$data), 0)

  bits <- function(correct, reported) set_information(correct, reported, 15, 90, trials = Inf)$bits
  expect_within(bits(7, c(9 - 1e-7, 9 + 1e-7)), bits(7, 9), 1e-5)
  expect_within(bits(9.5 / 6, 9.5), 0, 1e-12)
  expect_equal(bits(c(9.5, 0.5), c(9.5, 0.5)), c(mean(bits(9:10, 9:10)), bits(1, 1) / 2))
  expect_input_error(set_information(7, 9.4, 15, 90), "give `trials`")
})
