studied <- c("cat", "dog", "pen", "cup")
words <- c(studied, "hat", "sun", "map", "key", "ice cream", "caf\u00e9")

test_that("real free recall gives the expected counts and bits", {
  lists <- peers_recall()
  final <- read.csv(shared_data("memory", "peers1_final_recall.csv"))
  study <- lists[lists$trial_type == "study", c(names(final), "trial_type")]
  tasks <- list(
    peers1_recall = list(lists, c("subject", "session", "list")),
    peers1_final_recall = list(rbind(study, cbind(final, trial_type = "recall")), "subject")
  )
  for (name in names(tasks)) {
    expected <- read.csv(shared_data("memory", paste0(name, "_expected.csv")))
    keys <- tasks[[name]][[2]]
    score <- function(...) {
      score_recall(tasks[[name]][[1]], peers_pool(), all_of(keys), typos = 0, ...)
    }
    counted <- as.data.frame(score())
    expect_equal(
      unname(counted[c(keys, "pool", "shown", "reported", "correct", "repeats", "outside")]),
      unname(expected[c(keys, "k", "g", "q", "r", "repeats", "outside_pool")])
    )
    expect_within(counted$uncorrected, expected$J_bits_q, 1e-8)
    dropped <- score(outside = "drop")
    expect_equal(dropped$reported, expected$q_in_pool)
    expect_equal(dropped$outside, expected$outside_pool)
    expect_within(dropped$uncorrected, expected$J_bits_q_in_pool, 1e-8)
  }
})

test_that("real lists give the same scores when typed", {
  scores <- score_recall(peers_recall(), peers_pool(), c(subject, list))
  typed <- as.data.frame(scores)[c("studied", "recalled")]
  expect_identical(score_recall(typed, peers_pool())$bits, scores$bits)
})

test_that("case, spaces and composition do not matter, but accents and zeros do", {
  score <- function(...) counts_of(score_recall(long_recall(...), 100, list, typos = 0))
  expect_equal(score(studied, c("CAT", "dog ")), c(100, 4, 2, 2))
  typed <- c("\u00a0CAFE\u0301", "Ice  Cream\t", "STRASSE", "o\u2019clock", "\ufeffcat")
  clean <- c("caf\u00e9", "ice cream", "stra\u00dfe", "o'clock", "cat")
  expect_equal(score(clean, typed), c(100, 5, 5, 5))
  expect_equal(score("caf\u00e9", iconv("caf\u00e9", "UTF-8", "latin1")), c(100, 1, 1, 1))
  expect_equal(score("\u00e9t\u00e9", "\u00c9T\u00c9"), c(100, 1, 1, 1))
  expect_equal(score("caf\u00e9", "cafe"), c(100, 1, 1, 0))
  expect_equal(score(c("007", "012"), c("7", "012")), c(100, 2, 2, 1))
})

test_that("repeats count once, blanks are none, and an empty recall keeps its row", {
  scores <- score_recall(rbind(
    long_recall(studied, rep("cat", 5), 1), long_recall(studied, c(NA, " ", ""), 2),
    long_recall(studied, NULL, 3)
  ), words, list)
  expect_equal(counts_of(scores), c(10, 4, 1, 1, 10, 4, 0, 0, 10, 4, 0, 0))
  expect_identical(scores$repeats, c(4, 0, 0))
  expect_identical(scores$bits[2:3], c(0, 0))
  information <- set_information(c(1, 0, 0), c(1, 0, 0), 4, 10)
  expect_identical(as.list(scores)[names(information)], as.list(information))
})

test_that("responses outside the pool are errors unless dropped", {
  trial <- long_recall(studied, c("cat", "zebra", "hat", "Zebra"))
  counted <- score_recall(trial, words, list)
  dropped <- score_recall(trial, words, list, outside = "drop")
  expect_equal(c(counts_of(counted), counts_of(dropped)), c(10, 4, 3, 1, 10, 4, 2, 1))
  expect_identical(c(counted$outside, dropped$outside), c(1, 1))
  expect_identical(c(dropped$strays, dropped$outside_items), c("zebra, hat", "zebra"))
  expect_identical(score_recall(trial, 10, list)$outside, NA_real_)
  expect_input_error(score_recall(trial, 10, list, outside = "drop"), "needs the words")
  expect_input_error(score_recall(trial, words[1:5], list), "trial \\(list 1\\).*drop")
})

test_that("every layout gives the same scores", {
  lists <- list(c("cat", "ice cream", "pen"), c("hat", "sun"))
  answers <- list(c("ice cream", "key", "cat"), NULL)
  long <- do.call(rbind, Map(long_recall, lists, answers, 1:2))
  expected <- score_recall(long, words, list)
  wide <- function(studied, recalled, ...) {
    table <- vctrs::data_frame(list = 1:2, a = studied, b = recalled)
    score_recall(table, words, list, studied = a, recalled = b, ...)
  }
  expect_identical(wide(lists, answers), expected)
  expect_identical(wide(lapply(lists, factor), lapply(answers, as.list)), expected)
  typed <- c("cat, ice cream; pen,", "hat sun")
  expect_identical(wide(typed, c("ice cream\nkey|cat", NA)), expected)
  expect_identical(wide(lists, factor(c("ice cream/key/cat", "")), sep = "/"), expected)
  expect_identical(wide(lists, rbind(answers[[1]], NA)), expected)
  spread <- data.frame(list = 1:2, studied = I(lists), r = rbind(answers[[1]], ""))
  expect_identical(
    score_recall(spread, words, list, studied = studied, recalled = starts_with("r.")), expected
  )
  long$position <- c(1:3, 1:3, 1:2)
  expect_identical(score_recall(long[c(1:3, 7, 6, 5, 8, 4), ], words, list), expected)
})

test_that("spaces separate typed items unless they belong to one", {
  score <- function(studied, recalled) counts_of(score_recall(data.frame(studied, recalled), 50))
  expect_equal(score("cat dog pen", "dog zebra"), c(50, 3, 2, 1))
  expect_equal(score("ice cream, pen", "ice cream"), c(50, 2, 1, 1))
})

test_that("the pool is a size, the words or a column", {
  trials <- rbind(long_recall(studied, "cat", 1), long_recall(studied, "zebra", 2))
  trials$size <- rep(c(30, 60), each = 5)
  trials$choices <- rep(list(words, words[1:6]), each = 5)
  trials$typed <- vapply(trials$choices, toString, "")
  pool_of <- function(pool) score_recall(trials, {{ pool }}, list)$pool
  expect_identical(pool_of(size), c(30, 60))
  expect_identical(pool_of("size"), c(30, 60))
  expect_identical(pool_of(trials$size), c(30, 60))
  expect_identical(pool_of(choices), c(10, 6))
  expect_identical(pool_of(typed), c(10, 6))
  expect_identical(pool_of(c(words, "CAT", "", NA)), c(10, 10))
  expect_identical(pool_of(data.frame(word = factor(words))), c(10, 10))
  expect_identical(pool_of(toString(words)), c(10, 10))
  by_size <- score_recall(transform(trials, pool = size, list = 1), pool, c(list, pool))
  expect_identical(by_size$pool, c(30, 60))
  digits <- long_recall(c(1, 5, 1e5), c(1e5, 2))
  expect_equal(counts_of(score_recall(digits, c(0:9, 100000L), list)), c(11, 3, 2, 1))

  expect_input_error(pool_of("90"), "`pool` must hold numbers")
  expect_input_error(pool_of(as.character(size)), "Every studied item")
  expect_input_error(pool_of(absent), "must be a size")
  trials$size[[2]] <- 31
  expect_input_error(pool_of(size), "changes in trial \\(list 1\\)")
  trials$size <- "30"
  expect_input_error(pool_of(size), "`pool` must hold numbers")
})

test_that("a faulty list is an error that names the trial", {
  good <- long_recall(studied, "cat", "A")
  score <- function(...) score_recall(rbind(good, long_recall(..., list = "B")), words, list)
  expect_input_error(score(c("cat", "Cat"), "cat"), "twice.*\"cat\" in trial \\(list B\\)")
  expect_input_error(score(c("cat", "emu"), "cat"), "\"emu\" in trial \\(list B\\)")
  expect_input_error(score(c("cat", NA), "cat"), "row 7, in trial \\(list B\\)")
  expect_input_error(score(NULL, "cat"), "Nothing was studied in trial \\(list B\\)")
  expect_input_error(score(c("cat", `Encoding<-`("caf\xe9", "UTF-8")), "cat"), "encoding")
})

test_that("a table that cannot be read says why", {
  trial <- long_recall(studied, "cat")
  expect_input_error(score_recall(trial[1:2], words, list), "no column called item")
  expect_input_error(score_recall(trial, words), "`trial` is missing")
  expect_input_error(score_recall(trial, trial = list), "`pool` is missing")
  expect_input_error(score_recall(transform(trial, trial_type = "test"), words, list), "\"test\"")
  expect_input_error(score_recall(transform(trial, list = c(1, NA, 1, 1, 1)), words, list), "row 2")
  twice <- data.frame(list = 1, studied = c("cat, dog", "pen, cup"), recalled = "cat")
  expect_input_error(score_recall(twice, words, list), "repeats at row 2")
  expect_input_error(score_recall(twice, words, studied = studied), "`recalled` must select")
})

test_that("scores print, plot and can be saved as text", {
  scores <- score_recall(rbind(
    long_recall(studied, c("cat", "cat", "emu", "pen"), 1), long_recall(studied, studied, 2)
  ), words, list)
  expect_snapshot(scores)
  file <- withr::local_tempfile()
  write.csv(scores, file)
  expect_equal(stopping_curve(read.csv(file)), stopping_curve(scores))
  commas <- score_recall(long_recall(c("a, b", "a%2C b"), c("a, b", "a")), 9, list)
  expect_identical(stopping_curve(commas)$correct, c(1, 1))
  expect_plot_snapshot("trials", plot(scores))
})

test_that("numbers for each row are sizes, unless they are the studied items", {
  table <- data.frame(studied = c("1 2", "2 3", "1 3"), recalled = "1", k = c(30, 60, 90))
  expect_identical(score_recall(table, table$k)$pool, c(30, 60, 90))
  expect_identical(score_recall(table, 1:3)$pool, c(3, 3, 3))
})

test_that("\"n/a\" is no trial", {
  trial <- long_recall(studied, "cat", c("A", "A", "n/a", "A", "A"))
  expect_input_error(score_recall(trial, 100, list), "list is blank at row 3")
})
