test_that("the decay equals matrix powers from the stationary distribution", {
  counts <- reference_table(quantile_codes(geyser_waits(), 5), 1)
  map <- counts / rowSums(counts)
  stationary <- Re(eigen(t(map))$vectors[, 1])
  powers <- Reduce(`%*%`, rep(list(map), 13), accumulate = TRUE)
  lags <- c(13, 1, 2, 7)
  expected <- vapply(powers[lags], function(power) reference_plugin(stationary * power), 0)
  result <- iterated_information(geyser_waits(), lags, 5)
  expect_within(result$bits, expected, 1e-12)
  expect_identical(result$plugin, stored_information(geyser_waits(), lags, 5)$plugin)
})

test_that("a periodic chain keeps its bits for ever, with empty bins or without", {
  cycle <- rep(c(1, 2, 8, 9), 50)
  expect_within(iterated_information(cycle, c(1:5, 2e9), bins_linear(17))$bits, 2, 1e-9)
  expect_within(iterated_information(factor(cycle))$bits, 2, 1e-12)
})

test_that("separate parts of a chain keep their observed shares", {
  x <- withr::with_seed(1, c(sample(c("a", "b"), 301, TRUE), sample(c("c", "d"), 901, TRUE)))
  result <- iterated_information(x, 500, session = rep(1:2, c(301, 901)))
  expect_within(result$bits, -(0.25 * log2(0.25) + 0.75 * log2(0.75)), 1e-9)
})

test_that("a bin that the series ends in does not swallow the result", {
  for (ending in list("z", c("z", "z"))) {
    result <- iterated_information(c(rep(c("a", "b"), 200), ending), 1:3)
    expect_equal(result$bits[1], result$plugin[1])
    expect_within(result$bits, 1, 0.03)
  }
})

test_that("it never rises with lag", {
  withr::local_seed(2)
  for (run in 1:40) {
    x <- cumsum(sample(-1:2, sample(c(12, 200), 1), TRUE)) %% sample(c(3, 9, 1000), 1)
    bits <- iterated_information(x, 1:40, bins_linear(sample(2:12, 1)))$bits
    expect_true(all(diff(bits) <= 1e-12) && all(bits >= 0))
  }
})

test_that("with its bias, the map of a first-order chain meets the observed values", {
  x <- withr::with_seed(3, cumsum(sample(-3:3, 20000, TRUE)) %% 20)
  result <- iterated_information(factor(x), 1:12)
  expect_within(result$with_bias, result$plugin, 0.015)
})

test_that("with its bias, the map meets the observed value at lag 1 whatever the gaps", {
  withr::local_seed(4)
  x <- simulate_ar(3000, 0.8)
  result <- iterated_information(replace(x, earlier(x, 1) > 0.5 & runif(3000) < 0.7, NA), 1:2)
  expect_equal(result$with_bias[1], result$plugin[1])
})
