probes <- data.frame(
  list = 1, item = letters[1:8], old = rep(1:0, each = 4), response = c(1, 1, 1, 0, 1, 0, 0, NA),
  rating = c(6, 5, 4, 3, 4, 2, 1, NA), sure = c(3, 2, NA, 0, 1, 2, 3, 3)
)

test_that("real recognition gives the expected counts and bits", {
  answers <- read.csv(shared_data("memory", "peers1_recognition.csv"))
  expected <- read.csv(shared_data("memory", "peers1_recognition_expected.csv"))
  scores <- score_recognition(answers, subject, old, response)
  expect_equal(
    unname(as.data.frame(scores)[c("subject", "pool", "shown", "reported", "correct", "missing")]),
    unname(expected[c("subject", "k", "g", "q", "r", "missing")])
  )
  expect_within(scores$uncorrected, expected$J_bits, 1e-8)
  rated <- score_recognition(answers, subject, old, response, confidence = confidence)
  expect_identical(rated$bits, scores$bits)
})

test_that("every way of writing old and new gives the same scores", {
  expected <- score_recognition(probes, list, old, response)
  expect_equal(c(counts_of(expected), expected$missing), c(8, 4, 4, 3, 1))
  spellings <- list(
    c(FALSE, TRUE), c("0", "1"), c("New ", "OLD"), factor(c("no", "yes"), c("yes", "no", "maybe")),
    c("N", "Y"), c("lure", "target"), c("False", "True")
  )
  for (words in spellings) {
    table <- transform(probes, old = words[old + 1], response = words[response + 1])
    expect_identical(score_recognition(table, list, old, response), expected)
  }
})

test_that("ratings need a criterion, and confidence signs the answers", {
  score <- function(table, ...) score_recognition(table, list, old, ...)
  expect_equal(counts_of(score(probes, rating, criterion = 4)), c(8, 4, 4, 3))
  expect_equal(counts_of(score(probes, rating, criterion = 4.5)), c(8, 4, 2, 2))
  worded <- transform(probes, rating = ordered(rating, labels = LETTERS[6:1]))
  expect_identical(score(worded, rating, criterion = "C"), score(probes, rating, criterion = 4))
  signed <- score(probes, response, confidence = sure)
  expect_equal(counts_of(signed), c(8, 4, 4, 3))
  expect_identical(signed$ratings, "3, 2, 0, -0.5, 1, -2, -3, NA")
  expect_input_error(score(probes, rating), "criterion.*values seen are 6, 5, 4, 3, 2, 1")
  expect_input_error(score(transform(probes, sure = -1), response, confidence = sure), "from 0")
})

test_that("unclear probes are refused", {
  score <- function(...) score_recognition(transform(probes, ...), list, old, response)
  expect_input_error(score(old = old + 1), "Not understood: 2, at rows 1, 2, 3, 4")
  expect_input_error(score(response = "left"), "values seen are \"left\"")
  expect_input_error(score(old = replace(old, 3, NA)), "`old` is blank at row 3")
  expect_input_error(score(item = "a"), "\"a\" in trial \\(list 1\\).*item = NULL")
  unnamed <- score_recognition(transform(probes, item = "a"), list, old, response, item = NULL)
  expect_equal(counts_of(unnamed), c(8, 4, 4, 3))
})

test_that("recall and recognition bind into one table", {
  recall <- score_recall(long_recall(c("a", "b"), "a", 2), letters, list)
  both <- rbind(score_recognition(probes, list, old, response), recall)
  expect_identical(series_information(both, by = list)$bits, both$bits)
})
