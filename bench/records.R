# Reading MED-PC files beside readLines(), intervals beside diff(), and responses beside data.table.
# Run from the repository root.
source("bench/timing.R")
source("tests/testthat/helper-medpc.R")
set.seed(1)

#' A folder of files that differ in their subject, each with one session
#' @param files,events Numbers: how many files, and events in each.
#' @param unused Number of unused slots after the events.
#' @param open Function that opens a connection.
#' @param ... Passed to `medpc_lines()`.
write_folder <- function(files, events, unused = 0, open = file, ...) {
  packed <- cumsum(rgeom(events, 0.02)) + sample(c(1, 2, 10), events, replace = TRUE) / 1000
  variables <- c(stats::setNames(as.list(1:25), LETTERS[-3]), list(C = c(packed, numeric(unused))))
  lines <- medpc_lines(medpc_session(variables, "@", seconds = 1e6), ...)
  parts <- strsplit(paste(lines, collapse = "\r\n"), "@", fixed = TRUE)[[1]]
  folder <- tempfile()
  dir.create(folder)
  for (index in seq_len(files)) {
    write_medpc(paste0(parts[[1]], index, parts[[2]]), file.path(folder, index), open = open)
  }
  folder
}

time_reading <- function(kind, files, events, ...) {
  folder <- write_folder(files, events, ...)
  on.exit(unlink(folder, recursive = TRUE))
  paths <- list.files(folder, full.names = TRUE)
  seconds <- median_seconds(
    lines = lapply(paths, readLines),
    ours = medpc_events(read_medpc(paths), "C", 0.01, packing = "time.code"),
    seconds = 0.5
  )
  data.frame(
    files = files, events = events, kind = kind, `readLines, ms` = 1000 * seconds[["lines"]],
    `read and decode, ms` = 1000 * seconds[["ours"]],
    `times as fast` = seconds[["lines"]] / seconds[["ours"]], check.names = FALSE
  )
}

report("MED-PC files", rbind(
  time_reading("annotated", 1000, 2000),
  time_reading("annotated", 1000, 100),
  time_reading("8,000 unused slots", 1000, 2000, unused = 8000),
  time_reading("condensed, 1 column", 1000, 2000, layout = "condensed", columns = 1),
  time_reading("stripped, 17 digits", 1000, 2000, layout = "stripped"),
  time_reading("gzip", 1000, 2000, open = gzfile),
  time_reading("annotated", 1, 1e6)
))

size <- 1e7
time <- cumsum(rgeom(size, 0.01)) / 1000
continuous <- cumsum(rexp(size))
date_times <- .POSIXct(2e9 + time)
day <- rep(seq_len(size / 1e4), each = 1e4)
labels <- list(paste("rat", 1:10)[day %% 10 + 1], day)
short <- rep(seq_len(size / 10), each = 10)
gaps <- replace(time, runif(size) < 0.1, NA)
food <- runif(size) < 0.02
seconds <- median_seconds(
  `diff()` = diff(time),
  `1 ms clock` = interevent_times(time),
  continuous = interevent_times(continuous),
  `date-times` = interevent_times(date_times),
  `two columns of sessions` = interevent_times(time, labels),
  `sessions of 10` = interevent_times(time, short),
  `10% missing` = interevent_times(gaps, day),
  `interruptions and bounce` = interevent_times(time, interruption = food, debounce = 0.01),
  seconds = 0.5
)
report("Intervals of 1e7 events", data.frame(
  input = names(seconds), ms = 1000 * seconds, `times as fast as diff()` = seconds[[1]] / seconds,
  check.names = FALSE
))

#' The table of `response_table()`, by data.table's rolling joins
#' @param log A data.table with the columns `subject`, `session`, `time` and `event`, in order.
# nolint start: object_usage_linter. data.table names columns without quotes.
rolling_table <- function(log) {
  log <- data.table::copy(log)[, c("run", "row") := list(data.table::rleid(subject, session), .I)]
  log[, time_in_session := time - time[1L], by = run]
  table <- log[event == "peck"][, response_number := data.table::rowid(run)]
  table[, interval := time - data.table::shift(time)][response_number == 1L, interval := NA]
  for (kind in c("food", "light")) {
    others <- log[event == kind]
    last <- others[table, list(time = x.time, row = x.row), on = c("run", "row"), roll = TRUE]
    after <- replace(data.table::rowid(last$row), is.na(last$row), NA)
    table[, paste0(c("since_", "after_"), kind) := list(time - last$time, after)]
  }
  table[after_food == 1L, interval := NA][, c("run", "row") := NULL]
}
# nolint end

time_responses <- function(size, session_size) {
  session <- (seq_len(size) - 1L) %/% as.integer(session_size)
  log <- data.table::data.table(
    subject = paste0("R", 1:10)[1 + (10 * session) %/% (max(session) + 1)], session = session,
    time = cumsum(rgeom(size, 0.02)) / 100,
    event = sample(c("peck", "food", "light"), size, replace = TRUE, prob = c(90, 3, 7))
  )
  ours <- function() {
    response_table(
      log, "time", "event", "peck",
      session = "session", by = "subject", interruption = "food"
    )
  }
  if (size <= 1e5) {
    theirs <- as.data.frame(rolling_table(log))
    stopifnot(all.equal(as.data.frame(ours())[names(theirs)], theirs, check.attributes = FALSE))
  }
  seconds <- median_seconds(joins = rolling_table(log), ours = ours(), seconds = 0.5)
  data.frame(
    events = size, `events a session` = session_size, `data.table, ms` = 1000 * seconds[["joins"]],
    `response_table(), ms` = 1000 * seconds[["ours"]],
    `ns an event` = 1e9 * seconds[["ours"]] / size,
    `times as fast` = seconds[["joins"]] / seconds[["ours"]], check.names = FALSE
  )
}

rm(time, continuous, date_times, day, labels, short, gaps, food)
data.table::setDTthreads(2)
report("Responses in context", do.call(
  rbind, Map(time_responses, c(1e4, 1e5, 1e6, 1e6, 1e7), c(1000, 1000, 1000, 20, 1000))
))
