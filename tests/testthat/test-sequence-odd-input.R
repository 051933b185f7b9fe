# What a call does with odd input: "ok" for a sound result, or else the message of its error. An
# error or a warning that is not the package's own fails the test.
outcome_of <- function(analyse, arguments) {
  tryCatch(
    withCallingHandlers(
      {
        result <- suppressMessages(do.call(analyse, arguments, quote = TRUE))
        utils::capture.output(print(result))
        own <- as.list(result)[c("bits", "plugin", "se", "lower", "p_value", "info")]
        numbers <- as.double(unlist(own))
        faults <- c(is.nan(numbers), abs(numbers) > 16, own$plugin < 0, own$se < 0)
        if (any(faults, na.rm = TRUE)) "unsound" else "ok"
      },
      storedinfo_warning = function(w) invokeRestart("muffleWarning"),
      warning = function(w) stop(conditionMessage(w))
    ),
    storedinfo_error = function(e) gsub("\\s+", " ", conditionMessage(e))
  )
}

odd_measurements <- list(
  NA, NA_real_, NaN, Inf, -Inf, 0, 1, 2.5, 1e18, 1e308, c(1, 2), rep(7, 60), rep(NA_real_, 60),
  rep(NA_character_, 60), factor(rep(NA, 60)), rep(c(Inf, -Inf), 30), rep(c(1e308, -1e308, 0), 20),
  rep(c(5e-324, 0, 1e-320), 20), rep(.Machine$double.xmax, 60), matrix(60:1), -1,
  rep(c(.Machine$integer.max, -.Machine$integer.max, NA), 20), array(60:1, c(1, 1, 60)),
  stats::setNames(60:1, 1:60)
)
odd_symbols <- list(
  rep(c(TRUE, FALSE, NA), 20), "{stop('evaluated')}", rep(c("{a}", "\xff\xfe", ""), 20)
)
no_series <- list(
  "is empty" = list(NULL, numeric(), character(), data.frame(a = numeric())),
  "must hold numbers" = list(
    1:60 + 0i, as.raw(1:60), as.list(1:60), list(list(1)), data.frame(a = I(as.list(1:60))), mean,
    quote(x), list2env(list(a = 1))
  ),
  "must be a vector" = list(matrix(1:60, 6), data.frame(a = I(matrix(1:120, 60)))),
  "must name the column" = list(data.frame()),
  "times of events" = list(
    as.Date("2026-01-01") + 1:60, as.POSIXlt("2026-01-01", tz = "UTC") - 1:60, 1:60
  )
)

test_that("odd but valid series give a sound result", {
  kinds <- list(255, bins_linear(), bins_linear(9), bins_log(), bins_at(c(-Inf, 0, Inf)))
  for (x in odd_measurements) {
    for (analyse in series_functions) expect_identical(outcome_of(analyse, list(x)), "ok")
    negative <- is.numeric(x) && any(x < 0 & is.finite(x))
    for (bins in kinds) {
      expected <- if (negative && identical(bins, bins_log())) "not negative" else "^ok$"
      expect_match(outcome_of(stored_information, list(x, bins = bins)), expected)
    }
    if (is.numeric(x)) expect_identical(outcome_of(lstor2, list(x, -1e308, 1e308, 4)), "ok")
  }
})

test_that("odd symbols give a sound result, except where measurements are needed", {
  for (x in odd_symbols) {
    for (name in names(series_functions)) {
      expected <- if (name %in% c("bin_sweep", "stored_information_knn")) "measurements" else "^ok$"
      expect_match(outcome_of(series_functions[[name]], list(x)), expected)
    }
  }
})

test_that("what is no series is refused, with its cause", {
  skip_on_cran()
  for (cause in names(no_series)) {
    for (x in no_series[[cause]]) {
      for (analyse in series_functions) expect_match(outcome_of(analyse, list(x)), cause)
    }
  }
})

test_that("a bad option is refused by name", {
  skip_on_cran()
  x <- withr::with_seed(2, rexp(60))
  sound_calls <- list(
    stored_information = list(x = x), transition_matrix = list(x = x),
    iterated_information = list(x = x), bin_sweep = list(x = x, sizes = 2),
    stored_information_test = list(x = x, null = "drift", surrogates = 3),
    history_information = list(x = x), local_information = list(x = x),
    stored_information_knn = list(x = x), lstor2 = list(iet = x, lolim = 0, hilim = 2, nbin = 3),
    simulate_cycle = list(n = 5, means = 1, sd = 1), bins_quantile = list(), bins_linear = list(),
    bins_log = list(), bins_at = list(breaks = 1:3)
  )
  never_valid <- list(
    numeric(), NA, NaN, "{stop('evaluated')}", 1i, list(list(1)), matrix(1:4, 2), mean, globalenv()
  )
  for (name in names(sound_calls)) {
    expect_identical(outcome_of(name, sound_calls[[name]]), "ok")
    if (length(sound_calls[[name]])) expect_match(outcome_of(name, list()), "is missing")
    for (option in setdiff(names(formals(name)), c("x", "iet", "..."))) {
      for (value in never_valid) {
        outcome <- outcome_of(name, replace(sound_calls[[name]], option, list(value)))
        expect_match(outcome, paste0("`", option, "`"), info = paste(name, deparse1(value)))
      }
    }
  }
})

test_that("values at the ends of the doubles are binned rightly", {
  for (pair in list(c(-1e308, 1e308), c(0, 1e-320), c(1, .Machine$double.xmax))) {
    for (bins in list(NULL, bins_linear(4))) {
      expect_within(stored_information(rep_len(pair, 101), bins = bins)$plugin, 1, 1e-12)
    }
  }
})

test_that("results past the limit on rows are refused", {
  expect_input_error(stored_information(1000:1, 1:10000, by = 1:1000), "5,000,000")
  expect_input_error(transition_matrix(1000:1, bins = 255, by = 1:1000), "5,000,000")
  expect_input_error(bin_sweep(50:1, 2:1e9), "10,000,000")
  expect_input_error(stored_information(1:5e9), "4,000,000,000")
  expect_input_error(stored_information_knn(3e7:1), "20,000,000")
})
