test_that("the default is the hypergeometric distribution", {
  found <- correct_distribution(13, 15, 20)
  expect_identical(found$correct, as.double(8:13))
  expect_within(found$probability / dhyper(8:13, 15, 5, 13), 1, 1e-13)
})

test_that("probabilities agree with BiasedUrn", {
  skip_if_not_installed("BiasedUrn")
  found <- correct_distribution(15, 15, 90, alpha = 2.7535)
  expected <- BiasedUrn::dFNCHypergeo(0:15, 15, 75, 15, exp(2.7535), precision = 1e-12)
  expect_within(found$probability, expected, 1e-11)
})

test_that("each distribution has the mean that was asked for", {
  means <- c(0, 0.01, 8.9159, 15)
  found <- correct_distribution(15, 15, 90, mean = means)
  expect_equal(as.vector(rowsum(found$probability, found$mean)), rep(1, 4))
  expect_equal(as.vector(rowsum(found$probability * found$correct, found$mean)), means)
  expect_identical(correct_distribution(0, 5, 10, mean = 0)$probability, 1)
})

test_that("fractional scores go through gamma functions", {
  at <- c(0.25, 8.5, 9, 14.9)
  weight <- function(r) exp(2.7535 * r) / (gamma(r + 1) * gamma(16 - r)^2 * gamma(61 + r))
  found <- correct_distribution(15, 15, 90, alpha = 2.7535, at = c(at, -1, 15.5, Inf, NA))
  expect_within(found$probability[1:4] / (weight(at) / sum(weight(0:15))), 1, 1e-11)
  expect_identical(found$probability[5:8], c(0, 0, 0, NA))
})

test_that("a huge range lists only the scores that carry weight", {
  found <- correct_distribution(1e8, 1e8, 1e15, mean = 5e7)
  expect_lt(nrow(found), 1e5)
  expect_within(sum(found$probability), 1, 1e-6)
  expect_input_error(correct_distribution(9e5, 9e5, 1e9, alpha = 1:20), "at most 10,000,000 rows")
  expect_input_error(correct_distribution(15, 15, 90, mean = 16), "`mean` cannot be more")
})

test_that("missing parameters give missing probabilities", {
  found <- correct_distribution(2, 2, c(6, NA, 6), alpha = c(0, 0, NA))
  expect_equal(found$probability, c(dhyper(0:2, 2, 4, 2), rep(NA, 4)))
})

test_that("distributions print and plot", {
  expect_snapshot(correct_distribution(3, 3, 10, mean = 2))
  figure <- correct_distribution(15, 15, 90, alpha = c(0, 2.7535), at = 0:60 / 4)
  expect_plot_snapshot("chance and figure 1", plot(figure))
})
