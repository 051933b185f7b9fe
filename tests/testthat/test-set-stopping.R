test_that("one trial's curve is its score after each response", {
  trial <- long_recall(c("a", "b", "c", "d"), c("a", "b", "a", "x", "c", "y", "z"))
  curve <- stopping_curve(score_recall(trial, letters, list))
  expected <- set_information(c(1, 2, 2, 3, 3, 3), 1:6, 4, 26)
  columns <- c("reported", "correct", "bits", "lower", "upper", "uncorrected")
  expect_equal(as.list(curve)[columns], as.list(expected)[columns])
  expect_identical(which(curve$best), which.max(expected$bits))
  expect_identical(which(curve$actual), 6L)
})

test_that("a group's curve is that of its trials, cut short and scored again", {
  set.seed(1)
  lists <- simulate_lists(30, sample(0:6, 30, replace = TRUE), 8, 40, 3)
  for (stage in 3:4) {
    curve <- stopping_curve(score_lists(lists, 40), stage = stage)
    expect_identical(curve$cutoff, as.double(1:6))
    for (stop in 1:6) {
      scores <- score_lists(transform(lists, recalled = I(lapply(recalled, head, stop))), 40)
      expect_equal(curve$bits[[stop]], series_information(scores, stage = stage)$bits)
      expect_equal(curve$reported[[stop]], mean(scores$reported))
    }
  }
})

test_that("ratings give a point for each criterion", {
  set.seed(2)
  probes <- data.frame(list = rep(1:3, each = 40), old = 0:1)
  probes$rating <- pmin(6, pmax(1, round(rnorm(120, 2.5 + 2 * probes$old))))
  probes$rating[[7]] <- NA
  score <- function(criterion) score_recognition(probes, list, old, rating, criterion = criterion)
  curve <- stopping_curve(score(3.5))
  expect_identical(curve$cutoff, as.double(6:1))
  expect_equal(curve$bits[1:5], vapply(6:2, function(at) series_information(score(at))$bits, 0))
  expect_identical(curve$cutoff[curve$actual], 4)

  probes$rating[probes$list == 1] <- pmin(5, probes$rating[probes$list == 1])
  silent <- stopping_curve(score(6)[1, ])
  expect_identical(silent$reported[silent$actual], 0)
  expect_false(any(stopping_curve(rbind(score(3), score(5)))$actual))
})

test_that("a group with no recall has one row", {
  trials <- rbind(long_recall(c("a", "b"), NULL, 1), long_recall(c("a", "b"), "a", 2))
  curve <- stopping_curve(score_recall(trials, letters, list), by = list)
  expect_identical(curve$reported, c(0, 1))
  expect_true(all(curve$best & curve$actual))
})

test_that("scores that hold no order are refused", {
  probes <- data.frame(list = 1, item = 1:4, old = c(1, 1, 0, 0), response = c(1, 0, 1, 0))
  expect_input_error(stopping_curve(score_recognition(probes, list, old, response)), "ratings")
  expect_input_error(stopping_curve(set_information(9, 13, 15, 90)), "order of recall")
  recall <- score_recall(long_recall(c("a", "b"), c("a", "c"), 2), letters, list)
  rated <- score_recognition(probes, list, old, response, criterion = 1)
  expect_input_error(stopping_curve(rbind(recall, rated)), "mixes")
  expect_identical(stopping_curve(rbind(recall, rated), by = list)$reported, c(2, 4, 1, 2))
  expect_input_error(stopping_curve(transform(recall, reported = 1)), "does not match")

  fine <- data.frame(list = rep(1:2000, each = 4), old = 0:1, rating = 1:8000)
  expect_input_error(
    stopping_curve(score_recognition(fine, list, old, rating, criterion = 2)), "Round the ratings"
  )
})

test_that("stopping curves print and plot", {
  trial <- long_recall(letters[1:6], c("a", "b", "c", "x", "y"))
  curve <- stopping_curve(score_recall(trial, 200, list))
  expect_snapshot(curve)
  expect_plot_snapshot("stopping too late", plot(curve))
})

test_that("the plot labels each criterion, and averages many people over the same stops", {
  set.seed(3)
  probes <- data.frame(list = rep(1:20, each = 30), old = 0:1)
  probes$rating <- pmin(6, pmax(1, round(rnorm(600, 2.5 + 2 * probes$old))))
  scores <- score_recognition(probes, list, old, rating, criterion = 4)
  labels <- function(plot) unlist(lapply(ggplot2::ggplot_build(plot)$data, `[[`, "label"))
  pooled <- stopping_curve(scores)
  expect_setequal(labels(plot(pooled)), as.character(1:6))
  expect_match(plot(pooled)$labels$caption, "criterion")
  expect_setequal(labels(plot(stopping_curve(scores, by = list))), as.character(1:6))

  recall <- score_lists(simulate_lists(20, 1:10, 10, 100, 5), 100)
  drawn <- plot(stopping_curve(recall, by = list))$data
  expect_equal(drawn$.y, stopping_curve(recall, stage = 4)$bits)
})
