probes <- data.frame(
  list = 1, item = letters[1:8], old = rep(1:0, each = 4), response = c(1, 1, 1, 0, 1, 0, 0, NA),
  rating = c(6, 5, 4, 3, 4, 2, 1, NA), sure = c(3, 2, NA, 0, 1, 2, 3, 3)
)

test_that("real recognition gives the expected counts and bits", {
  answers <- read.csv(shared_data("memory", "peers1_recognition.csv"))
  expected <- read.csv(shared_data("memory", "peers1_recognition_expected.csv"))
  scores <- score_recognition(answers, subject, old, response, unanswered = "new")
  expect_equal(
    unname(as.data.frame(scores)[c("subject", "pool", "shown", "reported", "correct", "missing")]),
    unname(expected[c("subject", "k", "g", "q", "r", "missing")])
  )
  expect_within(scores$uncorrected, expected$J_bits, 1e-8)
  rated <- score_recognition(
    answers, subject, old, response,
    confidence = confidence, unanswered = "new"
  )
  expect_identical(rated$bits, scores$bits)
})

test_that("every way of writing old and new gives the same scores", {
  expected <- score_recognition(probes, list, old, response)
  expect_equal(c(counts_of(expected), expected$missing), c(7, 4, 4, 3, 1))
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
  score <- function(table, ...) score_recognition(table, list, old, ..., unanswered = "new")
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
  expect_equal(counts_of(unnamed), c(7, 4, 4, 3))
})

test_that("recall and recognition bind into one table", {
  recall <- score_recall(long_recall(c("a", "b"), "a", 2), letters, list)
  both <- rbind(score_recognition(probes, list, old, response), recall)
  expect_identical(series_information(both, by = list)$bits, both$bits)
})

set.seed(1)
levels_test <- data.frame(
  subject = rep(c("A", "B"), each = 60), depth = rep(c("deep", "shallow", "new"), c(15, 15, 30))
)
levels_test$old <- levels_test$depth != "new"
strength <- c(deep = 2, shallow = 1, new = 0)[levels_test$depth] + rnorm(120)
levels_test$rating <- pmin(6, pmax(1, round(2.5 + 1.2 * unname(strength))))
levels_test$key <- ifelse(levels_test$rating >= 4, "f", "n")

test_that("each condition is scored against all the foils of its list", {
  score <- function(table, ...) score_recognition(table, subject, old, rating, criterion = 4, ...)
  found <- score(levels_test, condition = depth)
  expect_identical(
    paste(found$subject, found$depth), c("A deep", "A shallow", "B deep", "B shallow")
  )
  for (level in c("deep", "shallow")) {
    alone <- score(levels_test[levels_test$depth %in% c(level, "new"), ])
    alone$rows_share <- "foils"
    expect_identical(as.list(found[found$depth == level, -2]), as.list(alone))
  }
  blank <- transform(levels_test, depth = replace(depth, !old, NA))
  expect_identical(score(blank, condition = depth), found)
  blank$depth[[3]] <- "n/a"
  expect_input_error(score(blank, condition = depth), "must have a `condition`.*row 3")
})

test_that("a list with no foils or no targets points to `condition`", {
  score <- function(table) score_recognition(table, c(subject, depth), old, rating >= 4)
  expect_input_error(score(levels_test), "no new probes.*no old probes.*`condition`")
  for (label in list(NA, "", "n/a")) {
    blank <- transform(levels_test, depth = replace(depth, !old, label))
    expect_input_error(score(blank), "blank for every new probe.*`condition`")
  }
  expect_input_error(score(levels_test[levels_test$old, ]), "no new probes")
})

test_that("keys and criteria that put every answer on one side are refused", {
  score <- function(...) score_recognition(levels_test, subject, old, ...)
  expect_input_error(score(key), "read as new.*\"f\".*key == \"f\"")
  expect_input_error(score(key == "F"), "read as new")
  expect_input_error(score(rating >= 7), "read as new")
  for (criterion in c(7, 1, 0)) {
    expect_input_error(score(rating, criterion = criterion), "within the scale.*from 1 to 6")
  }
  expect_input_error(score(ordered(rating), criterion = 1), "`criterion` must be one of")
  always <- score_recognition(transform(levels_test, key = "old"), subject, old, key)
  expect_identical(always$bits, c(0, 0))
})

test_that("`old` and `response` take expressions, in which a blank key is no answer", {
  expected <- score_recognition(transform(levels_test, said = key == "f"), subject, old, said)
  old_key <- "f"
  column <- "old"
  score <- function(...) score_recognition(levels_test, subject, ...)
  expect_identical(score(depth != "new", key == old_key), expected)
  expect_identical(score(all_of(column), levels_test$key == "f"), expected)
  expect_identical(score(.data$old, !(rating < 4)), expected)
  levels_test$key[1:4] <- c("", NA, "n/a", " f")
  expect_identical(score(old, key == "f")$missing, c(3, 0))
  expect_input_error(score(old), "`response` is missing")
  expect_input_error(score(old, absent == 1), "column or an expression")
  expect_input_error(score(old, key[1:2] == "f"), "a value for each row")
})

test_that("unanswered probes are left out, and never make a score", {
  found <- score_recognition(probes, list, old, response)
  expect_equal(c(counts_of(found), found$missing), c(7, 4, 4, 3, 1))
  expect_identical(found$bits, score_recognition(probes[-8, ], list, old, response)$bits)

  half <- data.frame(list = 1, old = rep(1:0, each = 40), said = rep(c(1, 0, NA), c(36, 4, 40)))
  expect_warning(
    found <- score_recognition(half, list, old, said), "no estimate for trial \\(list 1\\)",
    class = "storedinfo_warning"
  )
  expect_identical(c(found$bits, found$d_prime, found$hit_rate), c(NA, NA, 0.9))
  expect_identical(quietly(series_information(found))$bits, NA_real_)
  expect_within(score_recognition(half, list, old, said, unanswered = "new")$bits, 59, 0.5)

  one_key <- transform(levels_test, key = ifelse(key == "f", "old", ""))
  expect_warning(found <- score_recognition(one_key, subject, old, key), "unanswered = \"new\"")
  expect_identical(found$bits, c(NA_real_, NA_real_))
  one_key$key[one_key$key == "old"] <- "f"
  expect_warning(score_recognition(one_key, subject, old, key, unanswered = "new"), "meant \"old")
  expect_identical(
    score_recognition(one_key, subject, old, key == "f", unanswered = "new")$bits,
    score_recognition(levels_test, subject, old, key == "f")$bits
  )
})

test_that("confidence can be an ordered factor", {
  words <- c("guess", "maybe", "sure")
  levels_test$sure <- abs(levels_test$rating - 3.5) + 0.5
  score <- function(table) score_recognition(table, subject, old, key == "f", confidence = sure)
  expect_identical(
    score(transform(levels_test, sure = ordered(words[sure], words))), score(levels_test)
  )
  expect_input_error(score(transform(levels_test, sure = words[sure])), "ordered factor")
})

test_that("rates, d' and the area under the ROC curve are the textbook's", {
  one <- levels_test[1:60, ]
  found <- score_recognition(one, subject, old, rating, criterion = 4)
  rates <- tapply(one$rating >= 4, !one$old, mean)
  expect_equal(c(found$hit_rate, found$false_alarm_rate), as.vector(rates))
  expect_equal(found$d_prime, -diff(qnorm(as.vector(rates))))
  wins <- wilcox.test(one$rating[one$old], one$rating[!one$old], exact = FALSE)$statistic
  expect_equal(found$auc, unname(wins) / 900)
  perfect <- score_recognition(one, subject, old, old)
  expect_equal(c(perfect$d_prime, perfect$auc, perfect$rating_bits), c(2 * qnorm(59 / 60), NA, NA))
})

test_that("rating_bits is the corrected information in the table of ratings", {
  one <- levels_test[1:60, ]
  table <- table(one$old, one$rating)
  f <- function(c) ifelse(c < 2, 0, c * (c * log(c) - (c - 1) * log(pmax(c - 1, 1))))
  by_chance <- outer(rowSums(table), colSums(table), Vectorize(function(row, column) {
    sum(dhyper(0:column, row, 60 - row, column) * f(0:column))
  }))
  found <- score_recognition(one, subject, old, rating, criterion = 4)
  expect_within(found$rating_bits, sum(f(table) - by_chance) / log(2), 1e-8)
})

test_that("continuous ratings give the information of their distributions", {
  set.seed(2)
  density <- function(x) (dnorm(x) + dnorm(x, 1.5)) / 2
  truth <- integrate(function(x) dnorm(x) * log2(dnorm(x) / density(x)), -8, 9)$value
  for (d_prime in c(0, 1.5)) {
    fine <- data.frame(list = rep(1:200, each = 200), old = 0:1)
    fine$rating <- rnorm(4e4, d_prime * fine$old)
    found <- score_recognition(fine, list, old, rating, criterion = 0.75)
    expect_within(mean(found$rating_bits) / 200, truth * (d_prime > 0), 0.015)
    expect_within(mean(found$auc), pnorm(d_prime / sqrt(2)), 0.01)
  }
  curve <- stopping_curve(found[1, ])
  expect_identical(curve$bits[curve$actual], found$bits[[1]])
})

test_that("what programs write for no key is no answer", {
  score <- function(...) counts_of(score_recognition(probes, list, old, ...))
  expected <- score(response)
  for (nothing in c("None", "null", "NaN", "")) {
    probes$key <- replace(c("j", "f")[probes$response + 1], 8, nothing)
    probes$word <- factor(replace(c("new", "old")[probes$response + 1], 8, nothing))
    expect_identical(score(key == "f"), expected)
    expect_identical(score(key %in% c("f", "d")), expected)
    expect_identical(score(word), expected)
  }
  probes$feeling <- ifelse(probes$response %in% 1, "Know", "None")
  expect_identical(score(feeling != "None"), score(response, unanswered = "new"))
})

test_that("a key in capitals is never taken for the other key", {
  probes$key <- c("f", "F", "f", "j", "f", "J", "j", NA)
  score <- function(...) counts_of(score_recognition(probes, list, old, ...))
  expect_input_error(score(key == "f"), "Caps Lock")
  expect_identical(score(tolower(key) == "f"), score(response))
})

test_that("confidence can be an expression, and dplyr's groups can stand for `trial`", {
  expected <- score_recognition(probes, list, old, response, confidence = sure)
  probes$text <- replace(as.character(probes$sure), 3, "None")
  found <- score_recognition(probes, list, old, response, confidence = as.numeric(text))
  expect_identical(found, expected)
  grouped <- dplyr::group_by(probes, list)
  found <- score_recognition(grouped, old = old, response = response, confidence = sure)
  expect_identical(found, expected)
  long <- long_recall(c("cat", "dog"), "cat")
  expect_identical(score_recall(dplyr::group_by(long, list), 99), score_recall(long, 99, list))
})

test_that("a logical confidence gives whole criteria", {
  probes <- data.frame(list = 1, old = c(1, 1, 0, 0), sure = c(TRUE, FALSE))
  scores <- score_recognition(probes, list, old, response = old, confidence = sure)
  expect_identical(stopping_curve(scores)$cutoff, c(2, 1, -1, -2))
})
