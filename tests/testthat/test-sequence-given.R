test_that("each state of a symbol at the later event has a table", {
  withr::local_seed(4)
  bout <- replace(cumsum(runif(6000) < 0.05) %% 2 == 1, 77, NA)
  table <- data.frame(irt = rexp(6000) * 5^replace(bout, 77, 0), bout, other = gl(3, 1, 6000))
  codes <- quantile_codes(table$irt, 8)
  result <- stored_information(table, 1:2, value = irt, given = bout)
  for (lag in 1:2) {
    expect_within(result$bits[lag], reference_conditional(earlier(codes, lag), codes, bout), 1e-10)
  }
  expect_within(c(result$lower, result$upper), 0, 0.015)
  expect_gt(stored_information(table$irt)$lower, 0.03)
  expect_identical(stored_information(table$irt, 1:2, given = bout), result)
  both <- stored_information(table, value = irt, given = c(bout, other))
  known <- joint(table[c("bout", "other")])
  expect_within(both$bits, reference_conditional(earlier(codes, 1), codes, known), 1e-10)
  expect_identical(both$tables, 6L)
  expect_match(printed(both), "Given as known: bout, other")
  expect_gt(stored_information_test(table$irt, given = bout, surrogates = 99)$p_value, 0.05)
  expect_identical(stored_information_test(table$irt, surrogates = 99)$p_value, 0.01)
})

test_that("measured conditions give the matched sets of the plain-R estimator", {
  reference <- reference_estimator()
  withr::local_seed(5)
  for (size in c(25, 90, 700, 5000)) {
    data <- differing_sessions(0.4, size, max(1, 4000 %/% size))
    given <- cbind(near = data$x + rnorm(nrow(data)), tied = rpois(nrow(data), 2))
    codes <- factor(quantile_codes(data$x, 8))
    for (columns in list(1, 2, 1:2)) {
      some <- given[, columns, drop = FALSE]
      result <- stored_information(codes, 2, session = data$session, given = as.data.frame(some))
      expect_within(result$bits, reference$stored_bits(codes, data$session, 2, some), 1e-4)
    }
  }
})

test_that("what conditions explain is not called memory or flow, and real memory stays", {
  withr::local_seed(10)
  position <- rep(1:50, 400)
  expect_within(stored_information(rlnorm(2e4, -log(position)), given = position)$bits, 0, 0.002)
  for (size in c(3000, 3e4)) {
    run <- rep(seq_len(1.5e5 / size), each = size)
    levels <- list(g = simulate_ar(1.5e5, 0.95), h = simulate_ar(1.5e5, 0.95))
    x <- 2 * levels$g + 2 * levels$h + rnorm(1.5e5)
    result <- stored_information(x, given = levels, by = run)
    expect_within(mean(result$bits), 0, 0.005)
    expect_within(c(result$lower, result$upper), 0, 0.025)
    driver <- simulate_ar(1.5e5 + 1, 0.5)
    follow <- function(rows) 2 * driver[rows] + rnorm(1.5e5)
    flow <- transfer_entropy(follow(-1), follow(-1.5e5 - 1), given = head(driver, -1), by = run)
    expect_within(mean(flow$bits), 0, 0.005)
    real <- stored_information(levels$g / 3 + simulate_ar(1.5e5, 0.5), given = levels$g, by = run)
    expect_within(real$bits, 0.18, 0.06)
  }
})

test_that("sessions that differ show no memory or flow that each lacks", {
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
      stored_information(phase * level / 2 + rnorm(size), given = factor(phase), session = session),
      transfer_entropy(follower + level, slow + level, session = session),
      transfer_entropy(follower + level, slow, session = session)
    )
    for (result in results) {
      expect_within(c(result$bits, result$upper), 0, 0.03)
      expect_within(result$bits, 0, 0.015)
      expect_lt(result$lower, 0.001) # A strong condition leaves a trace in sessions of 50.
    }
  }
})

test_that("a condition that acts differently in each session is not memory", {
  withr::local_seed(16)
  for (events in c(25, 50)) {
    session <- 0:11999 %/% events + 1
    state <- cumsum(runif(12000) < 0.2) %% 2 == 1
    x <- (2 * state - 1) * rnorm(max(session))[session] + rnorm(12000)
    expect_within(stored_information(x, given = state, session = session)$bits, 0, 0.01)
    real <- stored_information(state + simulate_ar(12000, 0.5), given = state, session = session)
    expect_within(real$bits, 0.14, 0.06)
  }
})

test_that("sessions too short to match give NA, since the condition would be ignored", {
  data <- withr::with_seed(17, differing_sessions(0.9, 12, 300))
  expect_warning(result <- by_run(data, given = data$x), "under 16 pairs(.|\n)*as factors")
  expect_identical(result$bits, NA_real_)
})

test_that("a measured condition costs a history no depth", {
  withr::local_seed(11)
  level <- simulate_ar(2e4, 0.95)
  x <- level + rnorm(2e4)
  deep <- history_information(x, 1:4, given = level)
  expect_within(c(deep$bits, deep$gain), 0, 0.02)
  expect_identical(deep$bits[[1]], stored_information(x, 1, 4, given = level)$bits)
})

test_that("chosen bins with more cells than pairs give NA where events are matched", {
  withr::local_seed(1)
  x <- rnorm(2000)
  y <- rnorm(2000)
  expect_warning(matched <- stored_information(x, bins = 60, given = y), "one for each cell")
  expect_warning(flow <- transfer_entropy(x, y, bins = 16), "one for each cell")
  expect_warning(widest <- transfer_entropy(x, y, bins = 255), "one for each cell")
  expect_true(all(is.na(c(matched$bits, flow$bits, widest$bits))))
  expect_within(transfer_entropy(x, y, bins = 8)$bits, 0, 0.04)
  expect_within(stored_information(x, bins = 60)$bits, 0, 0.1)
})
