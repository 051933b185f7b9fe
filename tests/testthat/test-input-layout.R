test_that("a session starts wherever its label changes", {
  labels <- c(2, 2, 1, NA, NA, 2)
  kinds <- list(
    labels, as.integer(labels), as.character(labels), factor(labels, 3:1), labels > 1,
    as.complex(labels), .Date(labels), as.POSIXlt(.POSIXct(labels, "UTC")), matrix(labels)
  )
  for (session in kinds) expect_identical(session_starts(session, 6), c(1L, 3L, 4L, 6L))
  expect_identical(session_starts(NULL, 6), 1L)
  expect_identical(session_starts(c(NA, NaN, 0, -0), 4), c(1L, 3L))
})

test_that("several columns agree with run lengths of their pasted labels", {
  set.seed(1)
  for (size in c(1, 2, 64, 65, 66, 1000)) {
    session <- data.frame(a = cumsum(runif(size) < 0.01), b = letters[rbinom(size, 1, 0.01) + 1])
    runs <- rle(paste(session$a, session$b))$lengths
    expect_identical(session_starts(session, size), cumsum(runs) - runs + 1L)
    expect_identical(session_starts(as.list(session), size), cumsum(runs) - runs + 1L)
  }
})

test_that("labels are compared by meaning, not by storage", {
  expect_identical(session_starts(c("\u00e9", iconv("\u00e9", "UTF-8", "latin1")), 2), 1L)
  skip_if_not_installed("bit64")
  labels <- bit64::as.integer64(c("-1", "-2", NA, "0", "9007199254740992", "9007199254740993"))
  expect_identical(session_starts(labels, 6), 1:6)
})

test_that("labels of the wrong length or type are refused", {
  expect_input_error(session_starts(1:2, 3), "each of the 3 values")
  expect_input_error(session_starts(list(1:3, 1), 3), "It has 1")
  expect_input_error(session_starts(mean, 1), "vector of labels")
  expect_input_error(session_starts(matrix(1:4, 2), 4), "vector of labels")
})

test_that("a stray space starts no session", {
  days <- c("day 1", "day 1 ", " day 1", "day 2", "day2")
  for (session in list(days, factor(days))) {
    expect_identical(session_starts(session, 5), c(1L, 4L, 5L))
    expect_identical(interevent_times(1:5, session), c(NA, 1, 1, NA, NA))
  }
})
