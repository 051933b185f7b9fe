test_that("rarefaction is the mean over every list that can be drawn", {
  studied <- 1:7
  recalled <- c(2, 30, 5, 1, 6)
  draws <- utils::combn(studied, 4, simplify = FALSE)
  lists <- data.frame(list = seq_along(draws))
  lists$studied <- draws
  lists$recalled <- lapply(draws, function(kept) setdiff(recalled, setdiff(studied, kept)))
  each <- score_lists(lists, 50 - 3)
  found <- series_information(score_typed(toString(recalled), toString(studied), 50), items = 4)
  columns <- c("bits", "uncorrected", "lower", "upper")
  expect_equal(unlist(found[columns]), colMeans(each[columns]))
  expect_equal(with(found, c(stage, mean_shown, mean_pool, rarefied_to)), c(4, 4, 47, 4))
  expect_equal(found$bits_per_item, found$bits / 4)
  expect_match(printed(found), "Rarefied to lists of 4 items")
})

test_that("a cue that is not drawn takes its answer with it", {
  answers <- c("1", "", "3", "9", "5", "1")
  cells <- function(values) as.vector(utils::combn(values, 3, paste, collapse = ","))
  each <- score_serial(cells(answers), cells(1:6))
  found <- series_information(score_serial(toString(answers), toString(1:6)), items = 3)
  expect_equal(c(found$bits, found$mean_pool), c(mean(each$bits), 10))
})

test_that("a list's own length changes nothing", {
  set.seed(1)
  scores <- simulate_scores(30, 6:10, 12, 200, 5)
  columns <- c("bits", "se", "uncorrected")
  expect_equal(
    series_information(scores, items = 12)[columns], series_information(scores, stage = 4)[columns]
  )
})

test_that("`items` must fit every list", {
  scores <- data.frame(pool = 90, shown = c(10, 20), reported = 8, correct = 7)
  expect_input_error(series_information(scores, items = 11), "at most 10.*row 1")
  expect_input_error(series_information(scores, items = 0), "`items` must be")
  expect_input_error(series_information(scores, items = 5, stage = 3), "`stage` must be 4")
})

test_that("unequal parts of one list are told apart in at most 7% of runs", {
  skip_on_cran()
  set.seed(1)
  scores <- simulate_split(runs = 1000, people = 12)
  rejected <- function(result, ...) {
    mean(compare_information(result, shown, person, by = run, ...)$p_value < 0.05)
  }
  series <- function(...) series_information(scores, by = c(run, person, shown), ...)
  expect_within(rejected(series(items = 48)), 0.05, 0.02)
  expect_gt(rejected(series(), value = bits), 0.9)
})

test_that("the interval covers the bits that shorter lists would give", {
  set.seed(1)
  lists <- function(trials, shown) {
    correct <- rbinom(trials, shown, 0.4)
    data.frame(pool = 476 + shown, shown, reported = correct + rpois(trials, 0.5), correct)
  }
  truth <- series_information(lists(20000, 12), stage = 4)$bits
  found <- series_information(transform(lists(3000, 24), run = 1:500), by = run, items = 12)
  expect_within(mean(found$bits), truth, 0.5)
  expect_gte(mean(found$lower <= truth & truth <= found$upper), 0.93)
})
