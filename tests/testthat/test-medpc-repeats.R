read_saves <- function(earlier, later, seconds = c(600, 3600), ...) {
  saves <- Map(medpc_session, list(earlier, later), seconds = seconds)
  read_lines_as_medpc(unlist(lapply(saves, medpc_lines)), ...)
}

test_that("a session counts once, however it got in twice", {
  path <- test_path("medpc", "saved-twice.txt")
  folder <- withr::local_tempdir()
  dir.create(file.path(folder, "backup"))
  file.copy(path, folder)
  file.copy(path, file.path(folder, "backup"))
  for (files in list(path, c(path, path), folder)) {
    messages <- capture_messages(sessions <- read_medpc(files))
    expect_length(messages, 1)
    expect_match(messages, "saved-twice")
    expect_identical(sessions$session, 1L)
    expect_identical(medpc_events(sessions, "C", 1)$time, c(1.5, 3, 7.25, 9, 12, 20, 31))
  }
  expect_identical(read_medpc(path, keep_repeats = TRUE)$session, 1:2)
})

test_that("counters and working variables may change between two saves", {
  earlier <- list(A = 3, B = c(1, 2, 4, 0), C = c(10, 20, 30, 0, 0), T = 9.5, W = c(7, 2, 5))
  later <- list(A = 5, B = c(2, 2, 9, 0), C = c(10, 20, 30, 40, 50), T = 0.2, W = c(1, 8, 0))
  expect_message(sessions <- read_saves(earlier, later), class = "storedinfo_message")
  expect_identical(sessions$variables, list(later))
  expect_message(sessions <- read_saves(later, earlier, c(3600, 600)))
  expect_identical(sessions$variables, list(later))
})

test_that("a copy that was cut short, or saved in another layout, is the same session", {
  whole <- list(A = 7, C = 1:7 + 0.5)
  expect_message(sessions <- read_saves(list(A = 7, C = 1:5 + 0.5), whole, c(60, 60)))
  expect_identical(sessions$variables, list(whole))
  layouts <- c(write_medpc(), write_medpc(medpc_lines(layout = "stripped")))
  expect_message(expect_identical(nrow(read_medpc(layouts)), 1L))
})

test_that("records that share subject, box and start but disagree are an error", {
  disagree <- function(...) expect_input_error(read_saves(...), "disagree")
  disagree(list(A = 3, C = 1:3), list(A = 4, C = 1:3), c(60, 60))
  disagree(list(C = c(1, 2, 3)), list(C = c(1, 2, 4)), c(60, 60))
  disagree(list(C = 1:5), list(C = 2:6))
  disagree(list(C = 1:3, P = c(30, 5)), list(C = c(2, 3, 4, 8), P = c(30, 5)))
  disagree(list(C = c(5, 1, 3)), list(C = c(2, 9, 4, 1)))
  expect_identical(nrow(read_saves(list(C = 1:5), list(C = 2:6), keep_repeats = TRUE)), 2L)
})
