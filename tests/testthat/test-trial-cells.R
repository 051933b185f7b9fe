test_that("a cell is split at any punctuation, and punctuation is no part of a word", {
  typed <- c(
    "cat, dog, pen.", "cat dog, pen", "cat/dog/pen", "cat.dog.pen", "Cat. Dog. Pen!", "cat-dog-pen",
    "cat - dog - pen", "\"cat\" (dog) pen?", "cat\u00a0dog\u3000pen", "cat\r\ndog\r\npen\r\n",
    ",cat,,dog;;pen,", "cat... dog... pen...", "\u201ccat\u201d, \u2018dog\u2019, *pen*",
    "cat+dog & pen", "cat\u060c dog\u061b pen"
  )
  for (cell in typed) expect_identical(score_typed(cell)$recalled, "cat, dog, pen", label = cell)
  long <- score_recall(long_recall(c("cat", "dog."), c("cat!", "'dog'", "?")), 1000, list)
  expect_equal(counts_of(long), c(1000, 2, 2, 2))
})

test_that("signs that belong to an item stay with it", {
  signs <- "3.5, -2, c#, c++, c, img_1.png, ?, st. louis"
  found <- score_typed(c(signs, "35, 2, c"), signs)
  expect_equal(counts_of(found), c(1000, 8, 8, 8, 1000, 8, 3, 1))
})

test_that("cells saved by JSON, Python or R are lists", {
  saved <- c(
    '["cat","dog"]', "['cat', 'dog']", "['cat' 'dog']", "('cat', 'dog')", 'c("cat", "dog")',
    '["cat", null, "dog", ""]', "[cat, dog]", '{"Q0":"cat\\ndog"}'
  )
  for (cell in saved) {
    expect_identical(score_typed(cell)$recalled, "cat, dog", label = cell)
    expect_equal(counts_of(score_typed("dog", cell)), c(1000, 2, 1, 1), label = cell)
  }
  expect_identical(score_typed('{"Q0":"say \\"cat\\": dog"}')$recalled, "say, cat, dog")
  expect_identical(score_typed(c('["cat"],["pen"]', '["dog"]'))$recalled, c("cat, pen", "dog"))
  expect_identical(score_typed("[100000]", "100000, 7", 1e6)$correct, 1)
  expect_identical(score_typed(c("[]", "cat"))$reported, c(0, 1))
  expect_equal(counts_of(score_typed("[12, 7]", "[7, 12, 30]")), c(1000, 3, 2, 2))
  escaped <- score_typed("caf\u00e9 o'clock", '["caf\\u00e9", "o\'clock", "ice cream"]', typos = 0)
  expect_equal(counts_of(escaped), c(1000, 3, 2, 2))
  expect_identical(score_typed("['a, b']", "['a, b', 'c']")$correct, 1)
})

test_that("how a cell is split does not depend on other rows", {
  studied <- c("cat dog pen cup", "hat sun map key,", "ice cream, owl", "ball, bed")
  recalled <- c("cat ice cream", "hat, sun map", "owl", "bowling ball")
  together <- score_typed(recalled, studied)
  expect_identical(together$shown, c(4, 4, 2, 2))
  for (row in 1:4) {
    expect_identical(
      score_typed(recalled[[row]], studied[[row]])$recalled, together$recalled[[row]]
    )
  }
})

test_that("the pool's words join a studied list that has only spaces", {
  pool <- c("ice cream", "pen", "cup", "dog")
  expect_identical(score_typed("pen", "ice cream pen", pool)$studied, "ice cream, pen")
})

test_that("`sep` splits at that string alone, and can differ between the columns", {
  expect_identical(
    score_typed("cat dog/pen", "cat dog/pen/cup", sep = "/")$recalled, "cat dog, pen"
  )
  ways <- list(c(studied = "#", recalled = "~"), c("#", "~"), list(recalled = "~", studied = "#"))
  for (sep in ways) expect_identical(score_typed("cat~pen", "cat#dog#pen", sep = sep)$correct, 2)
  expect_identical(score_typed("cat pen", "cat#dog#pen", sep = c(studied = "#"))$correct, 2)
  digits <- score_typed(c("12508", "1 2 9"), "12580", 10, sep = "")
  expect_equal(counts_of(digits), c(10, 5, 5, 5, 10, 5, 3, 2))
  for (sep in list(1, NA, c(a = ","), c(",", ";", "/"), character())) {
    expect_input_error(score_typed("cat", sep = sep), "`sep` must be one string")
  }
})

test_that("\"n/a\" is no report", {
  found <- score_typed(c("n/a", " N/A ", "-", "cat, n/a", "cat n/a"))
  expect_identical(found$reported, c(0, 0, 0, 1, 1))
  expect_identical(found$bits[1:3], c(0, 0, 0))
  expect_identical(score_recall(long_recall(c("a", "b"), "n/a"), 26, list)$bits, 0)
})

test_that("a column that holds only T or F is letters", {
  table <- read.csv(text = "s1,s2,r1,r2\nT,K,K,T\nF,T,B,")
  expect_type(table$r2, "logical")
  found <- score_recall(table, letters, studied = c(s1, s2), recalled = c(r1, r2))
  expect_identical(found$studied, c("t, k", "f, t"))
  expect_identical(found$correct, c(2, 0))
  expect_identical(score_typed(TRUE, "t, k")$correct, 1)
})

test_that("a column that the call does not name keeps no blank row", {
  table <- data.frame(studied = c("cat, dog", ""), recalled = c("cat", ""), note = c("", "end"))
  expect_identical(score_recall(table, 100)$correct, 1)
})

test_that("bullets, numbering and saved line breaks are no part of a list", {
  typed <- c(
    "1. cat 2. dog 3. pen", "1) cat\n2) dog\n3) pen\n4)", "1.cat, 2.dog, 3.pen",
    "1 - cat 2 - dog 3 - pen", "(1) cat, (2) dog, (3) pen", "1: cat\n2: dog\n3: pen",
    "\u2022 cat\n\u2022 dog\n\u2022 pen", "cat<br>dog<br />pen", "cat\\ndog\\r\\npen"
  )
  expect_identical(unique(score_typed(typed, typos = 0)$recalled), "cat, dog, pen")
  expect_identical(score_typed("cat", "1. cat 2. ice cream")$studied, "cat, ice cream")
  expect_identical(score_typed("cat", "cat\u060c ice cream")$studied, "cat, ice cream")
  expect_identical(score_typed("1-back", "1-back, 2-back")$studied, "1-back, 2-back")
  expect_identical(score_typed("1. 2. 7.", "1 2 3", 10)$recalled, "1, 2, 7")
})
