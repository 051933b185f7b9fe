test_that("odd input gives a sound result or a storedinfo_error", {
  set.seed(1)
  sessions <- sessions_holding(C = c(1.001, 2.002), D = c(1, 2))
  odd <- list(
    NULL, numeric(), character(), NA, NA_character_, NaN, 0, 1L, -1, 1e308, Inf, TRUE, "", "C",
    "{x}", "\xff", strrep("a", 1e4), rep(2, 3), rep(NA, 3), c(-1e308, 0, 1e308), c(1, Inf, NA),
    c(5e-324, 1e-320, 1), c(TRUE, FALSE, NA), factor(1:3), 1i, as.raw(1:3), list(), list(1, "a"),
    list(1:3, NULL), matrix(1:3, 1), matrix(1:4, 2), data.frame(), data.frame(variables = 1:3),
    mean, quote(x), globalenv(), .Date(1:3), as.POSIXlt(.POSIXct(c(1, NA, 3))), sessions,
    sessions[0, ], sessions[NA_integer_, ], sessions["variables"]
  )
  # The data meet every odd value, and each option a sample of them.
  try_odd <- function(fun, data, options, sound) {
    changes <- lapply(names(c(data, options)), function(name) {
      values <- if (name %in% names(data)) odd else sample(odd, 8)
      lapply(values, function(value) replace(c(data, options), name, list(value)))
    })
    unsound <- Filter(function(arguments) {
      tryCatch(
        !sound(do.call(fun, arguments, quote = TRUE), arguments),
        storedinfo_error = function(error) FALSE, storedinfo_warning = function(warning) FALSE
      )
    }, unlist(changes, recursive = FALSE))
    expect_identical(unsound, list())
  }
  sound_intervals <- function(intervals, arguments) {
    known <- intervals[!is.na(intervals)]
    length(intervals) == length(arguments$time) && all(known >= 0 & known < Inf)
  }
  sound_sessions <- function(read, arguments) identical(read, sessions)
  sound_events <- function(events, arguments) {
    all(is.finite(events$time)) && !is.unsorted(events$time) && is.integer(events$code)
  }
  decode_values <- function(values) {
    sessions$variables[[1]]$C <- values
    medpc_events(sessions, "C", 1)
  }

  try_odd(
    interevent_times, list(time = 1:3, session = NULL), list(interruption = NULL, debounce = 0),
    sound_intervals
  )
  try_odd(read_medpc, list(files = sessions$file), list(encoding = "UTF-8"), sound_sessions)
  try_odd(medpc_events, list(sessions = sessions), list(
    array = "C", unit = 1, packing = "none", multiplier = 10, codes = "D", deltas = FALSE
  ), sound_events)
  try_odd(decode_values, list(values = NULL), list(), sound_events)
})
