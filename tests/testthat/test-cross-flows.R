test_that("the test holds its level where one surrogate alone would not", {
  skip_on_cran()
  withr::local_seed(1)
  run <- rep(1:100, each = 1500)
  n <- length(run)
  bouts <- function() rexp(n) * ifelse(cumsum(runif(n) < 0.02) %% 2 == 0, 0.2, 2)
  trend <- rep_len(seq(0, 4, length.out = 1500), n)
  rejected <- function(x, y, given = NULL) {
    mean(transfer_entropy(x, y, given = given, by = run, surrogates = 39)$p_value <= 0.05)
  }
  expect_lte(rejected(bouts(), bouts()), 0.1)
  expect_lte(rejected(trend + rnorm(n), trend + rnorm(n)), 0.1)
  z <- rnorm(n)
  expect_lte(rejected(c(z[-1], 0) + rnorm(n) / 2, z + rnorm(n) / 2, z), 0.1)
  pair <- coupled_pair(n, 0.25)
  expect_gte(rejected(pair$x, pair$y, z), 0.5)
  expect_lte(rejected(pair$y, pair$x), 0.1)
  expect_gte(rejected(pair$x, pair$y), 0.9)
})

test_that("the test finds nothing where nothing flows, and finds weak flows", {
  skip_on_cran()
  withr::local_seed(1)
  for (name in names(no_flows)) {
    result <- flow_runs(no_flows[[name]], 200, surrogates = 39)
    expect_lte(mean(result$p_value <= 0.05), 0.09, label = name)
    expect_within(mean(result$bits), 0, 0.005)
  }
  found <- vapply(real_flows, function(draw) {
    mean(flow_runs(draw, 600, surrogates = 39)$p_value <= 0.05)
  }, 0)
  expect_true(all(found >= c(0.66, 0.92, 0.82, 0.95)))
})

test_that("a follower that reveals a weak second step of the target sends no flow", {
  skip_on_cran()
  withr::local_seed(2)
  chain <- function() {
    y <- driven_by(restarted(rnorm(2e4), 2e4, 0.5), 0.5)
    data.frame(x = driven_by(y, 0.5), y)
  }
  expect_lte(mean(flow_runs(chain, 100, surrogates = 19)$p_value <= 0.05), 0.09)
})

test_that("the null band is on the scale of bits, however the source's states are counted", {
  withr::local_seed(2)
  x <- sample(letters[1:7], 2e4, TRUE)
  y <- sample(letters[1:3], 2e4, TRUE)
  for (depth in c(1, 3)) {
    result <- transfer_entropy(x, y, history = 2, source_history = depth, surrogates = 199)
    expect_within(result$null_mean, 0, result$null_upper / 2)
    # The band's width is that of chi-squared noise, in bits.
    spread <- sqrt(2 * 9 * 2 * (7^depth - 1)) / (2 * 2e4 * log(2))
    expect_within((result$null_upper - result$null_lower) / (2 * 1.645 * spread), 1, 0.25)
  }
})

test_that("p_adjusted covers all the pairs and lags of a group", {
  withr::local_seed(3)
  noise <- as.data.frame(matrix(rnorm(24e4), ncol = 4))
  noise$run <- rep(1:100, each = 600)
  result <- transfer_entropy(noise, lags = 1:2, by = run, surrogates = 39)
  expect_true(all(result$p_adjusted >= result$p_value))
  any_found <- function(p) mean(tapply(p <= 0.05, result$run, any))
  expect_gt(any_found(result$p_value), 0.3)
  expect_lte(any_found(result$p_adjusted), 0.1)
})

test_that("threads and kernels all give the serial result", {
  withr::local_preserve_seed()
  serial <- withr::with_options(list(storedinfo.threads = 1), tested_flows())
  expect_identical(withr::with_options(list(storedinfo.threads = 2), tested_flows()), serial)
  expect_identical(with_portable_kernels(tested_flows()), serial)
})

test_that("without a test, no random number is used", {
  withr::local_seed(5)
  pair <- coupled_pair(600)
  log <- published_trains(300)
  seed <- .Random.seed
  transfer_entropy(pair)
  transfer_entropy_knn(pair)
  event_transfer(log, time, event)
  expect_identical(.Random.seed, seed)
})
