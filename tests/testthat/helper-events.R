# A slow and plain `response_table()` for one session: its rows, and its new columns.
plain_responses <- function(time, event, response, kinds, interruption = NULL, debounce = 0) {
  rows <- which(event %in% response)
  if (debounce > 0) {
    accepted <- -Inf
    rows <- Filter(function(row) {
      bounce <- isTRUE(time[row] - accepted < debounce)
      if (!bounce && !is.na(time[row])) accepted <<- time[row]
      !bounce
    }, rows)
  }
  number <- seq_along(rows)
  previous <- c(NA, rows)[number]
  interruptions <- cumsum(event %in% interruption)
  interrupted <- interruptions[rows] > interruptions[previous]
  table <- data.frame(
    row = rows, response_number = number, time_in_session = time[rows] - time[!is.na(time)][1],
    interval = ifelse(interrupted, NA, time[rows] - time[previous])
  )
  for (kind in kinds) {
    last <- c(NA, which(event == kind))[cumsum(event == kind)[rows] + 1]
    table[[paste0("since_", kind)]] <- time[rows] - time[last]
    table[[paste0("after_", kind)]] <- number - findInterval(last, rows)
  }
  table
}

# Compares a table with the plain one. `log` has the columns `row`, `time` and `event`, and
# `sessions` lists the rows of each session, in the order that the table should have.
expect_plain_responses <- function(table, log, sessions, response, ...) {
  kinds <- setdiff(log$event, response)
  expected <- vctrs::vec_rbind(!!!lapply(unname(sessions), function(rows) {
    plain <- plain_responses(as.double(log$time[rows]), log$event[rows], response, kinds, ...)
    plain$row <- rows[plain$row]
    plain
  }))
  testthat::expect_setequal(names(table), c(names(log), names(expected)))
  testthat::expect_equal(as.data.frame(table)[names(expected)], expected, tolerance = 0)
}

# Two boxes whose rows are mixed, with whole-number times, many ties and some missing times.
random_log <- function(size = 200) {
  log <- data.frame(
    row = seq_len(size), box = sample(c("B10", "B2"), size, replace = TRUE),
    day = sort(sample(3, size, replace = TRUE)),
    event = sample(c("left", "right", "food", "light"), size, TRUE, c(5, 3, 1, 1))
  )
  log$time <- stats::ave(stats::rpois(size, 1), log$box, log$day, FUN = cumsum)
  log$time[sample(size, 6)] <- NA
  log
}

plain_intervals <- function(...) as.double(interevent_times(...))
