test_that("the reference value is reproduced", {
  found <- score_serial("a b c d x y", "a b c d e f", 32)
  expect_equal(counts_of(found), c(32, 6, 6, 4))
  expect_within(found$uncorrected, 14.5818324, 1e-7)
  expect_equal(found$chance, 6 / 32)
})

test_that("every score and its interval agree with the binomial distribution", {
  for (pool in c(2, 10, 1e6)) {
    answers <- vapply(0:12, function(right) toString(rep(1:2, c(right, 12 - right))), "")
    found <- score_serial(answers, toString(rep(1, 12)), pool)
    expect_within(found$uncorrected, reference_cued(0:12, 12, pool), 1e-9)
    limits <- vapply(0:12, function(right) binom.test(right, 12)$conf.int, numeric(2))
    bits <- matrix(reference_cued(12 * limits, 12, pool), 2)
    holds_chance <- limits[1, ] <= 1 / pool & 1 / pool <= limits[2, ]
    expect_within(found$lower, ifelse(holds_chance, 0, pmin(bits[1, ], bits[2, ])), 1e-6)
    expect_within(found$upper, pmax(bits[1, ], bits[2, ]), 1e-6)
    expect_identical(found$below_chance, limits[2, ] < 1 / pool)
  }
})

test_that("an answer counts only in its own place, and items may repeat", {
  gaps <- score_serial(c("1,,3,,5,,7,", ",,,,1,3,5,7"))
  expect_equal(counts_of(gaps), c(10, 8, 4, 4, 10, 8, 4, 0))
  digits <- score_serial(c("474147414741", "4471"), "474147414741", sep = "")
  expect_equal(counts_of(digits), c(10, 12, 12, 12, 10, 12, 4, 2))
  expect_equal(digits$uncorrected[[1]], 12 * log2(10))
  expect_equal(counts_of(score_serial("1 2 3 4", "1 2")), c(10, 2, 2, 2))
})

test_that("a blank keeps its place, however it is written", {
  typed <- c(
    "cat,,pen", "cat, , pen,", "cat - pen", "cat ? pen", "cat _ pen", "cat n/a pen",
    "cat, I don't know, pen", "cat\r\n\r\npen\r\n", "cat;;pen", '["cat", null, "pen"]',
    '["cat", "", "pen"]', "['cat', None, 'pen']", '{"Q0": "cat", "Q1": "", "Q2": "pen"}',
    "1. cat 2. 3. pen", "1) cat\n2)\n3) pen", "cat,\n,\npen", "cat blank pen"
  )
  for (cell in typed) {
    expect_identical(score_serial(cell, "cat, dog, pen")$recalled, "cat, _, pen", label = cell)
  }
  expect_identical(unique(score_serial(c("4,,1", "4-1"), "471", sep = "")$recalled), "4, _, 1")
  wide <- data.frame(s = rbind(c(4, 7, 1), c(5, 2, NA)), r = rbind(c(4, NA, 1), c(NA, 2, NA)))
  found <- score_cued(wide, 10, studied = starts_with("s"), recalled = starts_with("r"))
  expect_identical(c(found$recalled, found$missing), c("4, _, 1", "_, 2", "1", "1"))
  expect_identical(score_serial(c("", NA))$bits, c(0, 0))
})

test_that("words are matched as in free recall", {
  studied <- "sail, ice cream, garden, cat"
  found <- score_serial(
    c("snail ice cream gardn cats", "Sail!, icecream, big garden, kitten"), studied, 500,
    corrections = c(kitten = "cat")
  )
  expect_identical(
    found$recalled, c("snail, ice cream, garden, cat", "sail, ice cream, big garden, cat")
  )
  expect_identical(found$repairs, c("gardn -> garden, cats -> cat", "kitten -> cat"))
  expect_identical(found$strays, c("snail", "big garden"))
})

test_that("a row for each cue gives what a row for each trial gives", {
  cues <- data.frame(
    list = rep(1:2, each = 3), position = 1:3,
    studied = c("ice cream", "john smith", "new york", "polar bear", "dog", "dog"),
    recalled = c("icecream", NA, "john smith", "polar bear", "pass", "dog")
  )
  lists <- data.frame(
    list = 1:2, studied = c("ice cream, john smith, new york", "polar bear, dog, dog"),
    recalled = c("icecream,,john smith", "polar bear,,dog")
  )
  found <- score_cued(cues, 50, list)
  expect_identical(found, score_cued(lists, 50, list))
  expect_identical(found, score_cued(cues[c(3, 6, 1, 5, 4, 2), ], 50, list))
  expect_equal(counts_of(found), c(50, 3, 2, 1, 50, 3, 2, 2))
  expect_identical(score_cued(cues[4:6, ], 50, c(list, position))$correct, c(1, 0, 1))
  skip_if_not_installed("dplyr")
  expect_identical(score_cued(dplyr::group_by(cues, list), 50), found)
})

test_that("tables that cannot be scored are refused", {
  expect_input_error(score_serial("4741", "4741"), "sep = \"\"")
  expect_input_error(score_serial("1,2,3", "1,,3"), "studied item is blank")
  expect_input_error(score_serial("1 2 3", pool = 5), "more different items than `pool`")
  expect_input_error(score_serial("1 2 3", pool = 1:7), "must be in `pool`")
  twice <- data.frame(person = 1, studied = c("1 2 3", "4 5 6"), recalled = "1 2 3")
  expect_input_error(score_cued(twice, 10, person), "Each row must be a different trial")
  expect_input_error(score_cued(twice, 10, answers = recalled), "Unknown argument")
})

test_that("cued scores feed the summaries, also after being saved as text", {
  set.seed(1)
  study <- expand.grid(position = 1:6, list = 1:8, person = 1:5, rate = c("fast", "slow"))
  study$studied <- sample(0:9, nrow(study), TRUE)
  known <- runif(nrow(study)) < ifelse(study$rate == "slow", 0.8, 0.4)
  study$recalled <- ifelse(known, study$studied, sample(0:9, nrow(study), TRUE))
  scores <- score_cued(study, 0:9, c(person, rate, list))
  found <- series_information(scores, by = c(person, rate))
  means <- aggregate(correct ~ rate + person, scores, mean)$correct
  expect_within(found$uncorrected, reference_cued(means, 6, 10), 1e-9)
  expect_identical(unique(found$scored_as), "cued recall")
  expect_gt(compare_information(found, rate, person)$lower, 0)
  expect_gt(compare_information(scores, rate, person)$lower, 0)
  file <- withr::local_tempfile()
  write.csv(scores, file)
  expect_equal(series_information(read.csv(file), by = c(person, rate))$bits, found$bits)
  expect_within(
    series_information(scores[1, ], pool = 100)$uncorrected,
    reference_cued(scores$correct[[1]], 6, 100), 1e-9
  )

  checks <- check_assumptions(scores, by = rate)
  expect_identical(is.na(checks$p_value), rep(c(FALSE, TRUE, FALSE), 2))
  for (refused in list(order_information, stopping_curve, \(x) series_information(x, stage = 1))) {
    expect_input_error(refused(scores), "not for cued or serial recall")
  }
})

test_that("cued and free recall keep their own chance in one table", {
  both <- rbind(score_serial("1 2 9", "1 2 3"), score_typed("1 2 9", "1 2 3", 10))
  expect_equal(series_information(both)$bits, mean(both$bits))
  expect_identical(series_information(both)$scored_as, "mixed")
  expect_gt(both$bits[[1]], both$bits[[2]] + 2)
})

test_that("stage 3 is within 0.2 bit of the truth, and its interval covers it", {
  set.seed(1)
  for (shown in c(4, 8, 20)) {
    for (pool in c(10, 500)) {
      for (right in c(1 / pool, 0.5, 0.9)) {
        scores <- transform(simulate_cued(4000, shown, pool, right), run = 1:400)
        found <- quietly(series_information(scores, by = run))
        truth <- round(reference_cued(shown * right, shown, pool), 10)
        expect_within(mean(found$bits), known_cued_bits(scores, right), 0.2)
        expect_gte(mean(found$lower <= truth & truth <= found$upper), 0.93)
      }
    }
  }
})
