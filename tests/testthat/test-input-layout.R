layout_of <- function(session = NULL, by = NULL, size = NROW(c(session, by)), ...) {
  sessions <- label_columns(session, size, "session", NULL)
  row_layout(list(numeric(size)), sessions, label_columns(by, size, "by", NULL), NULL, ...)
}

test_that("a session starts wherever its label changes", {
  labels <- rep(c(2, 1, NA, 2), c(20, 1, 2, 1))
  kinds <- list(
    labels, as.integer(labels), as.character(labels), factor(labels, 3:1), labels > 1,
    as.complex(labels), .Date(labels), as.POSIXlt(.POSIXct(labels, "UTC")), matrix(labels)
  )
  for (session in kinds) {
    expect_identical(layout_of(session, size = 24)$sessions, c(1L, 21L, 22L, 24L))
  }
  expect_identical(layout_of(size = 6)$sessions, 1L)
  expect_identical(layout_of(c(NA, NaN, 0, -0))$sessions, c(1L, 3L))
})

test_that("several columns agree with run lengths of their pasted labels", {
  withr::local_seed(1)
  for (size in c(1, 2, 64, 65, 66, 1000)) {
    session <- data.frame(a = cumsum(runif(size) < 0.01), b = letters[rbinom(size, 1, 0.01) + 1])
    runs <- rle(paste(session$a, session$b))$lengths
    expect_identical(layout_of(session, size = size)$breaks, cumsum(runs) - runs + 1L)
    expect_identical(layout_of(as.list(session), size = size)$breaks, cumsum(runs) - runs + 1L)
  }
})

test_that("labels are compared by meaning, not by storage", {
  expect_identical(layout_of(c("\u00e9", iconv("\u00e9", "UTF-8", "latin1"), "e\u0301"))$breaks, 1L)
  skip_if_not_installed("bit64")
  labels <- bit64::as.integer64(c("-1", "-2", NA, "0", "9007199254740992", "9007199254740993"))
  expect_identical(layout_of(labels, size = 6)$sessions, 1:6)
})

test_that("labels of the wrong length or type are refused", {
  expect_input_error(layout_of(1:2, size = 3), "each of the 3 values")
  expect_input_error(layout_of(list(1:3, 1), size = 3), "It has 1")
  expect_input_error(layout_of(mean, size = 1), "must be a vector")
  expect_input_error(layout_of(matrix(1:4, 2), size = 4), "must be a vector")
})

test_that("sessions, groups and sets treat spaces, case and n/a alike", {
  w <- geyser_waits()[1:280]
  scores <- data.frame(correct = 2, reported = 3, shown = 4, pool = 20)[rep(1, 280), ]
  analyses <- list(
    function(labels) stored_information(w, session = labels),
    function(labels) stored_information(w, by = labels),
    function(labels) interevent_times(seq_along(w), labels),
    function(labels) series_information(cbind(scores, labels), by = labels)
  )
  clean <- rep(c("day 1", "day 2", NA), c(100, 90, 90))
  untidy <- replace(clean, c(2:5, 200:202), c(
    "day 1 ", " day 1", "day 1\u00a0", "day\u00a01", "n/a", "", " N/A"
  ))
  for (analyse in analyses) {
    expect_identical(analyse(untidy), analyse(clean))
    expect_identical(numbers_of(analyse(factor(untidy))), numbers_of(analyse(factor(clean))))
    expect_input_error(analyse(rep(c("Fast", "fast"), each = 140)), '"Fast", "fast"')
    expect_silent(analyse(factor(rep(c("Fast", "fast"), each = 140))))
  }
})

test_that("groups come in natural order, or in a factor's own", {
  labels <- c("R10", "r3", "R2", NA, "R2b", "10", "9", "R02x")
  expected <- c("9", "10", "R2", "R2b", "R02x", "r3", "R10", NA)
  expect_identical(layout_of(by = labels)$keys$by, expected)
  doses <- c("-1", "2.25", "2.5", "10")
  expect_identical(layout_of(by = rev(doses))$keys$by, doses)
  expect_identical(as.integer(layout_of(by = factor(c("a", "b"), c("b", "a")))$keys$by), 1:2)
})

test_that("values that were not neighbours are never paired", {
  x <- withr::with_seed(1, rnorm(900))
  phase <- rep(c("a", "b", "a"), each = 300)
  blocks <- stored_information(x, 1:2, by = phase)
  expect_identical(blocks$pairs, c(598L, 596L, 299L, 298L))
  apart <- stored_information(x[phase == "a"], 1:2, session = 1:600 > 300, within = "record")
  expect_identical(blocks$bits[1:2], apart$bits)
})

test_that("labels that keep recurring are ambiguous, and each meaning can be stated", {
  x <- rep(0:1, 2000)
  by <- rep(c("a", "b"), each = 3, length.out = 4000)
  expect_input_error(stored_information(x, by = by), "sort the rows(.|\n)*never\\s+recurs")
  expect_input_error(stored_information(x, session = by), "33% of the pairs")
  trial <- (seq_along(x) - 1) %/% 3
  expect_within(stored_information(x, session = trial, by = by, within = "record")$bits, 1, 0.002)
  expect_identical(stored_information(x[order(by)], by = sort(by))$pairs, c(2000L, 1998L))
})

test_that("groups that take turns, as stocks do by date, are each read in their own order", {
  withr::local_seed(1)
  stocks <- data.frame(date = rep(1:400, each = 3), ticker = c("A", "B", "C"), x = rnorm(1200))
  stocks$y <- earlier(stocks$x, 3) + rnorm(1200)
  stocks <- stocks[-c(1, 4, 500), ]
  sorted <- stocks[order(stocks$ticker), ]
  flows <- function(data) transfer_entropy(data, from = x, to = y, by = ticker)
  expect_identical(flows(stocks), flows(sorted))
  expect_within(flows(stocks)$bits, 0.35, 0.15)
  stored <- function(data) stored_information(data, value = x, by = ticker)
  expect_identical(stored(stocks), stored(sorted))
})
