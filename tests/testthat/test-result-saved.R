# Made by data-raw/saved-results.R.
saved_by <- function(release) readRDS(test_path("fixtures", paste0("results-", release, ".rds")))

test_that("sequence results saved by 0.1.0 say that they describe the whole record", {
  saved <- saved_by("0.1.0")
  for (result in saved[c("lags", "history", "knn", "sweep", "test")]) {
    expect_match(printed(result), "Over the whole record")
  }
  expect_match(printed(saved$history), "The data support depth 1")
  expect_snapshot(print(saved$lags, n = 3))
})

for (release in c("0.1.0", "0.2.0")) {
  saved <- saved_by(release)
  tables <- Filter(is.data.frame, saved)

  test_that(paste("each result saved by", release, "prints with its title"), {
    expect_gte(length(tables), 19)
    for (name in names(tables)) {
      first_line <- expect_silent(capture.output(print(tables[[name]])))[[1]]
      expect_match(first_line, "^[A-Z0-9].* [a-z]+ ", info = name)
    }
  })

  test_that(paste("each result saved by", release, "plots"), {
    skip_on_cran()
    withr::local_pdf(NULL)
    for (result in tables) expect_silent(print(plot(result)))
    for (type in c("distribution", "conditional")) {
      expect_silent(print(plot(saved$transitions, type = type)))
      expect_silent(print(plot(saved$symbol_transitions, type = type)))
    }
  })

  test_that(paste("scores saved by", release, "give what they gave then"), {
    series <- series_information(saved$recall, by = c(subject, rate))
    label <- function(result) paste(result$subject, result$rate)
    expect_equal(series$bits, saved$series$bits[match(label(series), label(saved$series))])
    stopping <- stopping_curve(saved$recall, by = rate)
    expect_equal(stopping$bits, saved$stopping$bits)
    checks <- check_assumptions(saved$recall, by = subject)
    expect_identical(checks$assumption, saved$assumptions$assumption)
    expect_true(all(series_information(saved$recognition, by = subject)$bits > 0))
    expect_true(any(stopping_curve(saved$recognition)$best))
    expect_s3_class(check_assumptions(saved$recognition), "storedinfo_assumptions")
  })

  test_that(paste("sessions, events, bins and matrices saved by", release, "can be used"), {
    events <- medpc_events(saved$sessions, "C", unit = 0.01, packing = "time.code")
    expect_identical(events$time, saved$events$time)
    responses <- subset(saved$events, code == 1)
    responses$irt <- interevent_times(responses$time, responses$session)
    stored <- stored_information(responses, bins = saved$bins, value = irt, session = session)
    expect_identical(stored$binning, "linear, 0 to 5")
    expect_output(print(saved$bins), "5 bins")
    expect_equal(unname(rowSums(as.matrix(saved$transitions))), rep(1, 4))
  })
}
