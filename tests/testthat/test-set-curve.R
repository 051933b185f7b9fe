test_that("all of the paper's Table I is reproduced", {
  t <- 1:14
  found <- information_curve(15, 15, 90, alpha = log(t * (60 + t) / (15 - t)^2))
  expect_within(found$correct, c(
    0.9916, 1.9952, 3.0063, 4.0222, 5.0409, 6.0615, 7.0832, 8.1054, 9.1280, 10.1509, 11.1742,
    12.1990, 13.2289, 14.2802
  ), 2e-4)
  expect_within(found$nats, c(
    0.778, 0.076, 0.070, 0.595, 1.580, 2.992, 4.820, 7.067, 9.751, 12.907, 16.594, 20.911, 26.051,
    32.496
  ), 1e-3)
  expect_within(found$bits, c(
    1.122, 0.110, 0.101, 0.858, 2.279, 4.317, 6.953, 10.195, 14.067, 18.621, 23.940, 30.168,
    37.583, 46.882
  ), 1e-3)
})

test_that("Figure 1's values and Eq. 21 are reproduced", {
  point <- information_curve(15, 15, 90, alpha = 2.7535)
  expect_within(c(point$correct, point$nats), c(8.91584, 9.15643), 1e-5)
  scores <- correct_distribution(15, 15, 90, alpha = 2.7535)
  judged <- information_curve(15, 15, 90, correct = scores$correct)$nats
  expect_within(sum(scores$probability * judged), 9.666, 1e-3)
})

test_that("the default curve spans the range through chance and every whole score", {
  curve <- information_curve(13, 15, 90)
  expect_true(all(0:13 %in% curve$correct) && all(diff(curve$alpha) > 0))
  expect_identical(curve$bits[curve$correct == 13 * 15 / 90], 0)
  expect_identical(range(curve$alpha), c(-Inf, Inf))
  expect_equal(curve$nats[c(1, nrow(curve))], -dhyper(c(0, 13), 15, 75, 13, log = TRUE))

  several <- information_curve(13, 15, c(20, 90, NA))
  expect_identical(several$bits[several$pool %in% 90], curve$bits)
  expect_identical(range(several$correct[several$pool %in% 20]), c(8, 13))
  expect_identical(several$bits[is.na(several$pool)], NA_real_)
  expect_identical(information_curve(0, 5, 10)$bits, 0)
})

test_that("alpha is the slope, and any alpha has a point", {
  near <- information_curve(1000, 1000, 1e5, correct = 400 + c(-1e-3, 0, 1e-3))
  expect_within(diff(near$nats[-2]) / 2e-3, near$alpha[[2]], 1e-7)
  far <- information_curve(15, 15, 90, alpha = c(-Inf, -1e308, -800, 0, 800, 1e308, Inf))
  expect_identical(far$correct, c(0, 0, 0, 2.5, 15, 15, 15))
  expect_within(far$bits, rep(c(4.3280975651, 0, 55.3460608404), c(3, 1, 3)), 1e-9)
})

test_that("points that make no sense are refused", {
  expect_input_error(information_curve(15, 15, 90, alpha = 1, correct = 3), "only one")
  expect_input_error(information_curve(15, 15, 90, correct = c(3, 16)), "row 2")
  expect_input_error(information_curve(15, 15, 100:1e5), "at most 10,000,000 rows")
})

test_that("curves print and plot", {
  expect_snapshot(information_curve(15, 15, 90, correct = c(0, 2.5, 9, 15)))
  expect_plot_snapshot("curves of three pools", plot(information_curve(15, 15, c(30, 60, 90))))
})
