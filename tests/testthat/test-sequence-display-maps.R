test_that("the mean map's edges are not drawn into a long tail", {
  withr::local_seed(1)
  size <- 16 * 2000
  ticks <- sample(c(0.12, 0.14, 0.16), size, TRUE, c(0.25, 0.5, 0.25))
  licks <- data.frame(rat = rep(1:16, each = 2000), x = ticks)
  pauses <- runif(size) < 0.05
  licks$x[pauses] <- round(rexp(sum(pauses), 1 / 60) / 0.02) * 0.02
  cells <- plot(transition_matrix(licks, value = x, by = rat))$data
  expect_within(max(cells$to_lower), 0.16, 0.025)
  expect_gt(max(cells$to_upper), 100)
})

test_that("maps are averaged over subjects, and never over a condition", {
  maps <- transition_matrix(made_up_study(8, 1), bins = 3, value = irt, by = c(subject, schedule))
  expect_identical(panels(plot(maps)), c("schedule VI", "schedule VR"))
})
