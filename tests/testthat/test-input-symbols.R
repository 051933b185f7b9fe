test_that("factors, text and logical values are symbols", {
  codes <- withr::with_seed(1, replace(sample(3, 400, TRUE), 17, NA))
  expected <- reference_corrected(reference_table(codes, 1))
  words <- c("left", "mid", "right")[codes]
  forms <- list(
    words, factor(words, c("unused", "right", "left", "mid")), factor(codes * 100),
    as.character(codes), replace(words, 17, " "), replace(words, 17, "n/a"),
    factor(replace(words, 17, "N/A")), replace(codes, 17, "n/a"), cut(codes, 3),
    c("1", "2", "rest")[codes],
    paste0(ifelse(is.na(words), "", words), c("", " ")), c("1a", "1b", "2a")[codes]
  )
  for (x in forms) {
    result <- stored_information(x)
    expect_equal(c(result$bits, result$bins, result$missing), c(expected, 3, 1))
  }
  binary <- reference_corrected(reference_table(1 + (codes > 1), 1))
  expect_equal(stored_information(codes > 1)$bits, binary)
  expect_identical(stored_information(factor(rep(1:100, 3)))$bins, 100L)
})

test_that("a group that lacks a symbol equals its own call", {
  x <- withr::with_seed(2, c(sample(c("a", "c"), 200, TRUE), sample(letters[1:4], 200, TRUE)))
  together <- transition_matrix(x, by = rep(1:2, each = 200))
  alone <- transition_matrix(x[1:200])
  expect_identical(as.matrix(together[together$group == 1, ]), as.matrix(alone))
})

test_that("measurements that arrived as text are never symbols", {
  measured <- list(
    c("1,25", "2,5", "3"), c("1.2 s", "0.4 s"), c("120 ms", "95ms"), c("1.2", "0.7", "n/a"),
    c("12", "7", "null"), c("1.5", "2.5"), c("1e-3", "2e-3"), c("00:01.2", "00:02.0"),
    c("1.2", "3.4", "0.5", "lever stuck"), c("1,200", "950"), c(".5", "-1")
  )
  for (text in measured) {
    expect_input_error(stored_information(rep(text, 20)), "must hold numbers")
    expect_input_error(stored_information(factor(rep(text, 20))), "must hold numbers")
  }
  expect_input_error(stored_information(as.character(1:50)), "as.numeric")
  expect_snapshot(error = TRUE, {
    stored_information(c("1.2", "0.7", "n/a", "3.1"))
    stored_information(factor(c("1,25", "2,5")))
  })
})

test_that("symbols are refused where they cannot serve", {
  expect_input_error(stored_information(letters, bins = 3), "need none")
  expect_input_error(stored_information(paste0("s", 1:300)), "at most 255")
  expect_input_error(bin_sweep(letters, 2:3), "measurements")
  expect_input_error(stored_information_knn(letters), "measurements")
})
