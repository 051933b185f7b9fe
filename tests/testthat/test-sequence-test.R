drifting <- function(z) exp(z) * 4^seq(0, 1, length.out = length(z))

# Every ordering of `values`, one in each row.
orderings <- function(values) {
  if (length(values) == 1) {
    return(matrix(values))
  }
  rest <- function(i) cbind(values[i], orderings(values[-i]))
  do.call(rbind, lapply(which(!duplicated(values)), rest))
}

# Compares a test with the exact null distribution over `candidates`. The code 9 is a gap.
expect_exact_null <- function(codes, candidates, lag, session = NULL, ...) {
  statistic <- function(codes) {
    counts <- reference_table(replace(codes, codes == 9, NA), lag, 3, session)
    if (sum(counts) == 0) 0 else reference_plugin(counts)
  }
  null <- apply(candidates, 1, statistic)
  result <- stored_information_test(
    factor(codes, 1:3), lag,
    session = session, within = "record", surrogates = 40000, ...
  )
  testthat::expect_gt(sd(null), 0)
  testthat::expect_lt(abs(result$null_mean - mean(null)), 4 * sd(null) / 200)
  testthat::expect_lt(abs(result$p_value - mean(null >= statistic(codes) - 1e-9)), 0.01)
  testthat::expect_equal(result$excess, statistic(codes) - result$null_mean)
}

test_that("shuffles are uniform within sessions and windows, and leave gaps in place", {
  withr::local_seed(1)
  codes <- c(1, 2, 9, 1, 2, 3, 3, 1, 3, 2)
  first <- orderings(c(1, 2, 1, 2))
  second <- orderings(codes[6:10])
  both <- expand.grid(a = seq_len(nrow(first)), b = seq_len(nrow(second)))
  candidates <- cbind(first[both$a, 1:2], 9, first[both$a, 3:4], second[both$b, ])
  expect_exact_null(codes, candidates, 1, session = rep(1:2, each = 5))
  expect_exact_null(codes, candidates, 1, null = "drift", window = 5)
})

test_that("chain surrogates are uniform over the sequences with the same transitions", {
  withr::local_seed(2)
  transitions <- function(x) {
    x <- ifelse(x == 9, 9 + earlier(x, 1) / 10, x) # A gap remembers the state before it.
    paste(sort(paste(x[-length(x)], x[-1])), collapse = ", ")
  }
  for (codes in list(c(1, 1, 2, 1, 3, 2, 2, 1, 2, 3), c(1, 2, 9, 1, 1, 2, 2, 9, 2, 1, 2))) {
    candidates <- cbind(1, orderings(codes[-1]))
    kept <- apply(candidates, 1, transitions) == transitions(codes)
    expect_exact_null(codes, candidates[kept, ], 2, null = "markov")
  }
})

test_that("the chain keeps lag 1 in every session, and ties count as hits", {
  withr::local_seed(3)
  x <- replace(simulate_ar(3000, 0.5), sample(3000, 100), NA)
  session <- sort(sample(300, 3000, TRUE))
  result <- stored_information_test(x, 1:2, session = session, null = "markov", surrogates = 99)
  expect_within(c(result$null_lower[1], result$null_upper[1]), result$plugin[1], 1e-12)
  expect_identical(c(result$p_value[1], result$p_adjusted[1]), c(1, 1))
  expect_identical(stored_information_test(rep(1, 50))$p_adjusted, 1)
  expect_identical(stored_information_test(x, surrogates = 99)$p_value, 0.01)
})

test_that("each null holds its level on its own kind of data, over all lags too", {
  skip_on_cran()
  withr::local_seed(4)
  runs <- rep(1:400, each = 400)
  data <- list(
    independent = rnorm(160000), drift = as.vector(replicate(400, drifting(rnorm(400)))),
    markov = factor(cumsum(sample(0:2, 160000, TRUE, c(5, 3, 1))) %% 4)
  )
  for (null in names(data)) {
    result <- stored_information_test(
      data[[null]], 2:5,
      by = runs, null = null, surrogates = 39, window = 40
    )
    expect_within(mean(result$p_value <= 0.05), 0.05, 0.02)
    expect_within(mean(tapply(result$p_adjusted <= 0.05, result$group, any)), 0.05, 0.03)
    expect_true(all(result$p_adjusted >= result$p_value))
    beyond_band <- result$plugin > result$null_upper + 1e-11
    if (null != "independent") expect_identical(result$p_value <= 0.05, beyond_band)
  }
})

test_that("the test of independence finds a weak trend of either sign, in sessions that differ", {
  withr::local_seed(10)
  for (phi in c(-0.12, 0.12)) {
    data <- differing_sessions(phi, 50, 20, 100)
    result <- by_run(data, stored_information_test, surrogates = 99)
    expect_equal(result$plugin, by_run(data)$plugin)
    expect_gte(mean(result$p_value <= 0.05), 0.75)
    expect_lte(mean(result$plugin > result$null_upper), 0.5)
  }
})

test_that("the nulls tell drift from memory, and one step from two", {
  withr::local_seed(5)
  p_value <- function(x, ...) stored_information_test(x, ..., surrogates = 199)$p_value
  drift <- drifting(rnorm(20000, sd = 0.5))
  expect_identical(p_value(drift), 0.005)
  expect_gt(p_value(drift, null = "drift"), 0.05)
  expect_identical(p_value(drifting(simulate_ar(5000, 0.3)), null = "drift"), 0.005)
  second_order <- as.numeric(stats::filter(rnorm(5000), c(0.2, 0.4), "recursive"))
  expect_identical(p_value(second_order, 2, null = "markov"), 0.005)
})

test_that("the drift null's default window follows the sessions' length", {
  skip_on_cran()
  withr::local_seed(1)
  test <- function(x) {
    session <- (seq_along(x) - 1) %/% 80
    by <- session %/% 20
    stored_information_test(x, session = session, by = by, null = "drift", surrogates = 39)
  }
  slowing <- seq(1, 3, length.out = 80)
  steady <- test(rgamma(300 * 1600, 3) * slowing)
  expect_lte(mean(steady$p_value <= 0.05), 0.08)
  expect_identical(unique(steady$window), 4)
  expect_gte(mean(test(exp(simulate_ar(80000, 0.2) / 2) * slowing)$p_value <= 0.05), 0.9)
})

test_that("the drift null holds for very regular responding, and for sudden changes of rate", {
  skip_on_cran()
  withr::local_seed(7)
  session <- rep(1:(300 * 20), each = 80)
  rejected <- function(x) {
    result <- stored_information_test(
      x,
      session = session, by = (session - 1) %/% 20, null = "drift", surrogates = 39
    )
    mean(result$p_value <= 0.05)
  }
  for (rate in list(seq(1, 3, length.out = 80), rep(c(1, 3), c(42, 38)))) {
    steady <- rgamma(length(session), 100)
    expect_lte(rejected(steady * rate), 0.08)
    # Most windows of so steep a slowing stay unshuffled, which costs power.
    expect_gte(rejected(exp(simulate_ar(length(session), 0.4) / 10) * rate), 0.7)
  }
  choices <- runif(length(session)) < rep(c(0.05, 0.95), c(42, 38))
  expect_lte(rejected(choices), 0.08)
})

test_that("the Markov null holds for continuous values, with gaps or without", {
  skip_on_cran()
  withr::local_seed(1)
  x <- simulate_ar(200 * 5000, 0.9)
  for (values in list(x, replace(x, runif(1e6) < 0.1, NA))) {
    result <- stored_information_test(
      values, 2:4,
      by = rep(1:200, each = 5000), null = "markov", surrogates = 19
    )
    expect_lte(mean(tapply(result$p_adjusted <= 0.05, result$group, any)), 0.08)
  }
})

test_that("the Markov null holds on a clock, however coarse, and still finds a second step", {
  skip_on_cran()
  withr::local_seed(8)
  rejected <- function(values) {
    ticks <- diff(round(cumsum(c(0, 20.5 + values))))
    run <- 0:399999 %/% 4000
    result <- stored_information_test(ticks, by = run, null = "markov", surrogates = 19)
    mean(result$p_value <= 0.05)
  }
  for (spread in c(0.5, 1, 2)) {
    for (phi in c(0.5, 0.8, 0.95)) expect_lte(rejected(spread * simulate_ar(4e5, phi)), 0.08)
  }
  expect_gte(rejected(c(stats::filter(rnorm(4e5), c(0.3, 0.3), "recursive"))), 0.9)
})

test_that("tests hold their level in many short sessions that differ", {
  skip_on_cran()
  withr::local_seed(9)
  row <- 0:899999
  for (events in c(25, 50)) {
    session <- row %/% events + 1
    level <- rnorm(max(session))[session]
    slow <- simulate_ar(9e5, 0.9)
    test <- function(analyse, ...) {
      mean(analyse(..., session = session, by = row %/% 3000, surrogates = 19)$p_value <= 0.05)
    }
    expect_lte(test(stored_information_test, 2 * slow + rnorm(9e5) + level, given = slow), 0.1)
    expect_lte(test(cross_information, slow + 2 * level, simulate_ar(9e5, 0.8) + 2 * level), 0.1)
    ticks <- diff(round(cumsum(c(0, 3.7 * exp(rnorm(9e5) / 10 + level / 3)))))
    timed <- suppressWarnings(stored_information(ticks, session = session, by = row %/% 3000))
    expect_identical(timed$lower, rep(0, 300))
    expect_within(median(timed$upper - timed$bits), 0.03, 0.02)
  }
})

test_that("the Markov null holds in short sessions, and the drift null in padded ones", {
  skip_on_cran()
  withr::local_seed(2)
  run <- rep(1:100, each = 4000)
  for (events in c(20, 100)) {
    result <- stored_information_test(
      simulate_ar(4e5, 0.9),
      session = 0:399999 %/% events, by = run, null = "markov", surrogates = 19
    )
    expect_lte(mean(result$p_value <= 0.05), 0.08)
  }
  padded <- rbind(matrix(rgamma(1600, 3) * seq(1, 3, length.out = 80), 80), matrix(NA, 420, 20))
  result <- stored_information_test(c(padded), session = c(col(padded)), null = "drift")
  expect_identical(result$window, 4)
})

test_that("the Markov null starts at the first lag that it can test", {
  expect_identical(stored_information_test(geyser_waits(), null = "markov")$lag, 2L)
  expect_input_error(stored_information_test(geyser_waits(), 1, null = "markov"), "cannot test")
  expect_input_error(
    stored_information_test(geyser_waits(), null = "markov", given = geyser_waits() > 70), "given"
  )
})

test_that("pigeon S02's stored information is partly drift", {
  pecks <- read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  pecks <- pecks[pecks$event == "resp" & pecks$subject == "S02" & pecks$vi_s == 60, ]
  irt <- interevent_times(pecks$time_cs / 100, pecks$session)
  test <- function(...) {
    stored_information_test(
      irt, 1, bins_linear(30, c(0, 5)),
      within = "record", surrogates = 99, window = 100, ...
    )
  }
  withr::local_seed(6)
  results <- rbind(
    test(), test(session = pecks$session), test(session = pecks$session, null = "drift")
  )
  expect_within(results$plugin, 0.317, 0.0005)
  expect_within(results$null_mean, c(0.014, 0.051, 0.126), 0.002)
})

test_that("results follow set.seed()", {
  draw <- function(seed) withr::with_seed(seed, stored_information_test(geyser_waits(), 1:2))
  expect_identical(draw(1), draw(1))
  expect_false(identical(draw(1)$null_mean, draw(2)$null_mean))
})

test_that("options are checked", {
  expect_input_error(stored_information_test(50:1, null = "chance"), "markov")
  expect_input_error(stored_information_test(50:1, surrogates = 1e7), "1,000,000")
  expect_input_error(stored_information_test(50:1, 1:40, surrogates = 1e6), "20,000,000")
  expect_input_error(stored_information_test(50:1, window = 1), "window")
})
