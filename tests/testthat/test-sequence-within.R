test_that("bits is the mean of the sessions' own estimates, weighted by pairs", {
  withr::local_seed(1)
  for (sessions in c(3, 25)) {
    session <- rep(seq_len(sessions), sample(150:900, sessions))
    x <- exp(simulate_ar(length(session), 0.5) + rnorm(sessions)[session])
    x[sample(length(x), 40)] <- NA
    own <- lapply(split(x, session), function(own) reference_table(quantile_codes(own, 8), 2))
    pairs <- vapply(own, sum, 0L)
    result <- stored_information(x, 2, session = session)
    expect_identical(c(result$pairs, result$tables), c(sum(pairs), length(own)))
    expect_within(result$bits, weighted.mean(sapply(own, reference_corrected), pairs), 1e-10)
    expect_within(result$plugin, weighted.mean(sapply(own, reference_plugin), pairs), 1e-12)
  }
  # With many sessions, the standard error is that of a weighted mean of their estimates.
  weights <- pairs / sum(pairs)
  spread <- sum((weights * (sapply(own, reference_corrected) - result$bits))^2)
  expect_equal(result$se, sqrt(spread / (1 - sum(weights^2))))
})

test_that("differences between sessions are no information, unless the record is asked for", {
  withr::local_seed(1)
  s <- rep(1:20, each = 500)
  x <- rgamma(1e4, 2) / s
  result <- stored_information(x, session = s)
  expect_true(abs(result$bits) < 0.01 && result$lower == 0)
  expect_match(printed(result), "Within sessions")
  expect_within(history_information(x, session = s)$bits, 0, 0.02)
  expect_within(bin_sweep(x, c(4, 12), session = s)$bits, 0, 0.015)
  expect_gt(stored_information(x, session = s, within = "record")$bits, 0.15)
  expect_match(printed(stored_information(x)), "name them in `session`")
})

test_that("short sessions join their neighbours, unless they differ", {
  withr::local_seed(2)
  for (events in c(5, 10, 20, 50)) {
    session <- rep(seq_len(20000 / events), each = events)
    steady <- stored_information(simulate_ar(20000, 0.8), session = session)
    expect_within(steady$bits, 0.635, 0.05)
    expect_equal(steady$pairs, 20000 - max(session))
    expect_gt(steady$pairs_per_cell, 2)
    differing <- rnorm(20000) + rnorm(max(session))[session]
    for (x in list(differing, cut(differing, c(-Inf, -1, 0, 1, Inf)))) {
      if (events == 5) {
        expect_warning(result <- stored_information(x, session = session), "differ too much")
        expect_identical(result$bits, NA_real_)
      } else {
        result <- stored_information(x, session = session)
        expect_true(result$bits < 0.02 && result$lower == 0)
      }
    }
  }
})

test_that("memory does not hide that very short sessions differ", {
  withr::local_seed(8)
  for (events in 4:8) {
    session <- rep(1:3000, each = events)
    steady <- simulate_ar(length(session), 0.5) * sqrt(0.75)
    expect_within(stored_information(steady, session = session)$bits, 0.184, 0.025)
    differing <- steady + rnorm(3000)[session]
    for (analyse in list(stored_information, local_information)) {
      expect_warning(suppressMessages(analyse(differing, session = session)), "differ too much")
    }
    # From times, each session starts with a missing interval.
    rows <- rep(1:3000, each = events + 1)
    times <- c(apply(rbind(0, matrix(exp(differing), events)), 2, cumsum))
    expect_warning(stored_information(interevent_times(times, rows), session = rows), "differ too")
  }
})

test_that("the interval holds the memory that a short session's own level absorbs", {
  withr::local_seed(9)
  for (phi in c(0.5, 0.8)) {
    long <- simulate_ar(2e5, phi)
    for (events in c(10, 15, 30, 60)) {
      session <- rep(1:400, each = events)
      x <- simulate_ar(length(session), phi) + rnorm(400, sd = 2)[session]
      result <- stored_information(x, session = session)
      truth <- stored_information(long, bins = result$bins)$bits
      expect_true(result$lower < truth && truth < result$upper)
      expect_identical(grepl("real memory reads low", printed(result)), events <= 30)
    }
  }
})

test_that("the interval holds the truth when memory hides that a few very short sessions differ", {
  withr::local_seed(12)
  session <- rep(1:(100 * 240), each = 5)
  x <- simulate_ar(length(session), 0.8) + rnorm(max(session))[session]
  run <- (session - 1) %/% 240
  result <- suppressWarnings(stored_information(x, 1, 8, session = session, by = run))
  joined <- result[!is.na(result$bits), ]
  expect_gt(nrow(joined), 10)
  expect_gte(mean(joined$lower < 0.636), 0.93)
})

test_that("many short sessions show nothing at distant lags, or between unrelated series", {
  withr::local_seed(13)
  for (events in c(30, 100, 400)) {
    session <- rep(seq_len(60000 / events), each = events)
    draw <- function(phi) simulate_ar(60000, phi) + rnorm(max(session))[session]
    for (phi in c(0.8, -0.8)) {
      x <- draw(phi)
      lags <- stored_information(x, c(1, 20), session = session)
      expect_identical(lags$lower > 0.15, c(TRUE, FALSE))
      expect_identical(lags$lower[[2]], 0)
      expect_identical(stored_information(x > 0, 20, session = session)$lower, 0)
      expect_identical(cross_information(x, draw(phi), session = session)$lower, 0)
    }
  }
  expect_match(printed(stored_information(draw(0.8), 20, session = session)), "short_bound")
  expect_identical(stored_information(x, 1:2)$short_bound, c(0, 0))
  cycle <- stored_information(rep(1:4, 15000), 20, session = session)
  expect_within(cycle$lower, 2, 0.01)
  noisy <- stored_information(simulate_cycle(60000, 1:4, 0.1), session = session)
  expect_within(c(noisy$lower, noisy$upper), 2, 0.05)
})

test_that("the interval holds the truth for alternating choices in short sessions", {
  withr::local_seed(14)
  session <- rep(1:3000, each = 15)
  x <- ifelse(session %% 4 == 0, 0, cumsum(runif(45000) < 0.65) %% 2)
  result <- stored_information(factor(x), session = session)
  truth <- 0.75 * (1 + 0.65 * log2(0.65) + 0.35 * log2(0.35))
  expect_true(result$lower > 0 && result$lower < truth && truth < result$upper)
})

test_that("short sessions that differ get fewer bins, or no estimate beside longer ones", {
  withr::local_seed(6)
  session <- rep(1:200, each = 40)
  x <- simulate_ar(8000, 0.5) + rnorm(200)[session]
  result <- stored_information(x, session = session)
  expect_identical(c(result$bins, result$tables), c(4L, 200L))
  expect_within(result$bits, stored_information(simulate_ar(1e6, 0.5), bins = 4)$bits, 0.03)
  expect_warning(
    beside <- stored_information(
      c(x, rnorm(2000)),
      session = c(session, rep(0, 2000)), by = rep(1:3, c(8000, 1000, 1000))
    ),
    "`bins = 6`"
  )
  expect_identical(is.na(beside$bits), c(TRUE, FALSE, FALSE))
})

test_that("windows take out drift inside a session", {
  withr::local_seed(3)
  session <- rep(1:10, each = 1000)
  x <- simulate_ar(1e4, 0.3) + rnorm(10, sd = 0.5)[session] + seq(0, 3, length.out = 1000)
  windows <- stored_information(x, session = session, within = 200)
  expect_within(windows$bits, 0.061, 0.025)
  expect_identical(windows$bits, stored_information(x, session = rep(1:50, each = 200))$bits)
  expect_gt(stored_information(x, session = session)$lower, 0.2)
  expect_match(printed(windows), "windows of about 200")
})

test_that("estimates, histories and local values agree on what they measure", {
  withr::local_seed(5)
  session <- rep(1:12, sample(c(30, 200, 700), 12, TRUE))
  x <- replace(simulate_ar(length(session), 0.2) + session %% 3, 1:9 * 50, NA)
  for (within in list("session", "record", 150)) {
    for (given in list(NULL, seq_along(x) %% 3 == 0)) {
      analyse <- function(f, ...) f(x, 1, 5, session = session, within = within, given = given, ...)
      result <- analyse(stored_information)
      expect_equal(analyse(history_information)$bits, result$bits)
      local <- analyse(local_information)
      expect_equal(c(mean(local, na.rm = TRUE), sum(!is.na(local))), c(result$bits, result$pairs))
      expect_equal(mean(analyse(local_information, corrected = FALSE), na.rm = TRUE), result$plugin)
    }
  }
})

test_that("no estimate or interval exceeds the logarithm of the number of states", {
  for (states in 2:7) {
    for (turns in c(3, 10, 30)) {
      result <- stored_information(factor(rep(seq_len(states), turns)), 1:2)
      expect_lte(max(result$bits, result$lower, result$upper), log2(states))
    }
  }
})

test_that("rare symbols seldom give an interval above 0", {
  rare <- withr::with_seed(1, runif(2e6) < 0.03)
  expect_lte(mean(stored_information(rare, by = rep(1:1000, each = 2000))$lower > 0), 0.04)
})

test_that("within and given are checked", {
  expect_input_error(stored_information(geyser_waits(), within = "day"), '"session", "record" or')
  expect_input_error(stored_information(geyser_waits(), within = 5), "from 20")
  expect_input_error(stored_information(geyser_waits(), given = 1:3), "each of the 299")
})
