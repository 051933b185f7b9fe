profile <- function(seed = 1, lags = 1:6) {
  withr::with_seed(seed, stored_information(as.vector(stats::arima.sim(list(ar = 0.6), 900)), lags))
}

test_that("a flag on rows is not a group", {
  result <- profile()
  result$sig <- result$lower > 0
  result$verdict <- ifelse(result$sig, "yes", "no")
  expect_setequal(result$sig, c(TRUE, FALSE))
  expect_identical(result_groups(result), character())
  expect_length(panels(plot(result)), 0)
})

test_that("a dose that separates repeated lags is a group, whatever else was added", {
  both <- rbind(profile(1), profile(2))
  both$millibits <- 1000 * both$bits
  both$sig <- both$bits > stats::median(both$bits[both$lag == 2])
  expect_identical(panels(plot(both)), c("result 1", "result 2"))
  both$dose <- rep(c(0.5, 1.5), each = 6)
  expect_identical(panels(plot(both)), c("dose 0.5", "dose 1.5"))
  both$dose <- both$dose > 1
  expect_identical(panels(plot(both)), c("dose FALSE", "dose TRUE"))
})

test_that("added columns are groups together, and where the profiles only overlap", {
  crossed <- do.call(rbind, lapply(1:4, profile))
  crossed$dose <- rep(c(0.5, 1.5), each = 6)
  crossed$rat <- rep(c("a", "b"), each = 12)
  crossed$cage <- paste("of", crossed$rat)
  expect_identical(result_groups(crossed), c("dose", "rat"))
  shifted <- rbind(profile(1, 1:2), profile(2, 2:3), profile(3, 3:4))
  shifted$dose <- rep(c(0.1, 0.2, 0.4), each = 2)
  expect_identical(result_groups(shifted), "dose")
})

test_that("a setting that separates rows is a group, and is printed", {
  x <- geyser_waits()
  both <- rbind(stored_information(x, 1:2, 4), stored_information(x, 1:2, bins_linear(4)))
  expect_identical(panels(plot(both)), c("binning quantile", "binning linear"))
  expect_match(printed(both), "pairs.* binning")
})
