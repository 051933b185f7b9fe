brute_force_knn <- function(x, y, k) {
  dx <- abs(outer(x, x, "-"))
  dy <- abs(outer(y, y, "-"))
  reach <- apply(pmax(dx, dy), 1, function(distances) sort(distances)[k + 1])
  strips <- digamma(rowSums(dx < reach)) + digamma(rowSums(dy < reach))
  (digamma(k) + digamma(length(x)) - mean(strips)) / log(2)
}

test_that("the tree finds what brute force finds", {
  withr::local_seed(1)
  for (x in list(simulate_ar(700, 0.8), rgeom(400, 0.3), sin(1:500), rnorm(30))) {
    x[c(9, 20)] <- c(NA, Inf)
    scores <- cpp_uniform_scores(new_series(list(values = x)))
    scores[scores < 0] <- NA
    expect_false(is.unsorted(x[order(scores, na.last = NA)]))
    session <- seq_along(x) > 14
    for (k in c(1, 4, 12)) {
      from <- setdiff(which(!is.na(head(scores, -2)) & !is.na(tail(scores, -2))), 13:14)
      result <- stored_information_knn(x, 2, session = session, neighbours = k)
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

test_that("too few pairs for the neighbours give NA", {
  expect_warning(result <- stored_information_knn(1:8, c(1, 4)), class = "storedinfo_warning")
  expect_identical(is.na(result$bits), c(FALSE, TRUE))
})
