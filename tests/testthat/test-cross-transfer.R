test_that("plugin equals that of RTransferEntropy and of infotheo", {
  skip_if_not_installed("RTransferEntropy")
  skip_if_not_installed("infotheo")
  withr::local_seed(1)
  codes <- lapply(coupled_pair(3000), function(x) findInterval(x, c(-1, 0, 1)))
  peer <- RTransferEntropy::calc_te(codes$x, codes$y, type = "limits", limits = c(0.5, 1.5, 2.5))
  expect_within(transfer_entropy(factor(codes$x), factor(codes$y))$plugin, peer, 1e-9)
  expect_within(transfer_entropy(codes$x, codes$y)$plugin, peer, 1e-9)
  now <- 4:3000
  nats <- infotheo::condinformation(
    4 * codes$x[now - 2] + codes$x[now - 3], codes$y[now], 4 * codes$y[now - 1] + codes$y[now - 2]
  )
  deep <- transfer_entropy(codes$x, codes$y, 2, history = 2, source_history = 2)
  expect_within(deep$plugin, nats / log(2), 1e-9)
})

test_that("gaps, sessions, histories and conditions give what plain R gives", {
  withr::local_seed(2)
  for (run in 1:12) {
    n <- sample(300:900, 1)
    draw <- function() replace(sample(sample(2:4, 1), n, TRUE), runif(n) < 0.03, NA)
    x <- draw()
    y <- ifelse(runif(n) < 0.4, earlier(x, 1), draw())
    z <- draw()
    session <- sort(sample(3, n, TRUE))
    back <- function(by, codes) {
      replace(earlier(codes, by), !(earlier(session, by) == session) %in% TRUE, NA)
    }
    steps <- sample(2, 3, TRUE)
    result <- transfer_entropy(
      factor(x), factor(y), steps[1],
      history = steps[2], source_history = steps[3], given = factor(z), session = session,
      within = "record"
    )
    source <- joint(lapply(steps[1] + seq_len(steps[3]) - 1, back, x))
    known <- joint(c(lapply(seq_len(steps[2]), back, y), list(z)))
    expect_within(result$plugin, reference_conditional(source, y, known, reference_plugin), 1e-9)
    expect_within(result$bits, reference_conditional(source, y, known), 1e-8)
  }
})

test_that("the ring of tent maps gives Schreiber's value", {
  withr::local_seed(3)
  coupling <- 0.05
  state <- runif(100)
  record <- matrix(FALSE, 21000, 100)
  for (t in seq_len(nrow(record))) {
    mixed <- coupling * state[c(100, 1:99)] + (1 - coupling) * state
    state <- 2 * pmin(mixed, 1 - mixed)
    record[t, ] <- state > 0.5
  }
  record <- record[-(1:1000), ]
  site <- rep(1:100, each = nrow(record))
  forward <- transfer_entropy(c(record[, c(100, 1:99)]), c(record), session = site)
  expect_within(sqrt(forward$bits * log(2)) / coupling, 0.77, 0.03)
  expect_lt(
    transfer_entropy(c(record), c(record[, c(100, 1:99)]), session = site)$bits, forward$bits / 10
  )
})

test_that("the finer past stops a flow backwards, and chosen bins apply to all", {
  withr::local_seed(4)
  pair <- coupled_pair(2e5, 0.5 * sqrt(1 - 0.81), memory = 0.9)
  expect_lt(transfer_entropy(pair$y, pair$x)$bits, 0.001)
  chosen <- transfer_entropy(pair$y, pair$x, bins = 4)
  expect_within(chosen$bits, 0.004, 0.002)
  codes <- lapply(pair, quantile_codes, 4)
  expected <- reference_conditional(
    earlier(codes$y, 1), codes$x, earlier(codes$x, 1), reference_plugin
  )
  expect_within(chosen$plugin, expected, 1e-9)
  expect_identical(c(chosen$past_bins, transfer_entropy(pair$y, pair$x)$past_bins), c(4L, 16L))
})

test_that("sessions are averaged, so their differences are no flow", {
  withr::local_seed(5)
  session <- rep(1:10, each = 1000)
  level <- rnorm(10, sd = 2)[session]
  data <- data.frame(x = level + rnorm(1e4), y = level + rnorm(1e4), session)
  apart <- transfer_entropy(data, from = x, to = y, by = session)
  within <- transfer_entropy(data, from = x, to = y, session = session)
  expect_within(within$bits, weighted.mean(apart$bits, apart$pairs), 1e-12)
  expect_identical(within$lower, 0)
  expect_gt(
    transfer_entropy(data, from = x, to = y, session = session, within = "record")$bits, 0.04
  )
})

test_that("a constant series gives 0, and too deep a history NA", {
  withr::local_seed(6)
  x <- rnorm(1000)
  constant <- transfer_entropy(data.frame(x, flat = 1), surrogates = 19)
  expect_identical(c(constant$bits, constant$upper), rep(0, 4))
  expect_identical(c(constant$p_value, constant$p_adjusted), rep(1, 4))
  expect_warning(
    deep <- transfer_entropy(x, rev(x), history = 20, surrogates = 9), "Too few pairs",
    class = "storedinfo_warning"
  )
  expect_identical(c(deep$bits, deep$p_value, deep$p_adjusted), rep(NA_real_, 3))
  expect_warning(far <- transfer_entropy(x, rev(x), c(1, 2^31 - 1), source_history = 2), "lag")
  expect_identical(far$pairs, c(998L, 0L))
  # There could be 200^61 states.
  huge <- transfer_entropy(x, rev(x), bins = 200, history = 30, source_history = 30, surrogates = 9)
  expect_identical(c(huge$bits, huge$p_value), c(0, 1))
  expect_input_error(transfer_entropy(x, x, history = 0), "history")
  expect_input_error(transfer_entropy(x, x, source_history = 65), "source_history")
  expect_input_error(transfer_entropy(x, x, lags = 0), "lags")
})

test_that("the default falls back only when the pair's own table is too sparse", {
  withr::local_seed(7)
  short <- transfer_entropy(rnorm(300), rnorm(300))
  expect_identical(c(short$bins, short$past_bins), c(3L, 12L))
  expect_match(printed(short), "fewer were used")
  expect_identical(transfer_entropy(sample(letters[1:6], 1000, TRUE), rnorm(1000))$bins, 4L)
  gappy <- matrix(replace(rnorm(4e4), runif(4e4) < 0.2, NA), ncol = 20)
  expect_identical(unique(transfer_entropy(gappy)$bins), 4L)
})

test_that("small whole numbers give what any other few values give", {
  withr::local_seed(8)
  session <- rep(1:5, each = 600)
  for (values in list(
    1:4, c(0, 1), c(-4, 3, 25), c(-5, 26), c(0, 26), c(1:3, NA), c(1:3, Inf), 1:13, 7L
  )) {
    draw <- function() c(rep(values[1], 70), values[sample(length(values), 2930, TRUE)])
    x <- draw()
    y <- ifelse(runif(3000) < 0.3, earlier(x, 1), draw())
    expect_equal(
      transfer_entropy(x, y, session = session),
      transfer_entropy(x + 100, y + 100, session = session)
    )
  }
})

test_that("a factor gives what its labels give as text", {
  withr::local_seed(9)
  y <- sample(c("a", "b"), 500, TRUE)
  for (labels in list(
    c("1", "2"), c("a", "B_2"), c("a", "a "), c("a", "n/a", "b"), c("a", "", "b")
  )) {
    x <- sample(labels, 500, TRUE)
    expect_equal(transfer_entropy(factor(x, labels), y), transfer_entropy(x, y))
    expect_equal(transfer_entropy(y, factor(x, c(labels, "9"))), transfer_entropy(y, x))
  }
})
