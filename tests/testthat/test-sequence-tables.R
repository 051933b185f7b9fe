expect_counts <- function(codes, lags, bins, session) {
  tables <- lapply(lags, function(lag) reference_table(codes, lag, bins, session))
  rule <- bins_linear(bins, c(1, bins + 1))
  tuned <- stored_information(codes, lags, rule, session = session, within = "record")
  testthat::expect_identical(tuned$pairs, vapply(tables, sum, 0L))
  expect_within(tuned$plugin, vapply(tables, reference_plugin, 0), 1e-13)
}

test_that("counts are right across chunks, blocks, sessions and gaps", {
  withr::local_seed(1)
  for (run in 1:25) {
    size <- sample(c(1023, 1025, 2048, 5000, 20000), 1)
    bins <- sample(c(2, 7, 31, 32, 255), 1)
    codes <- replace(sample(bins, size, TRUE), sample(size, size %/% sample(c(3, 100), 1)), NA)
    session <- sort(sample(sample(c(1, 4, size %/% 12), 1), size, TRUE))
    expect_counts(codes, c(1, sample(2:9, 2)), bins, session)
  }
  expect_counts(sample(4, 5000, TRUE), c(1024, 2500, 4000), 4, NULL)
})

test_that("counting several lags at one increment gives the same tables", {
  withr::local_seed(2)
  size <- 150000
  codes <- replace(sample(4, size, TRUE), sample(size, 3000), NA)
  mixed <- sort(c(sample(6, size - 900, TRUE), runif(900, 3, 3.3) %/% 0.01 / 100))
  short <- sort(c(sample(9000, size - 1700, TRUE), rep(4500.5, 1700)))
  for (session in list(NULL, mixed, short)) {
    for (lags in list(1:11, c(5, 2, 2, 4), c(40, 1500, 1540, 7, 254, 255, 509))) {
      expect_counts(codes, lags, 4, session)
    }
  }
  together <- stored_information(factor(codes), 1:3, session = mixed)
  apart <- lapply(1:3, function(lag) stored_information(factor(codes), lag, session = mixed))
  expect_identical(together$se, do.call(rbind, apart)$se)
})

test_that("the route for pairs gives what any question gives", {
  withr::local_seed(4)
  shared <- c("bits", "plugin", "pairs", "strata", "correlation", "normalized")
  for (size in c(300, 20000, 400000)) {
    for (sessions in c(1, 3, size / 30)) {
      x <- replace(simulate_ar(size, 0.6), sample(size, size / 50), NA)
      session <- sort(sample(sessions, size, TRUE))
      pairs <- stored_information(x, 1:7, 6, session = session)
      # A condition that never varies sends the same question by the general route.
      joint <- stored_information(x, 1:7, 6, session = session, given = logical(size))
      expect_equal(as.list(joint[shared]), as.list(pairs[shared]), tolerance = 1e-11)
      # The routes differ only in the block to which a pair across two blocks gives its margins.
      expect_within(joint$se / pairs$se, 1, if (sessions == 1) 1e-4 else 100 / size + 0.03)
    }
  }
})

test_that("the portable kernels give what the tuned ones give", {
  x <- withr::with_seed(3, replace(exp(simulate_ar(120000, 0.5)), sample(120000, 500), NA))
  analyse <- function() {
    kinds <- list(3, 40, bins_linear(30), bins_log(9), bins_at(c(0, 1, 2, Inf)))
    list(
      lapply(kinds, function(bins) stored_information(x, 1:4, bins)),
      lapply(kinds, function(bins) transition_matrix(x, 2, bins)),
      stored_information(as.integer(x * 10)), history_information(x), lstor2(x, 0.5, 4, 10)
    )
  }
  expect_identical(with_portable_kernels(analyse()), analyse())
})

test_that("the correction is exact in sparse and in full tables, and where its two sums meet", {
  withr::local_seed(6)
  for (bins in c(2, 8, 20)) {
    for (mean in c(2, 10, 21.9, 22.1, 40)) {
      codes <- sample(rep_len(seq_len(bins), round(mean * bins^2) + 1))
      expected <- reference_corrected(reference_table(codes, 1))
      expect_within(stored_information(factor(codes))$bits, expected, 1e-10)
    }
  }
})
