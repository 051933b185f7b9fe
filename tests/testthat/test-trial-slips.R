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
  slips <- c("gardn", "gardenn", "gerden", "graden", "agrden", "barden", "gardne", "g\u00e4rden")
  expect_identical(unique(score_typed(slips, "garden, cup")$recalled), "garden")
  expect_identical(score_typed("cta dgo")$recalled, "cat, dog")
  long <- score_recall(long_recall(c("garden", "cup"), c("GRADEN", "garden")), 1000, list)
  expect_equal(c(counts_of(long), long$repeats), c(1000, 2, 1, 1, 1))
})

test_that("a response that could be something else is left alone", {
  strays <- function(...) score_typed(...)$strays
  expect_identical(strays("cup ct"), "ct")
  expect_identical(strays("cup pen dax", "dox, cup, pen"), "dax")
  expect_identical(strays("cup idk", "ink, cup"), "idk")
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
  skip_on_cran()
  set.seed(1)
  spell <- function(size) paste(c("a", sample(c("a", "b", "e"), size, TRUE)), collapse = "")
  words <- unique(vapply(sample(2:6, 400, TRUE), spell, ""))
  lists <- data.frame(list = 1:300)
  lists$studied <- replicate(300, sample(words[1:40], 6), simplify = FALSE)
  lists$recalled <- as.list(mistype(vapply(lists$studied, `[[`, "", 1)))
  expected <- unlist(Map(function(typed, studied) {
    near <- studied[stringdist::stringdist(typed, studied, "osa") == 1]
    if (length(near) == 1 && nchar(typed) >= 4 && !typed %in% studied) near else typed
  }, lists$recalled, lists$studied))
  # An added s is a plural, which is another rule.
  slips <- !endsWith(unlist(lists$recalled), "s")
  expect_identical(score_lists(lists, 1000, dictionary = NULL)$recalled[slips], expected[slips])
  expect_gt(sum(expected != unlist(lists$recalled)), 100)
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

test_that("95% of the slips that make no word are repaired, and no real word is", {
  set.seed(1)
  pool <- tolower(peers_pool())
  lists <- t(replicate(4000, sample(pool, 16)))
  typed <- mistype(lists[, 1])
  found <- score_typed(typed, apply(lists, 1, toString), 1638)
  real <- hunspell::hunspell_check(typed)
  expect_gte(mean(found$correct[!real]), 0.95)
  stems <- sub("s$", "", c(typed, lists[, 1]))
  other <- real & stems[1:4000] != stems[-(1:4000)]
  expect_gt(sum(other), 100)
  expect_identical(unique(found$repairs[other]), "")
})

test_that("slips are found in a list too long for one batch", {
  stems <- do.call(paste0, expand.grid(rep(list(letters[1:13]), 3)))
  studied <- paste0(stems, "u", stems)
  typed <- sub("u", "", studied[seq(1, 2000, 2)])
  found <- score_recall(long_recall(studied, typed), 1e6, list, dictionary = NULL)
  expect_equal(counts_of(found), c(1e6, 2197, 1000, 1000))
})

test_that("a letter of several bytes is one letter, and only a trial's own list is searched", {
  dog <- "\u0441\u043e\u0431\u0430\u043a\u0430"
  typed <- c(sub("\u043e", "", dog), sub("\u043e", "\u732b", dog), "gardn", "gardn")
  found <- score_typed(typed, c(rep(paste0(dog, ", cup"), 3), "garden, cup"))
  expect_identical(found$correct, c(1, 1, 0, 1))
})
