test_that("the trees find what brute force finds, in any number of dimensions", {
  withr::local_seed(1)
  pair <- coupled_pair(600)
  pair$x[c(5, 77)] <- c(NA, Inf)
  pair$y <- round(pair$y, 1)
  z <- rnorm(600)
  for (history in c(1, 2, 4, 9)) {
    for (given in list(NULL, z)) {
      known <- c(
        lapply(seq_len(history), earlier, x = scores_of(pair$y)),
        if (length(given)) list(scores_of(z, 2L))
      )
      points <- stats::na.omit(
        data.frame(earlier(scores_of(pair$x, 1L), 2), scores_of(pair$y), known)
      )
      result <- transfer_entropy_knn(
        pair$x, pair$y, 2, history = history, given = given, neighbours = 3
      )
      expect_identical(result$pairs, nrow(points))
      expect_within(
        result$bits, brute_force_knn(points[[1]], points[[2]], 3, points[-(1:2)]), 1e-10
      )
    }
  }
})

test_that("a Gaussian pair gives half the log of a ratio of residual variances", {
  withr::local_seed(2)
  pair <- coupled_pair(1e5)
  past <- lapply(pair, earlier, 1)
  truth <- log2(sigma(lm(pair$y ~ past$y)) / sigma(lm(pair$y ~ past$y + past$x)))
  result <- transfer_entropy_knn(pair, session = NULL, within = 1e4)
  expect_identical(result$tables, c(10L, 10L))
  expect_within(result$bits, c(truth, 0), 0.01)
})

test_that("ties, clock ticks and sessions of different levels give no flow", {
  withr::local_seed(3)
  n <- 4e4
  ticks <- function() diff(round(cumsum(c(3600, 1 + rpois(n, 3)) / 30), 3))
  expect_within(transfer_entropy_knn(ticks(), ticks())$bits, 0, 0.015)
  expect_within(transfer_entropy_knn(rbinom(n, 1, 0.1), rbinom(n, 1, 0.5))$bits, 0, 0.015)
  for (size in c(20, 400)) {
    session <- rep(seq_len(n / size), each = size)
    level <- rnorm(n / size, sd = 2)[session]
    expect_within(
      transfer_entropy_knn(level + rnorm(n), level + rnorm(n), session = session)$bits, 0, 0.015
    )
  }
  expect_identical(transfer_entropy_knn(rep(2, 100), rnorm(100))$bits, 0)
})

test_that("its test finds a flow, and not one that a given driver explains", {
  withr::local_seed(4)
  state <- runif(1500) < 0.5
  x <- c(state[-1], TRUE) * 2 + rnorm(1500)
  y <- state * 2 + rnorm(1500)
  expect_identical(transfer_entropy_knn(x, y, surrogates = 39)$p_value, 1 / 40)
  expect_gt(transfer_entropy_knn(x, y, given = state, surrogates = 39)$p_value, 0.05)
})

test_that("what it cannot take is refused by name", {
  x <- sin(1:100)
  expect_input_error(transfer_entropy_knn(x > 0, x), "transfer_entropy")
  expect_input_error(transfer_entropy_knn(x, x, history = 10, given = x), "at most 10 values")
  expect_warning(short <- transfer_entropy_knn(x[1:5], x[6:10], surrogates = 9), "Too few")
  expect_identical(c(short$bits, short$p_adjusted), c(NA_real_, NA_real_))
})
