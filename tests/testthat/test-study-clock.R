# Two groups of eight. `draw(group)` gives one subject's intervals.
stored_by_group <- function(draw) {
  rows <- lapply(1:16, function(subject) {
    group <- 1 + (subject > 8)
    data.frame(subject, group, interval = draw(group))
  })
  stored_information(do.call(rbind, rows), value = "interval", by = c("group", "subject"))
}

test_that("a difference that the clock made has the plain t, no p-value, and the reason", {
  withr::local_seed(1)
  stored <- stored_by_group(function(group) {
    diff(round(cumsum(7 + c(0.4, 1)[group] * rnorm(5000))))
  })
  plain <- with(stored, t.test(bits[group == 2], bits[group == 1]))
  comparison <- compare_information(stored, group, subject)
  expect_lt(plain$p.value, 0.001)
  expect_equal(comparison$statistic, unname(plain$statistic))
  expect_equal(c(comparison$lower, comparison$upper), c(plain$conf.int))
  expect_identical(c(comparison$p_value, comparison$p_adjusted), c(NA_real_, NA_real_))
  expect_match(printed(comparison), "no p-value, because the coarse clock alone")
  expect_match(plot(comparison)$labels$caption, "clock")
  against_zero <- compare_information(stored, subject = subject, by = group)
  expect_identical(against_zero$p_value[[1]], NA_real_)
  expect_warning(compare_information(stored, group, subject, value = normalized), "clock is coarse")
})

test_that("the clock counts by what it adds to the higher mean and hides of the lower", {
  values <- data.frame(subject = 1:4, side = rep(c("a", "b"), each = 4))
  values$bits <- c(0.10, 0.11, 0.12, 0.13, 0.20, 0.22, 0.21, 0.23)
  compare <- function(bound, loss) {
    values[c("clock_bound", "clock_loss")] <- list(rep(bound, each = 4), rep(loss, each = 4))
    compare_information(values, side, subject)
  }
  plain <- compare_information(values, side, subject)
  expect_identical(compare(bound = c(1, 0), loss = c(0, 1))$p_value, plain$p_value)
  small <- compare(bound = c(0, 0.03), loss = c(0.05, 0))
  expect_equal(c(small$clock_effect, small$p_value), c(0.08, plain$p_value))
  # The interval starts at 0.087.
  expect_identical(compare(bound = c(0, 0.04), loss = c(0.05, 0))$p_value, NA_real_)
  values$bits[5:8] <- c(0.12, 0.10, 0.15, 0.13)
  unclear <- t.test(values$bits[5:8], values$bits[1:4], paired = TRUE)
  expect_t_test(compare(bound = c(1, 1), loss = c(1, 1)), unclear)
})

test_that("a test without a p-value still counts in the others' adjustment", {
  values <- expand.grid(subject = 1:4, lag = 1:2)
  values <- transform(values, bits = 0.1 + subject / 100, clock_bound = c(1, 0)[lag])
  tested <- compare_information(values, subject = subject)
  expect_equal(tested$p_adjusted, c(NA, 2 * t.test(0.1 + 1:4 / 100)$p.value))
})
