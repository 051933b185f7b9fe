test_that("given sums the estimate over the states at the later event", {
  withr::local_seed(4)
  bout <- replace(cumsum(runif(6000) < 0.05) %% 2, 77, NA)
  table <- data.frame(irt = rexp(6000) * 5^replace(bout, 77, 0), bout, other = rnorm(6000))
  codes <- quantile_codes(table$irt, 4)
  result <- stored_information(table, 1:2, value = irt, given = bout)
  for (lag in 1:2) {
    expect_within(result$bits[lag], reference_conditional(earlier(codes, lag), codes, bout), 1e-10)
  }
  expect_identical(result$lower, c(0, 0))
  expect_gt(stored_information(table$irt)$lower, 0.03)
  expect_identical(stored_information(table$irt, 1:2, given = bout), result)
  both <- stored_information(table, value = irt, given = c(bout, other))
  known <- 10 * bout + quantile_codes(table$other, 4)
  expect_within(both$bits, reference_conditional(earlier(codes, 1), codes, known), 1e-10)
  expect_match(printed(both), "Given as known: bout, other")
  expect_gt(stored_information_test(table$irt, given = bout, surrogates = 99)$p_value, 0.05)
  expect_identical(stored_information_test(table$irt, surrogates = 99)$p_value, 0.01)
})

test_that("by default, a measured condition is binned finely enough not to pass for memory", {
  withr::local_seed(7)
  position <- rep(1:50, 400)
  expect_identical(stored_information(rlnorm(2e4, -log(position)), given = position)$lower, 0)
  level <- simulate_ar(2e4, 0.95)
  expect_lt(stored_information(3 * level + rnorm(2e4), given = level)$bits, 0.001)
})

test_that("what the bins of conditions hide is not called memory or flow", {
  withr::local_seed(10)
  for (size in c(3000, 3e4)) {
    run <- rep(seq_len(3e5 / size), each = size)
    levels <- list(g = simulate_ar(3e5, 0.95), h = simulate_ar(3e5, 0.95))
    x <- 2 * levels$g + 2 * levels$h + rnorm(3e5)
    result <- stored_information(x, given = levels, by = run)
    expect_within(mean(result$bits), 0, 0.005)
    expect_identical(max(result$lower), 0)
    driver <- simulate_ar(3e5 + 1, 0.5)
    follow <- function(rows) 2 * driver[rows] + rnorm(3e5)
    flow <- transfer_entropy(follow(-1), follow(-3e5 - 1), given = driver[-3e5 - 1], by = run)
    expect_within(mean(flow$bits), 0, 0.005)
    expect_identical(max(flow$lower), 0)
    real <- stored_information(levels$g / 3 + simulate_ar(3e5, 0.5), given = levels$g, by = run)
    expect_gt(min(real$lower), 0.05)
    expect_gt(real$lower[[1]], 0.06)
  }
  tests <- stored_information_test(x, given = levels, by = 0:299999 %/% 1500, surrogates = 19)
  expect_lte(mean(tests$p_value <= 0.05), 0.08)
  chosen <- stored_information(x, bins = 4, given = levels)
  expect_true(chosen$bits > 2 * chosen$se && chosen$lower == 0)
  expect_match(printed(chosen), "may come from what they hide")
  expect_identical(stored_information(x, given = x > 0)$leak_bound, 0)
})

test_that("sessions that are joined in a table show no memory or flow that each lacks", {
  withr::local_seed(15)
  size <- 12000
  for (events in c(50, 70, 120, 250)) {
    session <- (seq_len(size) - 1) %/% events + 1
    level <- rnorm(max(session))[session]
    slow <- simulate_ar(size, 0.9)
    follower <- c(stats::filter(c(0, slow[-size]) / 2 + rnorm(size, 0, 0.3), 0.5, "recursive"))
    choice <- 2 * (slow + level / 2) + rnorm(size) > 0
    phase <- seq_len(size) %/% 5 %% 6
    results <- list(
      stored_information(2 * slow + rnorm(size) + level, given = slow, session = session),
      stored_information(choice, given = slow + level / 2, session = session),
      transfer_entropy(follower + level, slow + level, session = session),
      transfer_entropy(follower + level, slow, session = session)
    )
    for (result in results) expect_true(abs(result$bits) < 0.015 && result$lower == 0)
    unlike <- stored_information(phase * level / 2 + rnorm(size), given = phase, session = session)
    expect_identical(unlike$lower, 0)
  }
})

test_that("short sessions stay apart if a condition acts differently in each, and not otherwise", {
  withr::local_seed(16)
  for (events in c(6, 12, 25, 50)) {
    session <- 0:11999 %/% events + 1
    state <- cumsum(runif(12000) < 0.2) %% 2
    x <- (2 * state - 1) * rnorm(max(session))[session] + rnorm(12000)
    result <- suppressWarnings(stored_information(x, given = state, session = session))
    expect_true(is.na(result$bits) || (result$bits < 0.02 && result$lower == 0))
    for (known in list(state, pmin(0:11999 %% events %/% 5, 5))) {
      real <- stored_information(known + simulate_ar(12000, 0.5), given = known, session = session)
      expect_gt(real$lower, 0.03)
    }
  }
})

test_that("a condition's extra bins never cost a deep history its estimate", {
  withr::local_seed(11)
  level <- simulate_ar(2e4, 0.95)
  x <- level + rnorm(2e4)
  deep <- history_information(x, 1:4, given = level)
  expect_false(anyNA(deep$bits))
  expect_identical(deep$bits[[1]], stored_information(x, given = level)$bits)
  expect_equal(mean(local_information(x, given = level), na.rm = TRUE), deep$bits[[1]])
})
