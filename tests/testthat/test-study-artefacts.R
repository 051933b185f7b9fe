# Ten subjects in two conditions. `draw(condition)` gives one subject's `session` and `x`.
compare_drawn <- function(draw) {
  design <- expand.grid(subject = 1:10, condition = 1:2)
  rows <- Map(function(subject, condition) {
    data.frame(subject, condition, draw(condition))
  }, design$subject, design$condition)
  result <- stored_information(
    do.call(rbind, rows), 1, 3,
    value = "x", session = "session", by = c("subject", "condition")
  )
  list(result = result, comparison = compare_information(result, "condition", "subject"))
}

in_sessions <- function(events, phi) {
  session <- rep(seq_len(3000 / events), each = events)
  data.frame(session, x = simulate_ar(3000, phi) + rnorm(max(session))[session])
}

test_that("conditions do not differ just because of their sessions' length or their clock", {
  withr::local_seed(1)
  on_clock <- function(condition) {
    times <- cumsum(rnorm(3000, 0.35, 0.04) * c(1, 10)[condition])
    data.frame(session = 1, x = diff(round(times, 1)))
  }
  for (draw in list(function(condition) in_sessions(c(15, 300)[condition], 0.5), on_clock)) {
    found <- compare_drawn(draw)
    expect_lt(t.test(bits ~ condition, found$result)$p.value, 0.001)
    expect_gt(found$comparison$p_value, 0.05)
    expect_true(found$comparison$lower < 0 && found$comparison$upper > 0)
    expect_match(printed(found$comparison), "artefact_bound")
  }
})

test_that("sessions of one length leave the plain test, and a larger difference is still found", {
  withr::local_seed(2)
  alike <- compare_drawn(function(condition) in_sessions(15, c(0, 0.6)[condition]))
  sides <- split(alike$result$bits, alike$result$condition)
  expect_equal(alike$comparison$p_value, t.test(sides[[2]], sides[[1]], paired = TRUE)$p.value)
  expect_identical(alike$comparison$artefact_bound, 0)

  unlike <- compare_drawn(function(condition) {
    in_sessions(c(60, 1000)[condition], c(0.3, 0.6)[condition])
  })
  sides <- split(unlike$result$bits, unlike$result$condition)
  bound <- unlike$comparison$artefact_bound
  shifted <- t.test(sides[[2]], sides[[1]], paired = TRUE, mu = bound)
  expect_gt(bound, 0)
  expect_equal(unlike$comparison$p_value, shifted$p.value)
  expect_equal(c(unlike$comparison$lower + bound, unlike$comparison$upper), c(shifted$conf.int))
  expect_lt(unlike$comparison$p_value, 0.001)
})
