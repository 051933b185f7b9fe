test_that("the geyser table is reproduced", {
  both <- rbind(lstor2(geyser_waits(), 40, 110, 5, 1:2), lstor2(geyser_waits(), 50.5, 90.5, 4))
  expect_named(both, c("lag", "info", "siginfo", "nlo", "nhi"))
  expect_within(both$info, c(0.4772347839, 0.2618484796, 0.3580213047), 1e-9)
  expect_within(both$siginfo, c(0.0780298749, 0.0624263715, 0.0762843080), 1e-9)
  expect_identical(c(both$nlo, both$nhi), c(0L, 0L, 28L, 0L, 0L, 18L))
})

test_that("a quarter of the stated noise gives the paper's three cases", {
  withr::local_seed(1)
  mean_result <- function(n, means, sd) {
    runs <- replicate(100, unlist(lstor2(simulate_cycle(n, means, sd), 0.9, 1.1, 20)[2:3]))
    rowMeans(runs)
  }
  four <- c(0.9333333, 0.9666667, 1.0333333, 1.0666667)
  quarter <- cbind(
    mean_result(5000, 1, 0.05 / 4), mean_result(6001, c(0.95, 1.05), 0.025 / 4),
    mean_result(5000, four, 0.01667 / 4)
  )
  expect_within(quarter["info", ], c(0.010, 1.004, 2.003), 0.001)
  expect_within(quarter["siginfo", ], c(0.007, 0.021, 0.042), 0.001)
  expect_true(all(abs(quarter["info", ] - c(0.0068, 1.014, 2.002)) < c(0.0071, 0.020, 0.0042)))
  stated <- cbind(
    mean_result(5000, 1, 0.05), mean_result(6001, c(0.95, 1.05), 0.025),
    mean_result(5000, four, 0.01667)
  )
  expect_within(stated["info", ], c(0.059, 0.86, 0.95), 0.01)
  expect_within(stated["siginfo", ], c(0.006, 0.019, 0.025), 0.001)
})

test_that("Figure 4's rise with the number of bins is reproduced", {
  withr::local_seed(2)
  sweep <- function(n) {
    rowMeans(replicate(30, {
      x <- simulate_cycle(n, c(0.95, 1.05), 0.025 / 4)
      vapply(1:5 * 10, function(bins) lstor2(x, 0.9, 1.1, bins)$info, 0)
    }))
  }
  expect_within(sweep(5000), c(1.001, 1.005, 1.010, 1.018, 1.028), 0.0015)
  expect_within(sweep(10000), c(1.001, 1.003, 1.006, 1.010, 1.015), 0.0015)
})

test_that("hilim is in the last bin, and missing values are neither low nor high", {
  result <- lstor2(c(rep(c(0, 2), 20), NA, -Inf, Inf, 5, -1), 0, 2, 2)
  expect_within(result$info, 1, 1e-12)
  expect_identical(c(result$nlo, result$nhi), 1:2)
})

test_that("limits that miss the data give NA, and bad limits an error", {
  expect_warning(result <- lstor2(1:20, 50, 60, 5), class = "storedinfo_warning")
  expect_identical(c(result$info, result$nlo), c(NA, 19))
  expect_input_error(lstor2(1:20, 5, 5, 5), "above")
  expect_input_error(lstor2(1:20, 0, 5), "nbin")
})

test_that("simulate_cycle() repeats its means and follows the seed", {
  expect_identical(simulate_cycle(5, c(1, 2, 4), 0), c(1, 2, 4, 1, 2))
  expect_identical(
    withr::with_seed(3, simulate_cycle(10005, 1:7, 0.5)),
    withr::with_seed(3, rnorm(10005, 1:7, 0.5))
  )
  expect_input_error(simulate_cycle(10, 1:3, 1:2), "one for each mean")
  expect_input_error(simulate_cycle(10, 1, -1), "sd")
})
