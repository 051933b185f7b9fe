# A two-cycle in which half of the responses bounce, as a column of its log.
bounced_cycle <- function() {
  withr::local_seed(1)
  times <- cumsum(rep(c(1, 3), 1000) + runif(2000, 0, 0.5))
  log <- data.frame(time = sort(c(times, times[runif(2000) < 0.5] + 0.01)))
  log$irt <- interevent_times(log$time, debounce = 0.05)
  list(log = log, clean = interevent_times(times))
}

lag_profile_of <- function(x) as.list(stored_information(x, 1:3)[c("bits", "pairs")])

test_that("a bounce or an interruption shows as a word, and a gap as NA", {
  food <- c(FALSE, FALSE, FALSE, TRUE, FALSE, FALSE)
  intervals <- interevent_times(c(1, 2, 2.01, 3, 9, NA), interruption = food, debounce = 0.1)
  expect_identical(as.character(intervals), c(NA, "1", "no_interval", "no_interval", NA, NA))
  expect_match(printed(intervals), "NA 1 no_interval no_interval NA NA")
  expect_match(printed(data.frame(intervals)[2:3, , drop = FALSE]), "2 1 3 no_interval")
})

test_that("rounding and text files leave the lags as they are", {
  made <- bounced_cycle()
  expect_within(lag_profile_of(made$log$irt)$bits, 1, 0.02)
  for (change in list(round, log, function(x) signif(1000 * x, 2), function(x) round(c(x, x)))) {
    expect_equal(lag_profile_of(change(made$log$irt)), lag_profile_of(change(made$clean)))
  }
  file <- withr::local_tempfile()
  write.csv(made$log, file)
  for (factors in c(FALSE, TRUE)) {
    read <- read.csv(file, stringsAsFactors = factors)
    expect_equal(lag_profile_of(read$irt), lag_profile_of(made$clean))
  }
  expect_input_error(stored_information(replace(as.character(read$irt), 5, "oops")), "oops")
  skip_if_not_installed("readr")
  readr::write_csv(made$log, file)
  read <- readr::read_csv(file, show_col_types = FALSE)
  expect_equal(lag_profile_of(read$irt), lag_profile_of(made$clean))
})

test_that("to R's own functions, the marked rows are missing", {
  made <- bounced_cycle()
  for (statistic in list(mean, median, sd, range, quantile, function(x, ...) mean(log(x), ...))) {
    found <- lapply(list(made$log$irt, made$clean), statistic, na.rm = TRUE)
    expect_equal(as.double(found[[1]]), as.double(found[[2]]))
  }
  expect_identical(summary(made$log$irt), summary(as.double(made$log$irt)))
  expect_identical(table(factor(round(made$log$irt))), table(factor(round(made$clean))))
  histogram <- ggplot2::ggplot(made$log, ggplot2::aes(irt)) +
    ggplot2::geom_histogram(bins = 5, na.rm = TRUE)
  expect_identical(sum(expect_silent(ggplot2::layer_data(histogram))$count), 1999)
})

test_that("dplyr mixes the intervals with plain numbers, and keeps the marks", {
  skip_if_not_installed("dplyr")
  made <- bounced_cycle()
  logs <- dplyr::bind_rows(data.frame(irt = 1L), made$log, data.frame(irt = 2.5))
  expect_length(which(as.character(logs$irt) == "no_interval"), nrow(made$log) - 2000)
  grouped <- dplyr::mutate(
    dplyr::group_by(made$log, late = time > 100),
    again = round(interevent_times(time, debounce = 0.05)), one = dplyr::coalesce(irt, 1)
  )
  expect_identical(marked_rows(grouped$again), marked_rows(made$log$irt))
  expect_false(anyNA(grouped$one))
})

test_that("NaN is still a gap, and the marks saved by 0.2.0 are still stepped over", {
  clean <- bounced_cycle()$clean
  expect_identical(lag_profile_of(replace(clean, 9, NaN)), lag_profile_of(replace(clean, 9, NA)))
  bounce <- readRDS(test_path("fixtures", "results-0.2.0.rds"))$debounced[[3]]
  expect_identical(lag_profile_of(append(clean, bounce, 9)), lag_profile_of(clean))
})
