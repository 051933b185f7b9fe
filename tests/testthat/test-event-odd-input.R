odd_values <- list(
  null = NULL, no_numbers = numeric(), no_text = character(), na = NA, na_text = NA_character_,
  nan = NaN, zero = 0, one = 1L, negative = -1, huge = 1e308, infinite = Inf, true = TRUE,
  blank = "", letter = "C", braces = "{x}", invalid = "\xff", long = strrep("a", 1e4),
  constant = rep(2, 3), all_missing = rep(NA, 3), extremes = c(-1e308, 0, 1e308),
  with_infinite = c(1, Inf, NA), tiny = c(5e-324, 1e-320, 1), flags = c(TRUE, FALSE, NA),
  factor = factor(1:3), complex = 1i, raw = as.raw(1:3), empty_list = list(), list = list(1, "a"),
  ragged = list(1:3, NULL), row = matrix(1:3, 1), matrix = matrix(1:4, 2),
  empty_table = data.frame(), table = data.frame(variables = 1:3), fun = mean, symbol = quote(x),
  environment = baseenv(), dates = .Date(1:3), times = as.POSIXlt(.POSIXct(c(1, NA, 3)))
)

# Gives each odd value to one argument. Those named in `valid` must work, and each of the others
# must be an error that matches `cause`.
expect_odd_values <- function(fun, arguments, arg, valid = NULL, cause = paste0("`", arg)) {
  outcomes <- vapply(odd_values, function(value) {
    tryCatch(
      {
        do.call(fun, replace(arguments, arg, list(value)), quote = TRUE)
        "works"
      },
      storedinfo_warning = function(warning) "works",
      storedinfo_error = function(error) {
        if (grepl(cause, conditionMessage(error))) "names the cause" else conditionMessage(error)
      },
      condition = conditionMessage
    )
  }, "")
  expected <- ifelse(names(odd_values) %in% valid, "works", "names the cause")
  expect_identical(outcomes[outcomes != expected], outcomes[0], label = paste("Surprises in", arg))
}

odd_times <- c(
  "no_numbers", "na", "nan", "zero", "one", "negative", "huge", "constant", "all_missing",
  "extremes", "tiny", "row", "dates", "times"
)
odd_labels <- c(
  "null", "constant", "all_missing", "extremes", "with_infinite", "tiny", "flags", "factor", "raw",
  "empty_list", "empty_table", "table", "dates", "times"
)

test_that("interevent_times() takes valid odd input, and names what is wrong with the rest", {
  skip_on_cran()
  check <- function(...) expect_odd_values(interevent_times, list(time = 1:3), ...)
  check("time", odd_times)
  check("session", odd_labels)
  check("by", odd_labels)
  check("interruption", "null")
  check("debounce", c("zero", "one", "huge"))
})

test_that("response_table() takes valid odd input, and names what is wrong with the rest", {
  skip_on_cran()
  log <- data.frame(time = 1:3, event = c("1", "C", "C"))
  arguments <- list(events = log, time = "time", event = "event", response = "C")
  check <- function(...) expect_odd_values(response_table, arguments, ...)
  check("events", cause = "`events`|`time`")
  check("response", c("one", "letter"))
  nothing <- c("null", "no_numbers", "no_text", "empty_list", "empty_table")
  check("interruption", c(nothing, "one"))
  check("context", c(nothing, "one"))

  with_column <- function(event) {
    log <- vctrs::new_data_frame(list(time = 1:3, event = event))
    response_table(log, "time", "event", as.character(event[[1]]))
  }
  for (name in c("constant", "extremes", "factor", "raw", "dates")) {
    expect_identical(with_column(odd_values[[name]])$time[[1]], 1L)
  }
  expect_input_error(with_column(list(1, 2, 3)), "`event`")
  expect_input_error(with_column(matrix(1:6, 3)), "`event`")
})

test_that("read_medpc() takes valid odd input, and names what is wrong with the rest", {
  skip_on_cran()
  check <- function(...) expect_odd_values(read_medpc, list(files = write_medpc()), ...)
  check("files", cause = "`files`|Cannot find")
  check("pattern", c("null", "blank", "letter"))
  check("date_order", "null")
  check("keep_repeats", "true")
  check("encoding", "blank")
})

test_that("medpc_events() takes valid odd input, and names what is wrong with the rest", {
  skip_on_cran()
  sessions <- sessions_holding(B = c(1.001, 2.002), C = c(1.001, 2.002))
  arguments <- list(sessions = sessions, array = "B", unit = 1, packing = "time.code")
  check <- function(...) expect_odd_values(medpc_events, arguments, ...)
  check("sessions")
  check("array", "letter")
  check("unit", "one")
  check("packing")
  check("multiplier")
  check("time_decimals", c("zero", "one"))
  check("code_digits", "null", "`code_digits`|more decimals")
  check("codes", "null")
  check("columns", "null")
  check("labels", c("null", "table"))
  check("skip", c("zero", "one"))
  check("deltas", "true")
  expect_identical(nrow(medpc_events(sessions[0, ], c("B", "C"), 1)), 0L)

  with_values <- function(values) {
    sessions$variables[[1]]$C <- values
    medpc_events(sessions, "C", 1)
  }
  valid <- c("no_numbers", "zero", "one", "negative", "constant", "tiny", "row", "dates")
  expect_odd_values(with_values, list(), "values", valid, "`array`|`sessions")
})
