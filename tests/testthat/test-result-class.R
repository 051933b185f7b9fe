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

test_that("a result survives rowwise(), group_modify() and assignment while it has groups", {
  daily <- daily_information()
  grouped <- dplyr::group_by(daily, subject)
  assigned <- grouped
  assigned[1, "bits"] <- 0
  assigned[["se"]] <- 1
  assigned$subject <- tolower(assigned$subject)
  kept <- list(
    assigned, dplyr::rowwise(daily), dplyr::mutate(dplyr::rowwise(grouped), most = max(bits, se)),
    dplyr::group_modify(grouped, ~ utils::head(.x, 2)), dplyr::rowwise(daily)[1:3, ]
  )
  for (result in kept) {
    expect_identical(class(dplyr::ungroup(result)), class(daily))
    expect_match(printed(result), "Stored information in bits")
    expect_identical(attr(result, "storedinfo_release"), format(packageVersion("storedinfo")))
  }
  expect_identical(kept[[3]]$most, pmax(daily$bits, daily$se))
  expect_identical(dplyr::group_keys(assigned)$subject, paste0("r", 1:6))
})
