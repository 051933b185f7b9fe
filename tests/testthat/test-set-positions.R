scores <- score_serial(
  c("1 2 3 4", "1 9 - 4", "1 2 9", "1 - 9 4", "5 6"), c(rep("1 2 3 4", 4), "5 7")
)

test_that("each position has its accuracy, its exact interval and its bits", {
  found <- position_information(scores)
  expect_identical(found$trials, c(5L, 5L, 4L, 4L))
  expect_equal(found$accuracy, c(1, 2 / 5, 1 / 4, 3 / 4))
  expect_equal(found$answered, c(1, 4 / 5, 3 / 4, 3 / 4))
  expect_equal(
    c(found$accuracy_lower[[2]], found$accuracy_upper[[2]]), as.vector(binom.test(2, 5)$conf.int)
  )
  expected <- reference_cued(c(5, 2, 1, 3), c(5, 4, 3, 3), 10) / found$trials
  expect_within(found$uncorrected, expected, 1e-9)
  expect_true(all(found$lower <= found$uncorrected & found$uncorrected <= found$upper + 1e-9))
})

test_that("a position gives what its answers give as lists of one", {
  second <- score_serial(c(2, 9, 2, NA, 6), c(2, 2, 2, 2, 7))
  columns <- c("bits", "se", "lower", "upper")
  expect_equal(
    as.list(position_information(scores)[2, columns]), as.list(series_information(second)[columns])
  )
  expect_identical(position_information(scores, by = shown)$position, c(1:2, 1:4))
})

test_that("only whole scores of cued recall are taken", {
  expect_input_error(position_information(score_typed("cat")), "score_cued")
  expect_input_error(position_information(transform(scores, studied = NULL)), "all their columns")
  expect_input_error(position_information(transform(scores, correct = 1)), "does not match")
})

test_that("positions print and plot", {
  found <- position_information(scores)
  expect_snapshot(found)
  expect_plot_snapshot("serial position curve", plot(found))
  expect_equal(ggplot2::layer_data(plot(found, type = "bits"), 4)$y, found$bits)
  expect_input_error(plot(found, type = "errors"), "`type` must be")
})
