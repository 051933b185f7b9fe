own_columns <- function(table) {
  as.list(table[grep("^(response_number|time_in|interval|since_|after_)", names(table))])
}
table_of <- function(log, response = "left", ...) {
  own_columns(response_table(log, "time", "event", response, session = "day", by = "box", ...))
}

test_that("labels match as people type them", {
  set.seed(1)
  log <- random_log()
  expected <- table_of(log, interruption = "food")
  typed <- log
  typed$event[1:50] <- toupper(log$event[1:50])
  for (retype in c(" %s", "%s\u00a0", "%s.")) {
    rows <- sample(200, 40)
    typed$event[rows] <- sprintf(retype, log$event[rows])
  }
  expect_identical(table_of(typed, "Left", interruption = " food"), expected)
  typed$event <- factor(typed$event)
  expect_identical(table_of(typed, interruption = "FOOD"), expected)

  named <- function(event, response) {
    table <- response_table(data.frame(time = seq_along(event), event), time, event, response)
    grep("^since_", names(table), value = TRUE)
  }
  expect_identical(named(c("Nose  poke", "CS+", "CS-"), "cs+"), c("since_cs-", "since_nose_poke"))
  expect_identical(named(c(1e5, 10, 4.1, 2), 2L), c("since_4.1", "since_10", "since_100000"))
  expect_identical(named(c(100000L, 2L), 1e5), "since_2")
  expect_identical(named(c(1, 2), "1"), "since_2")
  expect_input_error(named(c("r", "R"), "r"), 'both "r" and "R"')
  expect_input_error(response_table(log, time, event, left, session = day, by = box), "quotes")
})

test_that("empty rows change nothing, and an event with no label is an error", {
  set.seed(2)
  log <- random_log()
  spaced <- log[append(1:200, c(NA, NA), 50), ]
  spaced$event[[51]] <- ""
  expect_identical(table_of(spaced), table_of(log))
  spaced$time[[51]] <- 3
  expect_input_error(table_of(spaced), "blank at row 51")
  expect_input_error(table_of(log[0, ]), "no events")
})

test_that("streams come in natural order, however their rows lie", {
  set.seed(3)
  log <- random_log()
  expect_identical(table_of(log[order(log$box), ]), table_of(log))
  expect_input_error(response_table(log, time, event, "left", session = box), "`by`")
  log$box[log$event == "food"] <- NA
  log$time <- seq_len(200)
  expect_input_error(table_of(log), "no stream of responses")
  skip_if_not_installed("dplyr")
  log <- random_log()
  grouped <- response_table(dplyr::group_by(log, box), time, event, "left", session = day)
  expect_identical(own_columns(grouped), table_of(log))
})

test_that("a log that lists one kind of event after another is merged", {
  set.seed(4)
  log <- random_log(600)
  log$time <- stats::ave(rexp(600), log$box, log$day, FUN = cumsum)
  expected <- table_of(log, interruption = "food")
  for (rows in list(order(log$event), order(log$day, log$event), order(log$event, log$box))) {
    expect_identical(table_of(log[rows, ], interruption = "food"), expected)
  }
  stacked <- data.frame(time = c(1, NA, 6, 7, 5), event = rep(c("peck", "food"), c(4, 1)))
  expect_identical(response_table(stacked, time, event, "peck")$since_food, c(NA, NA, 1, 2))
})

test_that("a session's label may recur, and its times may not fall", {
  log <- data.frame(time = 1:30, event = "peck", light = rep(c("red", "green", "red"), each = 10))
  table <- response_table(log, time, event, "peck", session = light)
  expect_identical(table$response_number, rep(1:10, 3))
  log$time[[15]] <- 2
  expect_input_error(response_table(log, time, event, "peck", session = light), "position 15")
  log$time[[15]] <- Inf
  expect_input_error(response_table(log, time, event, "peck"), "infinite at position 15")
})

test_that("a response comes before its reinforcer, whichever kind a log lists first", {
  log <- data.frame(time = c(2, 9, 1, 2, 7, 9, 15), event = rep(c("food", "peck"), c(2, 5)))
  for (rows in list(1:7, c(3:7, 1:2))) {
    table <- response_table(log[rows, ], time, event, "peck", interruption = "food")
    expect_identical(table$interval, c(NA, 1, NA, 2, NA))
    expect_identical(table$since_food, c(NA, NA, 5, 7, 6))
  }
})

test_that("a labelled row with no time and no event leaves a gap", {
  log <- data.frame(time = c(1, 2, NA, 7, 9), event = replace(rep("peck", 5), 3, ""), day = 1)
  table <- response_table(log, time, event, "peck", session = day)
  expect_identical(table$interval, c(NA, 1, NA, 2))
  expect_named(table, c("response_number", names(log), "time_in_session", "interval"))
  expect_input_error(response_table(log, time, event, "", session = day), "never occurs")
})

test_that("a blank label inside a session is an error, and does not cut the session", {
  log <- data.frame(time = 1:60, event = rep(c(rep("peck", 19), "food"), 3), day = "Monday")
  log$day[c(20, 40)] <- ""
  expect_input_error(response_table(log, time, event, "peck", session = day), "rows 20, 40")
})
