test_that("the trees find what brute force finds, in any number of dimensions and any window", {
  withr::local_seed(1)
  for (known in c(0, 1, 2, 4, 10)) {
    axes <- lapply(seq_len(2 + known), function(role) scores_of(simulate_ar(400, 0.9), role))
    for (window in c(0, 7)) {
      expect_within(
        cpp_neighbour_information(axes, 3, window),
        brute_force_knn(axes[[1]], axes[[2]], 3, axes[-(1:2)], window), 1e-10
      )
    }
  }
})

test_that("gaps leave out only the events that need them", {
  withr::local_seed(1)
  pair <- coupled_pair(600)
  pair$x[c(5, 77)] <- c(NA, Inf)
  z <- replace(rnorm(600), 300, NA)
  result <- transfer_entropy_knn(pair$x, pair$y, 2, history = 4, given = z)
  expect_identical(c(result$pairs, result$history), c(593L, 4L))
})

test_that("independent smooth series give about 0, and say which points were kept apart", {
  skip_on_cran()
  withr::local_seed(1)
  smooth <- function() data.frame(x = smooth_series(), y = smooth_series())
  for (history in list(NULL, 1)) {
    result <- flow_runs(smooth, 20, transfer_entropy_knn, history = history)
    expect_within(mean(result$bits), 0, 2.5 * sd(result$bits) / sqrt(20))
    expect_within(mean(result$theiler_window), 35, 8)
  }
  expect_match(printed(transfer_entropy_knn(smooth())), "events apart were not neighbours")
})

test_that("a deep history or idle conditions still leave something to shuffle", {
  withr::local_seed(1)
  x <- rnorm(300)
  y <- previous(x) + rnorm(300) / 10
  idle <- as.data.frame(matrix(rnorm(1200), 300))
  expect_identical(transfer_entropy_knn(x, y, history = 5, surrogates = 199)$p_value, 0.005)
  expect_identical(transfer_entropy_knn(x, y, given = idle, surrogates = 199)$p_value, 0.005)
})

test_that("its test finds a flow that moves neither the mean nor the spread", {
  withr::local_seed(2)
  x <- runif(1000)
  y <- (8 * previous(x) + rnorm(1000) / 20) %% 1
  expect_identical(transfer_entropy_knn(x, y, surrogates = 99)$p_value, 0.01)
})

test_that("the length of the sessions hardly changes it", {
  withr::local_seed(3)
  for (size in c(500, 2000)) {
    draw <- function() copied_in_sessions(size, 8000 / size)
    expect_within(mean(flow_runs(draw, 4, transfer_entropy_knn)$bits), 0.5, 0.025)
  }
})

test_that("a Gaussian pair gives half the log of a ratio of residual variances", {
  skip_on_cran()
  withr::local_seed(2)
  pair <- coupled_pair(1e5)
  past <- lapply(pair, earlier, 1)
  truth <- log2(sigma(lm(pair$y ~ past$y)) / sigma(lm(pair$y ~ past$y + past$x)))
  result <- transfer_entropy_knn(pair, session = NULL, within = 1e4)
  expect_identical(result$strata, c(10L, 10L))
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
