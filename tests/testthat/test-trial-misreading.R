test_that("lists that were all read as one long item are refused", {
  for (pool in list(10, 0:9)) {
    expect_input_error(score_typed("12508", "12580", pool), "one long item.*sep = \"\"")
  }
  expect_input_error(score_typed(12508, 12580, 10), "sep = \"\"")
  expect_input_error(score_typed("BKQ", c("BKQX", "AFJM"), 26), "sep = \"\"")
  expect_input_error(score_typed("cat", "cat/dog/pen"), "one long item.*`sep`")
  expect_input_error(score_typed("cat", sep = ";"), "one long item.*`sep`")
})

test_that("lists that really hold one item are scored", {
  expect_identical(score_typed(c("apple", "pear"), c("apple", "plum"), 4)$correct, c(1, 0))
  expect_identical(score_typed("12580", "12580", 1e5)$correct, 1)
  expect_identical(score_typed("12580", "12580", 10, sep = ",")$shown, 1)
})

test_that("a table in which nothing matches is refused, with the likely cause", {
  expect_input_error(score_typed("catdogpen"), "No response matches.*`sep`")
  expect_input_error(score_typed("cat~dog~pen"), "`sep`")
  expect_input_error(score_typed("1, 2, 4"), "\"1\".*\"cat\".*name the items in the same way")
  expect_input_error(score_typed(c("gato", "perro", "taza")), "right columns")
  lists <- vapply(1:8, function(list) toString(paste0("w", list, 1:4)), "")
  expect_input_error(score_typed(lists[c(2:8, 1)], lists), "lined up")
})

test_that("a few wrong answers are only wrong answers", {
  expect_equal(counts_of(score_typed("emu, zebra")), c(1000, 4, 2, 0))
  expect_identical(score_typed(c("", "", ""))$bits, c(0, 0, 0))
  expect_identical(score_typed(rep("x y z", 9), "a b c", letters)$correct, numeric(9))
})

test_that("a list that repeats an item says that the method needs distinct items", {
  expect_input_error(score_typed("1 2", "1 2 1", 10), "needs distinct items")
})
