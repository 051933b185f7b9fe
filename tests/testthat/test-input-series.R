study <- withr::with_seed(1, data.frame(
  rat = rep(c("b", "a", "c"), c(300, 400, 500)), day = rep(1:12, each = 100),
  irt = round(exp(simulate_ar(1200, 0.5)), 2)
))

analyse_study <- function(data, analyse = stored_information) {
  analyse(data, value = "irt", session = "day", by = "rat")
}

test_that("gaps and sessions join no pair and splice none", {
  pairs <- function(...) suppressWarnings(stored_information(..., lags = 1:2))$pairs
  expect_identical(pairs(c(0.8, NA, 0.9)), 0:1)
  expect_identical(pairs(c(1, 9, 2), bins = bins_linear(2, c(0, 5))), 0:1)
  expect_identical(pairs(1:4, session = c(1, 1, 2, 2)), c(2L, 0L))
  expect_identical(pairs(1:11, session = rep(c("a", "b", "a"), c(5, 1, 5))), c(8L, 6L))
  expect_identical(pairs(1:4, session = list(c(1, 1, 1, 1), c(1, 2, 2, 2))), 2:1)
})

test_that("a group equals its own separate call, in every function", {
  mixed <- study[order(study$day %% 4, seq_len(1200)), ]
  for (name in names(series_functions)) {
    analyse <- series_functions[[name]]
    if (!name %in% c("bin_sweep", "stored_information_knn")) {
      analyse <- function(...) series_functions[[name]](..., bins = 3)
    }
    together <- analyse_study(mixed, analyse)
    expect_identical(analyse(mixed$irt, session = mixed$day, by = mixed["rat"]), together)
    for (rat in c("a", "b", "c")) {
      own <- mixed$rat == rat
      alone <- analyse(mixed$irt[own], session = mixed$day[own])
      part <- if (is.data.frame(together)) together[together$rat == rat, -1] else together[own]
      expect_equal(part, alone, tolerance = 0, ignore_attr = "row.names", label = name)
    }
  }
})

test_that("groups come sorted and keep their labels' types", {
  expect_identical(analyse_study(study)$rat, c("a", "b", "c"))
  levelled <- transform(study, rat = factor(rat, c("c", "unused", "b", "a")))
  expect_identical(analyse_study(levelled)$rat, factor(c("c", "b", "a"), levels(levelled$rat)))
  expect_named(stored_information(study$irt, by = study$rat)[1:2], c("group", "lag"))
  expect_named(stored_information(study$irt, by = study[1:2])[1:2], c("rat", "day"))
  padded <- transform(study, rat = replace(rat, 5, "b "))
  expect_identical(analyse_study(padded), analyse_study(study))
})

test_that("columns are selected as in the tidyverse", {
  expected <- analyse_study(study)
  column <- "irt"
  none <- NULL
  expect_identical(stored_information(study$irt, value = none), stored_information(study$irt))
  expect_identical(stored_information(study, session = day, by = rat), expected)
  expect_identical(
    stored_information(study, value = tidyselect::all_of(column), session = 2, by = c(rat)),
    expected
  )
  skip_if_not_installed("dplyr")
  grouped <- dplyr::group_by(study, rat)
  expect_identical(stored_information(grouped, value = irt, session = day), expected)
})

test_that("tables work as their readers return them", {
  for (package in c("tibble", "data.table", "readr", "hms", "bit64")) skip_if_not_installed(package)
  expected <- analyse_study(study)
  file <- withr::local_tempfile(fileext = ".csv")
  lines <- capture.output(write.csv(study, row.names = FALSE))
  writeLines(c(lines[1:50], ",,", lines[-(1:50)], ",,", ",,"), file)
  tables <- list(
    tibble::as_tibble(study), read.csv(file), data.table::fread(file),
    readr::read_csv(file, show_col_types = FALSE),
    transform(study, irt = hms::hms(irt)),
    transform(study, irt = as.difftime(irt / 60, units = "mins")),
    transform(study, irt = bit64::as.integer64(round(irt * 100)), day = bit64::as.integer64(day))
  )
  for (table in tables) expect_identical(analyse_study(table), expected)
  factors <- analyse_study(read.csv(file, stringsAsFactors = TRUE))
  expect_identical(factors$bits, expected$bits)
  local <- analyse_study(read.csv(file), local_information)
  expect_identical(local[-c(50, 1202, 1203)], analyse_study(study, local_information))
  expect_identical(stored_information(ts(study$irt)), stored_information(study$irt))
})

test_that("a missing value is a gap, whatever the columns that the call does not name", {
  gap <- transform(study, irt = replace(irt, 50, NA))
  expect_identical(sum(analyse_study(gap)$pairs), sum(analyse_study(study)$pairs) - 2L)
  x <- replace(geyser_waits(), seq(5, 295, 10), NA)
  result <- stored_information(data.frame(x, note = ""), value = x, bins = 4)
  expect_identical(result, stored_information(x, bins = 4))
  expect_within(c(result$bits, result$missing), c(0.493, 30), 0.0005)
})

test_that("what a class calls missing is missing, and a wrapped factor gives symbols", {
  for (package in c("haven", "zoo")) skip_if_not_installed(package)
  coded <- haven::labelled_spss(replace(geyser_waits(), 1:9 * 30, -99), na_values = -99)
  expect_identical(
    stored_information(coded), stored_information(replace(geyser_waits(), 1:9 * 30, NA))
  )
  words <- replace(ifelse(geyser_waits() > 70, "long", "short"), 7, "skip")
  expect_identical(
    stored_information(haven::labelled_spss(words, na_values = "skip")),
    stored_information(replace(words, 7, NA))
  )
  symbols <- factor(withr::with_seed(1, sample(letters[1:15], 900, TRUE)))
  expect_identical(stored_information(zoo::zoo(symbols)), stored_information(symbols))
  expect_identical(stored_information(zoo::zoo(geyser_waits())), stored_information(geyser_waits()))
})

test_that("the times of events are refused, with a pointer to intervals", {
  times <- withr::with_seed(1, cumsum(rexp(5000)))
  for (analyse in series_functions) {
    expect_input_error(analyse(times), "interevent_times")
    expect_input_error(analyse(.POSIXct(rev(times))), "interevent_times")
    expect_input_error(analyse(times %% 1000, session = 0:4999 %/% 5), "only rises")
  }
  expect_input_error(stored_information(rep(times, 2), session = 1:1e4 > 5000), "only rises")
  # The same with the sessions left unnamed, or with unused slots. A long cycle is no such thing.
  expect_input_error(stored_information(c(times, times / 2, 0, 0)), "only rises")
  expect_gt(stored_information(rep(1:200, 20))$bits, 2)
  expect_input_error(stored_information(rep("5/6/2024 10:00:05", 9)), "as.POSIXct")
  expect_input_error(interevent_times("5/6/2024 10:00:05"), "as.POSIXct")
  steps <- stored_information(rep(1:3, 90), session = rep(1:90, each = 3), within = "record")
  expect_identical(steps$pairs, 180L)
})

test_that("bounces leave every lag as it would be without them", {
  withr::local_seed(1)
  times <- cumsum(0.2 + exp(simulate_ar(5000, 0.5)))
  bounced <- data.frame(time = sort(c(times, times[runif(5000) < 0.3] + 0.01)), day = 1)
  bounced$irt <- interevent_times(bounced$time, debounce = 0.05)
  clean <- interevent_times(times)
  for (name in setdiff(names(series_functions), "local_information")) {
    analyse <- series_functions[[name]]
    expect_identical(analyse(bounced, value = irt, session = day), analyse(clean), label = name)
  }
  expect_identical(stored_information(log(1000 * bounced$irt), 2), stored_information(clean, 2))
  accepted <- bounced$time %in% times
  expect_identical(local_information(bounced$irt)[accepted], local_information(clean))
})

test_that("a group too small to estimate gives NA and one warning", {
  more <- rbind(study, data.frame(rat = c("{x}", "y", "y", "z"), day = 1, irt = c(1, 2, 3, NA)))
  for (analyse in series_functions) {
    warnings <- capture_warnings(analyse_study(more, analyse))
    expect_length(warnings, 1)
    expect_match(warnings, "rat {x}", fixed = TRUE)
  }
  expect_warning(result <- analyse_study(more), class = "storedinfo_warning")
  expect_identical(result$bits[result$rat %in% study$rat], analyse_study(study)$bits)
  expect_identical(result$bits[!result$rat %in% study$rat], rep(NA_real_, 3))
})

test_that("the door names what is wrong", {
  expect_snapshot(error = TRUE, {
    stored_information(study)
    stored_information(study, value = c(irt, day))
    stored_information(study$irt, value = irt)
    stored_information(study$irt, by = 1:3)
    stored_information(list(1, 2))
    stored_information(matrix(1:20, 5))
    stored_information(numeric())
    stored_information(transform(study, lag = 1), value = irt, by = lag)
  })
  expect_input_error(stored_information(study, value = absent), 'columns are "rat", "day", "irt"')
})
