test_that("a series with itself gives its stored information", {
  withr::local_seed(1)
  session <- rep(1:4, each = 500)
  ticks <- diff(round(cumsum(rnorm(2001, 0.35, 0.04)), 1))
  shared <- c("lag", "bits", "se", "lower", "upper", "plugin", "pairs", "bins", "clock_bound")
  for (x in list(
    replace(coupled_pair(2000)$y, c(7, 900), NA), ticks, sample(letters[1:3], 2000, TRUE)
  )) {
    expect_equal(
      as.data.frame(cross_information(x, x, 1:3, session = session))[shared],
      as.data.frame(stored_information(x, 1:3, session = session))[shared],
      tolerance = 1e-5
    )
  }
  short <- rnorm(60)
  expect_equal(cross_information(short, short, 1)$bits, stored_information(short)$bits)
})

test_that("a positive lag puts the source first, and a negative one swaps the roles", {
  withr::local_seed(2)
  x <- rnorm(3000)
  y <- earlier(x^2, 2) + rnorm(3000)
  z <- runif(3000) < 0.5
  profile <- cross_information(x, y, -3:3)
  expect_identical(profile$lag[profile$lower > 0], 2L)
  expect_identical(profile$pairs, c(2995L, 2996L, 2997L, 2998L, 2998L, 2998L, 2997L))
  expect_identical(
    cross_information(x, y, c(-2, 1), given = z)$bits,
    cross_information(y, x, c(2, -1), given = z)$bits
  )
  expected <- reference_conditional(
    earlier(quantile_codes(x, 8), 2), quantile_codes(y, 8), z, reference_plugin
  )
  expect_within(cross_information(x, y, 2, given = z)$plugin, expected, 1e-9)
})

test_that("a given driver takes away what it caused", {
  withr::local_seed(3)
  state <- sample(c("rest", "bout"), 4000, TRUE)
  data <- data.frame(x = rexp(4000) + (state == "rest"), y = rexp(4000) + (state == "rest"), state)
  expect_gt(cross_information(data, from = x, to = y)$lower, 0.05)
  given <- cross_information(data, given = state)
  expect_identical(given$lower, c(0, 0))
  expect_within(c(given$bits, given$upper), 0, 0.015)
  expect_match(printed(given), "Given as known: state")
})

test_that("bits is the table's estimate less its mean over 15 rotations of the source", {
  withr::local_seed(4)
  a <- replace(quantile_codes(simulate_ar(1700, 0.95), 4), 1:100 * 9, NA)
  b <- quantile_codes(simulate_ar(1700, 0.95) + replace(a, is.na(a), 0), 4)
  values <- a[!is.na(a)]
  turned <- vapply(0:15 * 100, function(shift) {
    reference_corrected(unclass(table(values[(0:1599 + shift) %% 1600 + 1], b[!is.na(a)])))
  }, 0)
  expect_within(cross_information(factor(a), factor(b))$bits, turned[1] - mean(turned[-1]), 1e-9)
})

test_that("independent smooth series share about nothing, and their intervals hold 0", {
  withr::local_seed(1)
  smooth <- function() data.frame(x = smooth_series(), y = smooth_series())
  result <- flow_runs(smooth, 100, cross_information)
  expect_within(mean(result$bits), 0, 0.03)
  expect_gte(mean(result$lower == 0), 0.93)
  expect_within(mean(result$se) / sd(result$bits), 1.25, 0.4)
})
