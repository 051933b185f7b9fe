test_that("a real word is never taken for a slip", {
  typed <- c(
    "smooth, bumpy, road, tough" = "smooth rough", "cold, ball, bear, rain" = "gold wall beer pain",
    "cat, dog, pen" = "dog i cant remember", "sail, parish" = "snail paris",
    "dog, font" = "dog i dont know"
  )
  found <- score_typed(unname(typed), names(typed))
  expect_identical(found$correct, c(1, 0, 1, 0, 1))
  expect_identical(unique(found$repairs), "")
  expect_identical(score_typed("ice dream, cup", "ice cream, cup")$strays, "ice dream")
})

test_that("a trial's score does not depend on other rows", {
  studied <- c("horse, table", "house, tabel, and", "none, ice cream, -1", "cream, ice, pen")
  recalled <- c("house tabel and -1 -1", "horse", "ice cream", "none")
  together <- score_typed(recalled, studied)
  expect_identical(together$correct, c(1, 0, 1, 0))
  for (row in seq_along(studied)) {
    alone <- score_typed(recalled[[row]], studied[[row]])
    expect_identical(as.list(alone[-1]), as.list(together[row, -1]))
  }
  pools <- data.frame(studied = "table, cup", recalled = "tabel")[c(1, 1), ]
  pools$words <- list(c("table", "cup", "pen"), c("table", "cup", "tabel"))
  expect_identical(score_recall(pools, words, NULL)$correct, c(1, 0))
})

test_that("a plural or a singular counts, but not a word that only looks like one", {
  studied <- "cat, box, baby, key, knife, beans, mouse, church, woman, cherries"
  found <- score_typed("cats boxes babies keys knives bean mice churches women cherry", studied)
  expect_identical(found$recalled, studied)
  expect_identical(score_typed("cares his bras cup", "car, hi, brass, cup")$correct, 1)
  expect_identical(score_typed("glasses", "glass, cup", c("glass", "glasses", "cup"))$correct, 0)
  expect_identical(score_typed("cats", typos = 0)$correct, 0)
})

test_that("a spelling without its accents counts", {
  found <- quietly(score_typed(
    c("Baer Tuer Loewe Haus", "bar tur lowe haus", "rio te sol", "strasse"),
    c(rep("B\u00e4r, T\u00fcr, L\u00f6we, Haus", 2), "r\u00edo, t\u00e9, sol", "Stra\u00dfe, Haus")
  ))
  expect_identical(found$correct, c(4, 4, 3, 1))
  expect_identical(found$reported, found$correct)
  both <- quietly(score_typed("cote", "c\u00f4te, c\u00f4t\u00e9, cup"))
  expect_identical(both$strays, "cote")
})

test_that("lists in another language get a warning, and their own dictionary", {
  score <- function(...) score_typed("cosa perrro", "casa, perro, gato, luna, mesa, arbol", ...)
  expect_warning(english <- score(), "Most studied.*`dictionary`", class = "storedinfo_warning")
  spanish <- expect_silent(score(dictionary = c("casa", "Cosa", "perro")))
  none <- expect_silent(score(dictionary = NULL))
  exact <- expect_silent(score(typos = 0))
  found <- rbind(english, spanish, none, exact)
  expect_identical(found$correct, c(2, 1, 2, 0))
  expect_identical(found$dictionary, c("en_US", "own words", "none", NA))
  expect_silent(score_typed("b k z", "b k q x"))
})

test_that("a dictionary is a language, or one of hunspell's own", {
  for (dictionary in list("en_GB", hunspell::dictionary("en_GB"))) {
    found <- score_typed("colour", "color, cup", dictionary = dictionary)
    expect_identical(c(found$strays, found$dictionary), c("colour", "en_GB"))
  }
  expect_identical(score_typed("colour", "color, cup")$correct, 1)
  expect_input_error(score_typed("cat", dictionary = "xx_YY"), "`dictionary`.*en_US")
  expect_input_error(score_typed("cat", dictionary = list("a", "b")), "`dictionary` must hold")
})

test_that("the researcher's corrections come first, and are final", {
  decided <- c(Sofa = "couch", "no idea" = "", dogg = "dogg", "frozen treat" = "ice cream")
  for (typed in c("sofa no idea dogg frozen treat", "SOFA, no idea, dogg, frozen-treat")) {
    found <- score_typed(typed, "couch, dog, ice cream", corrections = decided)
    expect_identical(found$recalled, "couch, dogg, ice cream")
    expect_identical(found$repairs, "sofa -> couch, frozen treat -> ice cream")
    expect_identical(c(found$correct, found$own_repairs), c(2, 2))
  }
  long <- long_recall(c("couch", "dog"), c("sofa", "no idea"))
  found <- score_recall(long, 99, list, typos = 0, corrections = decided)
  expect_equal(counts_of(found), c(99, 2, 1, 1))
  expect_input_error(score_typed("cat", corrections = "cat"), "`corrections` must be.*names")
  expect_input_error(score_typed("cat", corrections = c(a = "b", A = "c")), "more than one")
})
