test_that("the geyser table is reproduced", {
  wide <- stored_information(geyser_waits(), 1:2, bins_linear(5, c(40, 110)))
  narrow <- stored_information(geyser_waits(), 1, bins_linear(4, c(50.5, 90.5)))
  both <- rbind(wide, narrow)
  expect_identical(both$pairs, c(298L, 297L, 220L))
  expect_within(both$plugin, c(0.4772347839, 0.2617964952, 0.3487945240), 1e-9)
  expect_within(both$bits, c(0.4528838803, 0.2264024170, 0.3261768528), 1e-9)
})

test_that("one call on all the pigeons' pecks gives the expected values", {
  pecks <- read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  pecks <- pecks[pecks$event == "resp", ]
  expected <- read.csv(shared_data("operant", "pigeons_expected.csv"))
  pecks$irt <- interevent_times(pecks$time_cs / 100, pecks[c("subject", "vi_s", "session")])
  result <- stored_information(
    pecks, unique(expected$lag), bins_linear(30, c(0, 5)),
    value = irt, session = session, by = c(subject, vi_s), within = "record"
  )
  both <- merge(result, expected, c("subject", "vi_s", "lag"))
  expect_identical(c(nrow(pecks), nrow(both)), c(698357L, nrow(expected)))
  expect_identical(both$pairs.x, both$pairs.y)
  expect_within(both$plugin.x, both$plugin.y, 1e-9)
  expect_within(both$bits.x, both$bits.y, 1e-5)
})

test_that("estimates equal the formulas on dense, sparse and lopsided tables", {
  withr::local_seed(1)
  for (run in 1:60) {
    size <- sample(c(12, 40, 300, 3000), 1)
    bins <- sample(c(2, 3, 8, 20), 1)
    codes <- sample(bins, size, TRUE, rexp(bins)^sample(0:6, 1))
    codes[sample(size, size %/% 10)] <- NA
    session <- sort(sample(2, size, TRUE))
    lag <- sample(2, 1)
    counts <- reference_table(codes, lag, bins, session)
    if (sum(counts) < 4) next
    result <- stored_information(
      codes, lag, bins_linear(bins, c(1, bins + 1)),
      session = session, within = "record"
    )
    states <- min(sum(rowSums(counts) > 0), sum(colSums(counts) > 0))
    expect_identical(result$pairs, sum(counts))
    expect_within(result$plugin, reference_plugin(counts), 1e-12)
    expect_within(result$bits, min(reference_corrected(counts), log2(states)), 1e-10)
  }
})

test_that("the correction holds where one bin takes nearly everything", {
  withr::local_seed(2)
  codes <- rep(1L, 3e5)
  codes[sample(3e5, 60)] <- rep(2:5, c(2, 9, 23, 26))
  expected <- reference_corrected(reference_table(codes, 1))
  expect_within(stored_information(factor(codes))$bits, expected, 1e-11)
})

test_that("normalized divides by the entropy of the later value", {
  later <- colSums(reference_table(quantile_codes(geyser_waits(), 4), 1)) / 298
  result <- stored_information(geyser_waits(), bins = 4)
  expect_equal(result$normalized, result$bits / -sum(later * log2(later)))
})

test_that("the standard error equals its recipe, by either route", {
  withr::local_seed(3)
  f <- function(n) ifelse(n > 1, n * (n * log(pmax(n, 1)) - (n - 1) * log(pmax(n - 1, 1))), 0)
  step <- function(n) f(n) - f(n - 1)
  x <- simulate_ar(1600, 0.7)
  for (bins in c(5, 40)) {
    codes <- quantile_codes(x, bins)
    counts <- reference_table(codes, 1)
    influence <- step(counts) - outer(step(rowSums(counts)), step(colSums(counts)), "+")
    local <- influence[cbind(codes[-1600], codes[-1])]
    batches <- function(n) n * var(rowsum(local - mean(local), (0:1598) %/% (1600 / n))[, 1])
    noise <- (sum(counts > 0) - 2 * bins + 1) / 2
    expected <- sqrt(max(max(batches(16), batches(8)) - noise, noise)) / (1599 * log(2))
    expect_equal(stored_information(x, bins = bins)$se, expected, tolerance = 1e-5)
  }
})

test_that("intervals cover the truth, follow `level` and stop at 0", {
  withr::local_seed(4)
  runs <- rep(1:300, each = 500)
  noise <- stored_information(rnorm(150000), by = runs)
  expect_gte(mean(noise$lower == 0), 0.93)
  expect_within(mean(noise$se) / sd(noise$bits), 1.2, 0.3)
  expect_true(any(noise$bits < 0) && all(noise$lower >= 0 & noise$upper >= noise$lower))
  cycle <- simulate_cycle(150000, c(0.95, 1.05), 0.00625)
  cycles <- stored_information(cycle, bins = bins_linear(20, c(0.9, 1.1)), by = runs)
  expect_gte(mean(cycles$lower <= 1 & cycles$upper >= 1), 0.93)
  wide <- stored_information(geyser_waits(), level = 0.99)
  narrow <- stored_information(geyser_waits(), level = 0.5)
  expect_true(wide$lower < narrow$lower && narrow$upper < wide$upper)
})

test_that("long stretches of gaps do not shrink the standard error", {
  x <- withr::with_seed(5, simulate_ar(3200, 0.6))
  padded <- stored_information(c(x, rep(NA, 1e5)), bins = 8)
  expect_equal(padded$se, stored_information(x, bins = 8)$se)
})

test_that("a value that never varies stores exactly nothing", {
  for (bins in list(NULL, bins_linear(), bins_log(), bins_at(0:4))) {
    result <- stored_information(rep(2.5, 50), bins = bins)
    expect_identical(c(result$bits, result$plugin, result$lower, result$upper), rep(0, 4))
  }
  expect_identical(stored_information(c(rep(0, 9), 1), bins = bins_linear(2))$plugin, 0)
})

test_that("increasing transforms and reversed time change nothing", {
  x <- withr::with_seed(6, simulate_ar(4000, 0.5))
  plain <- stored_information(x, 1:3)
  for (moved in list(exp(8 * x), x^3, 1e-12 * x, 1e6 + x, 1e300 * x, 1 + 1e-3 * x)) {
    expect_identical(stored_information(moved, 1:3), plain)
  }
  for (bins in list(NULL, bins_linear(12))) {
    reversed <- stored_information(rev(x), 1:3, bins)
    expect_within(reversed$plugin, stored_information(x, 1:3, bins)$plugin, 1e-12)
  }
})

test_that("lags keep the order in which they were given", {
  sorted <- stored_information(geyser_waits(), 1:3)
  expect_identical(stored_information(geyser_waits(), c(3, 1, 3))$bits, sorted$bits[c(3, 1, 3)])
})

test_that("printing shows the bins, pairs and values left out, and flags sparse tables", {
  waits <- replace(geyser_waits(), 5, NA)
  expect_snapshot(stored_information(waits, 1:2, bins_linear(4, c(50.5, 90.5))))
  expect_snapshot(stored_information(waits, bins = 14))
})

test_that("errors name the argument and the cause", {
  expect_snapshot(error = TRUE, {
    stored_information(50:1, lags = c(1, 0, 2.5))
    stored_information(50:1, levle = 0.9)
    stored_information(50:1, level = 95)
    stored_information(50:1, bins = c(0, 10, 50))
    stored_information(50:1, lags = 1:20000)
  })
})
