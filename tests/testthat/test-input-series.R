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
  expect_identical(pairs(1:5, session = c("a", "a", "b", "a", "a")), c(2L, 0L))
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
  expect_warning(analyse_study(transform(study, rat = replace(rat, 1:50, "B"))), '"B", "b"')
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
  expect_identical(stored_information(read.csv(file), value = irt), stored_information(study$irt))
  local <- analyse_study(read.csv(file), local_information)
  expect_identical(local[-c(50, 1202, 1203)], analyse_study(study, local_information))
  expect_identical(stored_information(ts(study$irt)), stored_information(study$irt))
})

test_that("a missing value with labels, or with none to lose, stays a gap", {
  gap <- transform(study, irt = replace(irt, 50, NA))
  expect_identical(sum(analyse_study(gap)$pairs), sum(analyse_study(study)$pairs) - 2L)
  measures <- data.frame(irt = gap$irt, log_irt = log(gap$irt))
  expect_identical(stored_information(measures, value = irt)$pairs, 1197L)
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
