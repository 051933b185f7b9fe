test_that("a slip is repaired, listed and counted", {
  found <- score_typed("cats, dog, pen, cup")
  expect_equal(counts_of(found), c(1000, 4, 4, 4))
  expect_identical(found$bits, score_typed("cat, dog, pen, cup")$bits)
  expect_identical(c(found$repairs, found$strays), c("cats -> cat", ""))
  expect_match(printed(found), "Slips repaired \\(see repairs\\): 1\\.")
  exact <- score_typed("cats, dog, pen, cup", typos = 0)
  expect_equal(counts_of(exact), c(1000, 4, 4, 3))
  expect_identical(c(exact$repairs, exact$strays), c("", "cats"))
  expect_input_error(score_typed("cat", typos = 2), "`typos` must be")
})

test_that("each kind of edit is one slip, in any layout", {
  slips <- c("gardn", "gardenn", "gerden", "graden", "agrden", "arden", "gardne", "g\u00e4rden")
  expect_identical(unique(score_typed(slips, "garden, cup")$recalled), "garden")
  long <- score_recall(long_recall(c("garden", "cup"), c("GRADEN", "garden")), 1000, list)
  expect_equal(c(counts_of(long), long$repeats), c(1000, 2, 1, 1, 1))
})

test_that("a response that could be something else is left alone", {
  strays <- function(...) score_typed(...)$strays
  expect_identical(strays("cup cta"), "cta")
  expect_identical(strays("cup gradn", "garden, cup"), "gradn")
  expect_identical(strays("cup bouse", "house, mouse, cup"), "bouse")
  expect_identical(strays("cup horse", "house, cup", c("house", "horse", "cup", "pen")), "horse")
  expect_identical(strays(c("cup horse", "pen"), c("house, cup", "horse, pen")), c("horse", ""))
  essay <- strrep("a", 1e5)
  expect_identical(score_typed(paste0("cup ", essay), paste0("cup, ", essay, "b"))$correct, 1)
  codes <- "12345, word12, xkcdq, cup"
  expect_identical(strays("cup 12346 word13 word xkcdr", codes), "12346, word13, word, xkcdr")
})

test_that("repairs agree with a plain search by edit distance", {
  set.seed(1)
  spell <- function(size) paste(c("a", sample(c("a", "b", "e"), size, TRUE)), collapse = "")
  words <- unique(vapply(sample(2:6, 400, TRUE), spell, ""))
  lists <- data.frame(list = 1:300)
  lists$studied <- replicate(300, sample(words[1:40], 6), simplify = FALSE)
  lists$recalled <- as.list(mistype(vapply(lists$studied, `[[`, "", 1)))
  expected <- unlist(Map(function(typed, studied) {
    near <- studied[stringdist::stringdist(typed, studied, "osa") == 1]
    if (length(near) == 1 && nchar(typed) >= 4 && !typed %in% unlist(lists$studied)) near else typed
  }, lists$recalled, lists$studied))
  expect_identical(score_lists(lists, 1000)$recalled, expected)
  expect_gt(sum(expected != unlist(lists$recalled)), 100)
})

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

test_that("on real lists, slips are repaired and intrusions are not", {
  set.seed(1)
  lists <- peers_recall()
  lists$item <- tolower(lists$item)
  score <- function(table, ...) score_recall(table, 1638, c(subject, list), ...)
  key <- paste(lists$subject, lists$list, lists$item)
  recall <- lists$trial_type == "recall"
  right <- which(recall & key %in% key[!recall] & nchar(lists$item) >= 5)
  chosen <- sample(right, length(right) / 10)
  typed <- lists
  typed$item[chosen] <- mistype(lists$item[chosen])
  slips <- sum(typed$item != lists$item)
  expect_gte(1 - sum(score(lists)$correct - score(typed)$correct) / slips, 0.95)

  intrusions <- recall & !key %in% key[!recall] & lists$item %in% tolower(peers_pool())
  repairs <- unlist(strsplit(score(lists)$repairs, ", "))
  expect_lt(sum(sub(" ->.*", "", repairs) %in% lists$item[intrusions]) / sum(intrusions), 0.01)
})
