test_that("each stage's plain value is the paper's formula, averaged over classes", {
  set.seed(1)
  scores <- score_lists(simulate_lists(800, c(2, 1, 2, 0), 2, 6, 1.5), 6)
  entropy <- function(x) -sum(prop.table(table(x)) * log2(prop.table(table(x))))
  by_class <- vapply(split(scores, scores$reported), function(class) {
    sets <- lapply(class[c("studied", "recalled")], function(text) {
      vapply(strsplit(text, ", "), function(items) toString(sort(items)), "")
    })
    bits <- function(correct) reference_bits(correct, class$reported[[1]], 2, 6)
    nrow(class) / 800 * c(
      entropy(sets[[1]]) + entropy(sets[[2]]) - entropy(paste(sets[[1]], sets[[2]])),
      -entropy(class$correct) - mean(log2(dhyper(class$correct, 2, 4, class$reported))),
      bits(mean(class$correct)),
      mean(vapply(class$correct, bits, 0))
    )
  }, numeric(4))
  found <- series_information(scores, stage = 1:4)
  expect_within(found$uncorrected, rowSums(by_class), 1e-10)
  expect_identical(found$classes, rep(3, 4))
})

test_that("stages 3 and 4 agree with set_information()", {
  set.seed(2)
  scores <- simulate_scores(25, 13, 15, 90, 3)
  for (correction in c("graded", "paper")) {
    found <- series_information(scores, stage = 3:4, correction = correction)
    average <- mean(scores$correct)
    pooled <- set_information(average, 13, 15, 90, trials = 25, correction = correction)
    each <- set_information(scores$correct, 13, 15, 90, correction = correction)
    expect_equal(found$bits, c(pooled$bits, mean(each$bits)))
    expect_equal(found$se[[2]], sd(each$bits) / 5)
    expect_true(found$lower[[1]] <= pooled$lower && found$upper[[1]] >= pooled$upper)
  }
  one <- set_information(13, 13, 15, 90, correction = "paper")
  expect_equal(series_information(one)[c("bits", "lower", "upper")], one[6:8], ignore_attr = TRUE)
  expect_identical(series_information(one)$se, NA_real_)
})

test_that("stages 2 to 4 recover the truth, and their intervals cover it", {
  set.seed(3)
  cases <- list(list(15, 15, 90, 2.75), list(15, 15, 90, 0.3), list(6:12, 16, 1638, 8.5))
  for (case in cases) {
    bits <- function(reported) do.call(reference_distribution, c(reported, case[-1]))$bits
    truth <- mean(vapply(case[[1]], bits, 0))
    reported <- case[[1]][sample.int(length(case[[1]]), 2e4, replace = TRUE)]
    scores <- do.call(simulate_scores, c(list(2e4, reported), case[-1]))
    scores$run <- rep(1:1000, each = 20)
    found <- quietly(series_information(scores, by = run, stage = 2:4))
    expect_within(tapply(found$bits, found$stage, mean), truth, 0.05 + 0.005 * truth)
    expect_gte(min(tapply(found$lower <= truth & truth <= found$upper, found$stage, mean)), 0.92)
  }
})

test_that("stage 1 agrees on a small design, and sees what scores cannot", {
  set.seed(4)
  lists <- simulate_lists(3000, 2, 2, 6, 2)
  found <- series_information(score_lists(lists, 6), stage = c(1, 3))
  expect_within(found$bits, reference_distribution(2, 2, 6, 2)$bits, 0.07)
  expect_within(found$bits[[1]], found$bits[[2]], 0.03)

  lists$recalled <- lapply(lists$studied, function(items) items %% 6 + 1)
  shifted <- quietly(series_information(score_lists(lists, 6), stage = c(1, 3)))
  expect_within(shifted$bits[[1]], log2(15), 0.02)
  expect_within(shifted$bits[[2]], reference_bits(6 / 15, 2, 2, 6), 0.04)
})

test_that("stage 2 sees a shape that stage 3 does not", {
  scores <- data.frame(pool = 90, shown = 15, reported = 15, correct = rep(c(4, 12), 200))
  truth <- mean(log2(0.5 / dhyper(c(4, 12), 15, 75, 15)))
  found <- series_information(scores, stage = 2:3)
  expect_within(found$bits[[1]], truth, 0.01)
  expect_gt(found$lower[[1]], found$upper[[2]])
})

test_that("perfect trials leave room for unseen errors", {
  scores <- data.frame(pool = 1638, shown = 16, reported = 10, correct = rep(10, 12))
  found <- series_information(scores, stage = 2:4)
  expect_true(all(found$lower < found$bits - 2))
  expect_equal(found$upper, found$uncorrected)
})

test_that("too few trials give NA and one warning", {
  set.seed(5)
  scores <- score_lists(simulate_lists(40, 5, 5, 20, 2), 20)
  expect_warning(
    found <- series_information(scores, stage = 1), "240,374,016\\s+trials",
    class = "storedinfo_warning"
  )
  expect_identical(found$bits, NA_real_)
  expect_input_error(series_information(scores[1:6], stage = 1), "needs each trial's items")

  scores$group <- c("alone", "lost", rep("rest", 38))
  scores$correct[[2]] <- NA
  warnings <- capture_warnings(found <- series_information(scores, by = group, stage = 2))
  expect_match(warnings, "2 of 3 groups \\(group alone; group lost\\)")
  expect_length(warnings, 1)
  expect_identical(is.na(found$bits), c(TRUE, TRUE, FALSE))
  expect_identical(c(found$trials, found$omitted), c(1L, 0L, 38L, 0L, 1L, 0L))
})

test_that("tables that are not trials are refused", {
  expect_input_error(series_information(data.frame(pool = 9)), "shown, reported, and correct")
  expect_input_error(series_information(set_information(9, 13, 15, 90, trials = 5)), "one trial")
  expect_input_error(series_information(set_information(c(9, 8.5), 13, 15, 90)), "whole.*row 2")
  expect_input_error(series_information(set_information(9, 13, 15, 90), stage = 5), "`stage`")
})

test_that("means print and plot", {
  scores <- expand.grid(list = 1:6, subject = c("A", "B", "C"), rate = c("slow", "fast"))
  scores[c("pool", "shown", "reported")] <- list(90, 15, 10)
  scores$correct <- with(scores, 9 - list %% 3 + as.integer(subject) - 2 * as.integer(rate))
  found <- series_information(scores, by = c(subject, rate))
  expect_snapshot(found)
  expect_plot_snapshot("subjects and conditions", plot(found))
})

test_that("groups come in natural order, under the rule that sequences use", {
  scores <- data.frame(
    rat = c("R10", "R2\u00a0", "R2"), pool = 90, shown = 15, reported = 9, correct = 7
  )
  found <- series_information(scores, by = rat)
  expect_identical(list(found$rat, found$trials), list(c("R2", "R10"), 2:1))
  scores$rat <- c("Fast", "fast", "slow")
  expect_input_error(series_information(scores, by = rat), "may be the same")
})

test_that("a group below chance is flagged and named", {
  scores <- data.frame(
    subject = c("A", "B", "C", "C", "C"), pool = 90, shown = 30,
    reported = c(30, 55, 30, 30, 55), correct = c(25, 1, 27, 27, 1)
  )
  expect_warning(
    found <- series_information(scores, by = subject), "2 of 3 groups \\(subject B; subject C\\)",
    class = "storedinfo_warning"
  )
  expect_identical(found$below_chance, c(FALSE, TRUE, TRUE))
  expect_match(printed(found), "wrong answers")
  unlucky <- data.frame(pool = 90, shown = 30, reported = 30, correct = c(20, 20, 7))
  expect_false(expect_silent(series_information(unlucky))$below_chance)
})

test_that("it takes evidence to be below chance", {
  wrong <- score_typed("house", "cat, dog, pen")
  expect_false(wrong$below_chance)
  expect_false(expect_silent(series_information(wrong))$below_chance)
  set.seed(1)
  guessers <- list(simulate_scores(8000, 20, 20, 40, 0), simulate_cued(8000, 12, 4, 1 / 4))
  for (scores in guessers) {
    flagged <- quietly(series_information(transform(scores, run = 1:1000), by = run))$below_chance
    expect_within(mean(flagged), 0.02, 0.015)
  }
  choices <- data.frame(pool = 2, shown = 1, reported = 1, correct = rep(0:1, c(16, 4)))
  expect_true(quietly(series_information(choices))$below_chance)
})

test_that("bits an item divide by the items shown", {
  scores <- data.frame(pool = 90, shown = c(10, 20), reported = 8, correct = 7)
  found <- series_information(scores)
  expect_equal(found$bits_per_item, found$bits / 15)
})

test_that("each size of pool gives what scoring with it would", {
  set.seed(6)
  lists <- simulate_lists(20, 5, 6, 30, 3)
  score <- function(pool) transform(score_lists(lists, pool), half = list > 10)
  pools <- c(30, 300, 3000)
  found <- series_information(score(30), by = half, stage = 3:4, pool = pools)
  expect_identical(found$pool, rep(pools, 4))
  for (pool in pools) {
    expected <- series_information(score(pool), by = half, stage = 3:4)
    expect_identical(as.list(found[found$pool == pool, names(expected)]), as.list(expected))
  }
  expect_plot_snapshot("three pools", plot(found[found$stage == 3, ]))
  expect_input_error(series_information(score(30), pool = 5), "`pool` must be at least")
  probes <- data.frame(list = 1, old = c(1, 1, 0, 0), said = c(1, 1, 1, 0))
  expect_input_error(
    series_information(score_recognition(probes, list, old, said), pool = 9), "recall"
  )
})
