test_that("the laboratories' files give their known events", {
  expected <- utils::read.delim(
    shared_data("medpc", "expected_events.tsv"),
    colClasses = c(subject = "character")
  )
  for (case in split(expected, seq_len(nrow(expected)))) {
    session <- read_medpc(shared_data("medpc", case$file))[case$session, ]
    expect_no_warning(events <- medpc_events(
      session, case$array, case$unit,
      packing = case$packing, codes = if (!is.na(case$codes)) case$codes, deltas = case$deltas
    ))
    time <- events$time[events$code %in% case$code]
    expect_identical(unique(events$subject), case$subject)
    expect_length(time, case$events)
    expect_within(time[c(1, case$events)], c(case$first_raw, case$last_raw) * case$unit, 1e-12)
  }
})

test_that("random events survive every packing exactly", {
  set.seed(1)
  for (run in 1:20) {
    deltas <- run %% 2 == 0
    per_second <- sample(c(1, 10, 100, 500, 1000), 1)
    ticks <- cumsum(c(0, rgeom(199, 0.001)))
    stored <- if (deltas) diff(c(0, ticks)) else ticks
    code <- sample(c(1L, 10L, 100L, 999L, sample(999, 3)), 200, replace = TRUE)
    session <- sessions_holding(
      A = c(stored + code / 1000, 0, 0), B = stored * 1e4 + code, C = code * 1e6 + stored / 1000,
      D = c(-1, stored / 1000, 0), E = c(0, code, 0, 0)
    )
    decodes <- function(array, per_unit, ...) {
      events <- medpc_events(session, array, per_unit / per_second, ..., deltas = deltas)
      expect_identical(list(events$time, events$code), list(ticks / per_second, code))
    }
    decodes("A", 1, packing = "time.code")
    decodes("B", 1, packing = "time*m+code")
    decodes("C", 1000, packing = "code*m+time", multiplier = 1e6)
    decodes("D", 1000, codes = "E")
  }
})

test_that("only trailing zeros and a first negative value are passed over", {
  session <- sessions_holding(A = c(-1, 0, 0, 2, 0), B = c(0, 0), C = c(3, 0, 0), D = c(7, 8, 0))
  expect_identical(medpc_events(session, "a", 1)$time, c(0, 0, 2))
  expect_identical(medpc_events(session, "A", 1)$code, rep(NA_integer_, 3))
  expect_identical(nrow(medpc_events(session, "B", 1)), 0L)
  expect_identical(medpc_events(session, "C", 1, codes = "D", deltas = TRUE)$time, c(3, 3))
  expect_input_error(medpc_events(sessions_holding(A = c(-1, -2, 3)), "A", 1), "-2 in A\\(1\\)")
})

test_that("the drift of a program's clock does not split equal intervals", {
  drifted <- medpc_session(list(A = c(0.125, 3000.125, 3000.25) - c(0, 1.4e-10, 1.5e-10)))
  events <- medpc_events(read_lines_as_medpc(medpc_lines(drifted, "stripped")), "A", 1)
  expect_identical(events$time, c(0.125, 3000.125, 3000.25))
})

test_that("events keep their session's identifiers and the user's columns", {
  sessions <- study_sessions()
  sessions$dose <- factor(sessions$session %% 2)
  events <- medpc_events(sessions, "C", as.difftime(0.01, units = "secs"), packing = "time.code")
  kept <- setdiff(names(sessions), c("end", "comment", "assumed_order", "variables"))
  expect_named(events, c(kept, "time", "code"))
  expect_identical(as.list(events[kept]), as.list(sessions[events$session, kept]))
  counters <- t(vapply(sessions$variables, function(held) c(held$A, held$B), c(0, 0)))
  expect_equal(unclass(table(events$session, events$code)), counters, ignore_attr = TRUE)
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  for (convert in c(tibble::as_tibble, data.table::as.data.table)) {
    expect_identical(medpc_events(convert(sessions), "C", 0.01, packing = "time.code"), events)
  }
})

test_that("one thread and two give the same events", {
  decode <- function(threads) {
    withr::local_options(storedinfo.threads = threads)
    medpc_events(study_sessions()[rep(1:24, 4), ], "C", 0.01, packing = "time.code")
  }
  expect_identical(decode(2), decode(1))
})

test_that("repeated labels behave as any character vector does", {
  labels <- c("a", "b", NA, "d", "e")
  counts <- c(0, 3, 2, 0, 1)
  plain <- rep(labels, counts)
  repeated <- function() repeat_labels(labels, counts)
  expect_identical(repeated()[c(6, 1, 4, 3, 7)], plain[c(6, 1, 4, 3, 7)])
  expect_identical(order(repeated(), method = "radix"), order(plain))
  expect_identical(unserialize(serialize(repeated(), NULL)), plain)
  expect_identical(cpp_run_starts(repeated()), c(1L, 4L, 6L))
  changed <- kept <- repeated()
  changed[2] <- "z"
  expect_identical(list(changed, kept), list(replace(plain, 2, "z"), plain))
  skip_if_not_installed("data.table")
  table <- data.table::setDT(list(label = repeated()))
  data.table::set(table, 2L, "label", "z")
  expect_identical(table$label, changed)
})

test_that("times that make no sense name the likely wrong argument", {
  session <- sessions_holding(
    A = c(50.1, 3.1, 20.1), B = c(30010.5, 10011.5, 30012), C = c(1, 5, 2), D = c(1, 1, 2),
    E = c(1, 1), F = c(100, 200),
    seconds = 60
  )
  expect_input_error(medpc_events(session, "A", 0.1, packing = "time.code"), "deltas = TRUE")
  expect_input_error(medpc_events(session, "B", 1), "code*m+time", fixed = TRUE)
  expect_input_error(medpc_events(session, "B", 1, packing = "time*m+code"), "`packing`")
  expect_input_error(medpc_events(session, "D", 1, codes = "E"), "one code for each time")
  expect_warning(medpc_events(session, "F", 1), "`unit`", class = "storedinfo_warning")
  expect_warning(events <- medpc_events(session, "C", 1, codes = "D"), "different codes")
  expect_identical(events$time, c(1, 5, 2))
  session$variables[[1]]$A <- c(1.1234567, 2.7654321) + 4e-7
  expect_input_error(medpc_events(session, "A", 1, packing = "time.code"), "`packing`")
})

test_that("advice names only the options that would help", {
  advice <- function(values, ..., seconds = 600) {
    session <- sessions_holding(C = values, seconds = seconds)
    message <- conditionMessage(expect_input_error(medpc_events(session, "C", 1, ...)))
    options <- c("deltas = TRUE", "skip = 1", "columns = c(NA, \"time\")", "packing = ")
    options[vapply(options, grepl, NA, gsub("\\s+", " ", message), fixed = TRUE)]
  }
  expect_identical(advice(c(4, 9, 2, 7, 1, 5)), "deltas = TRUE")
  expect_identical(advice(c(4, 9, 2, 7, 1, 5), seconds = 10), character())
  expect_identical(advice(c(1:10, 3, 12:20)), character())
  expect_identical(advice(c(6, 1:6)), "skip = 1")
  expect_identical(advice(c(2, 100, 1, 200, 2, 300, 1, 400)), "columns = c(NA, \"time\")")
})

test_that("a zero among the times is a gap", {
  events <- expect_no_warning(medpc_events(medpc_case("zero-inside"), "H", 1))
  expect_identical(events$time, c(11, 21.5, NA, 41, 52))
  expect_identical(interevent_times(events$time), c(NA, 10.5, NA, NA, 11))
  merged <- medpc_events(medpc_case("zero-inside"), c(on = "G", off = "H"), 1, zeros = "gap")
  expect_identical(merged$time, c(10, 11, 20, 21.5, NA, 30, 40, 41, 50, 52))
  expect_input_error(medpc_events(sessions_holding(C = c(5, 0, 3)), "C", 1), "backwards")
})

test_that("among several arrays a zero must be explained, and may mean that nothing happened", {
  sessions <- rbind(
    sessions_holding(C = c(10, 20), D = c(0, 21)),
    sessions_holding(C = c(10, 20, 30, 40), D = c(11, 0, 31, 41))
  )
  sessions$session <- 1:2
  decode <- function(...) medpc_events(sessions, c(press = "C", food = "D"), 1, ...)
  expect_input_error(decode(), 'Array D has a zero.*Row 2.*zeros = "none"')
  events <- decode(zeros = "none")
  expect_identical(events$time[events$event == "food"], c(21, 11, 31, 41))
  expect_identical(events$session, rep(1:2, c(3, 7)))
  responses <- response_table(events, time, event, "press", session = session)
  expect_identical(responses$since_food, c(NA, NA, NA, 9, 19, 9))
  expect_input_error(decode(zeros = "none", deltas = TRUE), "does not apply")
  expect_input_error(decode(zeros = TRUE), "must be one of")

  table <- sessions_holding(B = c(0, 5, 7, 3, 1, 8, 0, 0, 9, 4, 1, 10))
  rows <- medpc_events(table, "B", 1, columns = c("time", "code", "trial"), zeros = "none")
  expect_identical(c(rows$time, rows$trial), c(0, 3, 4, 7, 8, 10))
})

test_that("several arrays merge in order of time, with responses before their reinforcers", {
  sessions <- rbind(
    sessions_holding(F = c(1, 2, 5, 0), P = c(2, 0)), sessions_holding(F = c(3, 4), P = c(0, 0))
  )
  sessions$session <- 1:2
  events <- medpc_events(sessions, c(press = "F", food = "P"), 1)
  expect_identical(events$session, rep(1:2, c(4, 2)))
  expect_identical(events$time, c(1, 2, 2, 5, 3, 4))
  expect_identical(events$event, c("press", "press", "food", "press", "press", "press"))
  expect_identical(medpc_events(sessions, c(food = "P", press = "F"), 1), events)
  expect_identical(unique(medpc_events(sessions, c("f", food = "P"), 1)$event), c("F", "food"))
  expect_input_error(medpc_events(sessions, c(a = "F", b = "F"), 1), "twice")
})

test_that("codes may be fractional, and may have names", {
  decode <- function(...) medpc_events(medpc_case("fractional-codes"), "B", 1, codes = "C", ...)
  expect_identical(decode()$code, c(1, 4.1, 1, 4.2))
  named <- decode(labels = c(press = 1, food = 4.1))
  expect_identical(named$event, c("press", "food", "press", "4.2"))
  expect_identical(decode(labels = list(cue = c(4.1, 4.2)))$event, c("1", "cue", "1", "cue"))
  expect_input_error(decode(labels = c(press = 7)), "1, 4.1, 4.2")
  expect_input_error(decode(labels = c(a = 1, b = 1)), "twice")
  expect_input_error(decode(labels = c("1" = "press")), "press = 1")
})

test_that("an array may start with unused slots, or hold a table", {
  session <- medpc_case("first-slot-unused")
  expect_identical(medpc_events(session, "B", 1, skip = 1)$time, c(900.1, 900.3, 900.6, 901))
  decode <- function(...) medpc_events(medpc_case("rows-of-a-table"), "B", 0.001, ...)
  events <- decode(columns = c("trial", "time", "code"))
  expect_identical(
    as.list(events[c("time", "code", "trial")]),
    list(time = c(4.2, 9.1, 15.05, 22), code = c(1L, 2L, 1L, 2L), trial = c(0, 1, 2, 3))
  )
  expect_identical(decode(columns = c(NA, "time", NA), skip = 3)$time, c(9.1, 15.05, 22))
  expect_input_error(decode(), 'c\\(NA,\\s+"time",\\s+NA\\)')
  expect_input_error(decode(columns = c(NA, "time", NA, NA, NA)), "rows of 5")
  expect_input_error(decode(columns = c(NA, NA, "time")), "1\\s+in\\s+B\\(8\\),\\s+after\\s+2")
  expect_input_error(decode(columns = c("trial", "ms")), '"time"')
})

test_that("the decimals of time.code can be split anywhere", {
  decode <- function(name, ...) {
    as.list(medpc_events(medpc_case(name), "C", 1, packing = "time.code", ...)[c("time", "code")])
  }
  four_digits <- list(time = c(100, 200, 300), code = c(1L, 12L, 1L))
  expect_identical(suppressWarnings(decode("four-digit-codes")), four_digits)
  expect_input_error(decode("four-digit-codes", code_digits = 3), "more decimals")
  expect_identical(
    decode("tenths-then-code", time_decimals = 1),
    list(time = c(0, 1.2, 2.3, 4.5, 9.8), code = c(10L, 20L, 60L, 10L, 10L))
  )
  short_codes <- decode("tenths-then-code", time_decimals = 1, code_digits = 1)$code
  expect_identical(short_codes, c(1L, 2L, 6L, 1L, 1L))
})

test_that("time.code on plain times is caught", {
  set.seed(2)
  for (per_second in c(1, 10, 20, 100, 1000)) {
    session <- sessions_holding(C = cumsum(1 + rgeom(200, 0.2 / per_second)) / per_second)
    expect_input_error(medpc_events(session, "C", 1, packing = "time.code"), "plain times")
  }
  expect_length(medpc_events(session, "C", 1, packing = "time.code", code_digits = 3)$code, 200)
  codes <- sample(2, 200, replace = TRUE)
  tenths <- sessions_holding(C = cumsum(1 + rgeom(200, 0.05)) / 10 + codes / 100)
  expect_input_error(medpc_events(tenths, "C", 1, packing = "time.code"), "`time_decimals`")
  events <- medpc_events(tenths, "C", 1, packing = "time.code", time_decimals = 1)
  expect_identical(events$code, 10L * codes)
})

test_that("time.code on a laboratory's plain times is caught", {
  session <- read_medpc(shared_data("medpc", "06_kane_plain_arrays.txt"))
  expect_input_error(medpc_events(session, "C", 1, packing = "time.code"), "plain times")
})

test_that("arguments are checked", {
  session <- sessions_holding(A = 1:2, B = 1:2)
  expect_input_error(medpc_events(session, "A"), "does not state its unit")
  expect_input_error(medpc_events(session, "Q", 1), "\"A\", \"B\"")
  expect_input_error(medpc_events(session, "A", 0), "unit")
  expect_input_error(medpc_events(session, "A", 1, packing = "time"), "packing")
  expect_input_error(medpc_events(session, "A", 1, packing = "time.code", codes = "B"), "codes")
  expect_input_error(medpc_events(session, "A", 1, time_decimals = 1), "time.code")
  expect_input_error(medpc_events(session, "A", 1, labels = c(press = 1)), "names codes")
  expect_input_error(medpc_events(session, "A", 1, delta = TRUE), "delta")
  expect_input_error(medpc_events(session["file"], "A", 1), "read_medpc")
})

test_that("a zero among coded events is a gap in the table of responses", {
  sessions <- sessions_holding(
    B = c(1, 2, 0, 7, 9), C = c(1, 1, 0, 1, 1), D = c(1.1, 2.1, 0, 7.1, 9.1)
  )
  logs <- list(
    medpc_events(sessions, "B", 1, codes = "C", labels = c(press = 1)),
    medpc_events(sessions, "D", 1, packing = "time.code", labels = c(press = 100))
  )
  for (log in logs) {
    expect_identical(log$event, c("press", "press", NA, "press", "press"))
    expect_identical(response_table(log, time, event, "press")$interval, c(NA, 1, NA, 2))
  }
})

test_that("a reinforcer follows a response on a lever that is seldom pressed", {
  sessions <- sessions_holding(L = 1:9, R = c(4.5, 6.5), F = c(2, 4.5, 8))
  log <- medpc_events(sessions, c(food = "F", left = "L", right = "R"), 1)
  expect_identical(log$event[which(log$event == "food") - 1L], c("left", "right", "left"))

  sessions <- sessions_holding(L = c(1, 3), R = c(2, 4), F = 1:4)
  log <- medpc_events(sessions, c(left = "L", right = "R", food = "F"), 1)
  expect_identical(log$event, rep(c("left", "food", "right", "food"), 2))
})

test_that("plain times from a clock of quarters or fifths are not taken for codes", {
  set.seed(1)
  for (parts in 4:5) {
    sessions <- sessions_holding(B = cumsum(sample(5:40, 100, TRUE)) / parts)
    expect_input_error(medpc_events(sessions, "B", 1, packing = "time.code"), "plain times")
  }
  coded <- sessions_holding(B = 1:100 + sample(c(0.2, 0.4, 0.6, 0.8), 100, TRUE))
  expect_setequal(medpc_events(coded, "B", 1, packing = "time.code")$code, 1:4 * 200)
})
