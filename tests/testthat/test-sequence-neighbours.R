test_that("the tree finds what brute force finds", {
  withr::local_seed(1)
  for (x in list(simulate_ar(700, 0.8), rgeom(400, 0.3), sin(1:500), rnorm(30))) {
    x[c(9, 20)] <- c(NA, Inf)
    scores <- scores_of(x)
    expect_false(is.unsorted(x[order(scores, na.last = NA)]))
    session <- seq_along(x) > 14
    for (k in c(1, 4, 12)) {
      from <- setdiff(which(!is.na(head(scores, -2)) & !is.na(tail(scores, -2))), 13:14)
      result <- stored_information_knn(x, 2, session = session, within = "record", neighbours = k)
      expect_identical(result$pairs, length(from))
      expect_within(result$bits, brute_force_knn(scores[from], scores[from + 2], k), 1e-11)
    }
  }
})

test_that("it is right on average for Gaussian and for tick data", {
  withr::local_seed(2)
  runs <- rep(1:100, each = 1000)
  average <- function(x) mean(stored_information_knn(x, by = runs)$bits)
  expect_within(average(simulate_ar(1e5, 0.6)), -log2(1 - 0.36) / 2, 0.02)
  expect_within(average(diff(cumsum(c(0, rgeom(1e5, 0.3) + 1)) / 10)), 0, 0.02)
  expect_within(average(rbinom(1e5, 1, 0.03)), 0, 0.02)
  sticky <- cumsum(rbinom(1e5, 1, 0.2)) %% 2
  expect_within(average(sticky), 1 + 0.2 * log2(0.2) + 0.8 * log2(0.8), 0.02)
})

test_that("heavy tails and clock rounding change nothing, and no seed is used", {
  withr::local_seed(3)
  x <- simulate_ar(2000, 0.6)
  ticks <- rgeom(2000, 0.2)
  seed <- .Random.seed
  expect_identical(stored_information_knn(exp(9 * x), 1:2), stored_information_knn(x, 1:2))
  expect_identical(
    stored_information_knn(diff(cumsum(c(8e7, ticks)) / 1000)), stored_information_knn(ticks)
  )
  expect_identical(.Random.seed, seed)
  expect_identical(stored_information_knn(rep(1, 100))$bits, 0)
})

test_that("values are ranked within sessions, so their differences are not stored information", {
  withr::local_seed(4)
  session <- rep(1:20, each = 500)
  x <- rgamma(1e4, 2) / session
  within <- stored_information_knn(x, session = session)
  expect_within(within$bits, 0, 0.03)
  expect_identical(c(within$strata, within$tables), c(20L, 1L))
  expect_identical(stored_information_knn(x^session, session = session)$pairs, within$pairs)
  expect_identical(stored_information_knn(x * session, session = session)$bits, within$bits)
  expect_gt(stored_information_knn(x, session = session, within = "record")$bits, 0.2)
  expect_within(stored_information_knn(x, given = session, within = "record")$bits, 0, 0.03)
  memory <- by_run(differing_sessions(0.6, 1000, 20, spread = 2), stored_information_knn)
  expect_within(memory$bits, -log2(1 - 0.36) / 2, 0.03)
})

test_that("one table for the record keeps the numbers of release 0.1.0", {
  result <- stored_information_knn(geyser_waits(), 1:2, session = 1:299 > 150, within = "record")
  expect_within(result$bits, c(0.5526350215, 0.3167815250), 1e-8)
})

test_that("a rounded clock stores nothing, and a coarse one states its bound", {
  withr::local_seed(5)
  frames <- 1 + rpois(1e4, 10)
  rounded <- stored_information_knn(diff(round(cumsum(c(0, frames)) / 30, 3)))
  expect_identical(rounded$bits, stored_information_knn(frames)$bits)
  coarse <- stored_information_knn(diff(round(cumsum(rnorm(2e4, 0.35, 0.04)), 1)))
  expect_gt(coarse$bits, 0.02)
  expect_gt(coarse$clock_bound, coarse$bits - 0.02)
})

test_that("too few pairs for the neighbours give NA", {
  expect_warning(result <- stored_information_knn(1:8, c(1, 4)), class = "storedinfo_warning")
  expect_identical(is.na(result$bits), c(FALSE, TRUE))
})
