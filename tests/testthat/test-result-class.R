test_that("a result survives cbind()", {
  profile <- stored_information(geyser_waits(), 1:3)
  doses <- rbind(cbind(profile, dose = 0.5), cbind(dose = 1.5, profile))
  expect_identical(class(doses), class(profile))
  expect_identical(nlevels(plot(doses)$data$.panel), 2L)
  expect_identical(class(cbind(profile, profile)), "data.frame")
})

test_that("a result survives dplyr's verbs while it has groups", {
  daily <- daily_information()
  grouped <- daily |>
    dplyr::group_by(subject, schedule) |>
    dplyr::mutate(nth = dplyr::row_number()) |>
    dplyr::filter(nth < 3) |>
    dplyr::arrange(nth) |>
    dplyr::rename(place = nth) |>
    dplyr::select(-se)
  expect_identical(dplyr::group_vars(grouped), c("subject", "schedule"))
  expect_s3_class(plot(grouped, along = place, colour = schedule), "ggplot")
  expect_match(printed(grouped), "Stored information in bits")
  expect_identical(class(dplyr::ungroup(grouped)), class(daily))
  expect_identical(class(dplyr::ungroup(transform(grouped, dose = 1))), class(daily))
  means <- dplyr::summarise(grouped, bits = mean(bits), .groups = "drop")
  expect_false(inherits(means, "storedinfo_result"))
})
