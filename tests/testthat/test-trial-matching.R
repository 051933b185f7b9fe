test_that("items of several words are matched first, however they are joined", {
  studied <- "cheese cloth, lace, tweed"
  typed <- c("cheese cloth lace tweed", "cheesecloth lace tweed", "cheese-cloth, lace tweed")
  for (typos in 0:1) {
    found <- score_typed(typed, studied, typos = typos)
    expect_identical(unique(found$recalled), studied)
    expect_identical(unique(found$repairs), "")
  }
  expect_identical(score_typed("t shirt tshirt", "t-shirt, cap")$recalled, "t-shirt")
  nested <- "new york, new york city, york"
  expect_identical(score_typed("york new york city new york", nested)$correct, 3)
  expect_identical(score_typed("a b c", "a b, b c, c")$recalled, "a b, c")
  expect_identical(score_typed("cheese, cloth, lace", studied)$correct, 1)
  expect_identical(score_recall(long_recall(c("ice cream", "a"), "icecream"), 9, list)$correct, 1)
})

test_that("a slip in an item of several words, or a stray space, is repaired", {
  typed <- c("chese cloth lace", "cheese cloht, lace", "chesecloth lace")
  expect_identical(unique(score_typed(typed, "cheese cloth, lace")$recalled), "cheese cloth, lace")
  found <- score_typed("tooth brush cup", "toothbrush, cup")
  expect_identical(
    c(found$recalled, found$repairs), c("toothbrush, cup", "tooth brush -> toothbrush")
  )
  expect_identical(score_typed("car pet", "car, pet, carpet")$recalled, "car, pet")
})

test_that("a wrong phrase is one report, and the pool's phrases are kept whole", {
  expect_identical(score_typed("cat, polar bear, dog")$strays, "polar bear")
  expect_identical(score_typed("cat yo-yo emu")$strays, "yo-yo, emu")
  pool <- c("ball", "pen", "bowling ball", "ice", "cream", "ice cream")
  expect_identical(score_typed("pen bowling ball", "ball, pen", pool)$strays, "bowling ball")
  expect_identical(score_typed("ice cream", "ice, cream", pool)$correct, 2)
})

test_that("strays are the unmatched responses as typed, whatever the pool", {
  for (pool in list(1000, c("cat", "dog", "pen", "cup", "hat", "sun", "map", "key"))) {
    expect_identical(score_typed("cat, 50%, hat, emu", pool = pool)$strays, "50%, hat, emu")
  }
  expect_identical(score_typed("cat, 50%, hat", pool = pool)$outside_items, "50%")
})

test_that("each use of an intrusion code is a report", {
  trial <- long_recall(c(11, 12, 13), c(11, -1, -1, 12, -1, 11))
  found <- score_recall(trial, 1000, list)
  expect_equal(c(counts_of(found), found$repeats), c(1000, 3, 5, 2, 1))
  expect_identical(stopping_curve(found)$correct, c(1, 1, 1, 2, 2))
  dropped <- score_recall(trial, 1:20, list, outside = "drop")
  expect_equal(c(counts_of(dropped), dropped$outside), c(20, 3, 2, 2, 3))
  expect_identical(score_typed("cat XLI xli", intrusion_code = "xli")$reported, 3)
  expect_identical(score_typed("cat, -1 -1")$reported, 3)
  expect_identical(score_recall(trial, 1000, list, intrusion_code = NULL)$reported, 3)
  expect_identical(score_recall(long_recall(c(-1, 1), c(-1, -1)), 9, list)$repeats, 1)
})

test_that("the words that join a typed list are no reports", {
  joined <- c("cat, dog and pen", "cat dog and pen", "a cat, the dog, and a pen")
  expect_identical(unique(score_typed(joined)$recalled), "cat, dog, pen")
  expect_identical(score_typed("b a q", "b k q")$recalled, "b, a, q")
  expect_identical(score_typed("cat and", "cat, dog", c("cat", "dog", "and"))$strays, "and")
  expect_identical(score_typed("salt and pepper cup", "salt and pepper, cup")$correct, 2)
  long <- long_recall(c("cat", "dog"), c("cat", "the"))
  expect_identical(score_recall(long, 99, list)$reported, 2)
})

test_that("a trial that only says that it is empty has no report", {
  expect_identical(unique(score_typed(c("None", "nothing.", "nan", "NULL", "NA"))$bits), 0)
  expect_identical(score_typed("cat none")$strays, "none")
  expect_identical(score_typed(c("none", "none"), c("cat, dog", "none, pen"))$reported, c(0, 1))
})
