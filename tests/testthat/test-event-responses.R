pecks <- data.frame(
  time = c(1, 2, 2, 9, 9.01, 10, 10.6),
  event = c("peck", "peck", "food", "peck", "peck", "peck", "peck")
)

test_that("a small log gives the table worked by hand", {
  table <- response_table(pecks, time, event, "peck", interruption = "food", debounce = 0.05)
  expect_identical(as.data.frame(table), data.frame(
    response_number = 1:5, time = c(1, 2, 9, 10, 10.6), event = "peck",
    time_in_session = c(0, 1, 8, 9, 9.6), interval = c(NA, 1, NA, 1, 0.6),
    since_food = c(NA, NA, 7, 8, 8.6), after_food = c(NA, NA, 1:3)
  ))
  every_peck <- response_table(pecks, time, event, "peck")
  expect_identical(every_peck$interval, c(NA, 1, 7, 0.01, 0.99, 0.6))
})

test_that("random logs with ties, gaps and mixed streams agree with plain R", {
  set.seed(1)
  for (run in 1:30) {
    log <- random_log()
    response <- list("left", c("left", "right"))[[1 + run %% 2]]
    interruption <- list(NULL, "food", c("food", "light"))[[1 + run %% 3]]
    debounce <- sample(0:2, 1)
    table <- response_table(
      log, time, event, response,
      session = day, by = box, interruption = interruption, debounce = debounce
    )
    sessions <- split(log$row, list(log$day, factor(log$box, c("B2", "B10"))))
    expect_plain_responses(table, log, sessions, response, interruption, debounce)

    kept <- log[log$event %in% c(response, interruption), ]
    intervals <- plain_intervals(
      kept$time, kept$day,
      by = kept$box, interruption = kept$event %in% interruption, debounce = debounce
    )
    expect_identical(table$interval, intervals[match(table$row, kept$row)])
  }
})

test_that("the real pigeons and rats agree with plain R", {
  birds <- utils::read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  birds <- transform(birds, row = seq_along(event), time = time_cs)
  table <- response_table(
    birds, time, event, "resp",
    session = session, by = c(subject, vi_s), interruption = "rft", debounce = 5
  )
  sessions <- split(birds$row, birds[c("session", "vi_s", "subject")])
  expect_plain_responses(table, birds, sessions, "resp", "rft", 5)

  rats <- utils::read.csv(shared_data("operant", "rats_fi_peak_buritica.csv.gz"))
  rats <- transform(rats, row = seq_along(code), time = time_ds, event = code)
  presses <- c(100, 110, 130, 140)
  table <- response_table(rats, time, event, presses, session = c(date, start), by = subject)
  session <- paste(rats$subject, rats$date, rats$start)
  sessions <- split(rats$row, factor(session, unique(session[order(rats$subject)])))
  expect_plain_responses(table, rats, sessions, presses)
})

test_that("times since an event are rounded as intervals are, on any clock", {
  set.seed(2)
  ticks <- cumsum(rgeom(500, 0.01))
  event <- sample(c("peck", "food"), 500, TRUE, c(9, 1))
  times <- function(time, per_second = 1) {
    table <- response_table(data.frame(time, event), time, event, "peck")
    lapply(table[c("time_in_session", "interval", "since_food")], `/`, per_second)
  }
  expect_identical(times(ticks / 100), times(ticks, 100))
  expect_identical(times(.POSIXct(1.7e9 + ticks / 100)), times(ticks, 100))
  skip_if_not_installed("bit64")
  expect_identical(times(bit64::as.integer64("1700000000000000001") + ticks), times(ticks))
})

test_that("bounces change nothing", {
  set.seed(3)
  log <- data.frame(time = cumsum(0.1 + rexp(2000)), event = "peck")
  log$event[sample(2000, 50)] <- "food"
  bounces <- log[log$event == "peck" & runif(2000) < 0.3, ]
  bounced <- rbind(log, transform(bounces, time = time + 0.01))
  table <- function(log) {
    log <- log[order(log$time), ]
    response_table(log, time, event, "peck", interruption = "food", debounce = 0.05)
  }
  expect_identical(table(bounced), table(log))
})

test_that("the table feeds stored_information(), and keeps columns of any type", {
  set.seed(4)
  log <- random_log(2000)
  log$note <- as.list(log$row)
  log$dose <- factor(log$day)
  table <- response_table(log, time, event, "left", session = day, by = box)
  expect_identical(names(table)[1:2], c("box", "response_number"))
  expect_identical(table$note, log$note[table$row])
  expect_identical(table$dose, log$dose[table$row])
  together <- stored_information(table, value = interval, session = day, by = box)
  alone <- response_table(log[log$box == "B10", ], time, event, "left", session = day)
  expect_equal(together$bits[[2]], stored_information(alone, value = interval, session = day)$bits)
})

test_that("context chooses the kinds that get columns", {
  set.seed(5)
  log <- random_log()
  columns <- function(...) {
    table <- response_table(log, time, event, "left", session = day, by = box, ...)
    grep("^(since|after)_", names(table), value = TRUE)
  }
  kinds <- rep(c("food", "light", "right"), each = 2)
  expect_identical(columns(), paste0(c("since_", "after_"), kinds))
  expect_identical(columns(context = "Light"), c("since_light", "after_light"))
  expect_identical(columns(context = character()), character())
  many <- data.frame(time = 1:2000, event = 1:2000)
  expect_input_error(response_table(many, time, event, 1), "`context`")
})

test_that("options that make no sense are errors that name the cause", {
  table <- function(...) response_table(pecks, time, event, ...)
  expect_input_error(table("press"), '"press".*\n.*"food", "peck"')
  expect_input_error(table("peck", interruption = "pellet"), "`interruption`")
  expect_input_error(table("peck", interruption = "peck"), "both")
  expect_input_error(table("peck", interruption = pecks$event == "food"), "labels")
  expect_input_error(table(NULL), "`response`")
  expect_input_error(table(), "`response` is missing")
  expect_input_error(table("peck", bounce = 1), "bounce")
  expect_input_error(response_table(transform(pecks, interval = 1), time, event, "peck"), "Rename")
})

test_that("an interval over `longest` is a gap, and is kept apart", {
  log <- data.frame(time = c(0, 1, 3, 10, 11, 12, 30), event = replace(rep("lick", 7), 6, "food"))
  table <- function(...) response_table(log, time, event, "lick", interruption = "food", ...)
  bouts <- table(longest = 2)
  expect_identical(bouts$interval, c(NA, 1, 2, NA, 1, NA))
  expect_identical(bouts$long_interval, c(NA, NA, NA, 7, NA, NA))
  expect_identical(table(longest = as.difftime(2, units = "secs")), bouts)
  expect_identical(table(longest = Inf), table())
  expect_input_error(table(longest = 1, debounce = 2), "above `debounce`")
})
