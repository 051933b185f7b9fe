test_that("a p-value never prints as 0", {
  tested <- withr::with_seed(1, stored_information_test(geyser_waits(), surrogates = 20000))
  expect_match(printed(tested), " 0.00005 0.00005 ", fixed = TRUE)
  expect_identical(format_p(c(0, 1e-30, 0.012345, 1, NA)), c(rep("<0.000001", 2), 0.0123, 1, "NA"))
})

test_that("formatted columns print as they are, and a plot that needs them says so", {
  for (analyse in series_functions[names(series_functions) != "local_information"]) {
    result <- analyse(geyser_waits())
    for (name in names(result)[vapply(result, is.numeric, NA)]) {
      formatted <- result
      formatted[[name]] <- format(result[[name]], digits = 2)
      expect_output(print(formatted), "pairs")
    }
    result[] <- lapply(result, format)
    expect_identical(printed(result), printed(as.data.frame(result)))
    expect_input_error(plot(result), "needs numbers")
  }
})

test_that("a row of NA prints and plots", {
  withr::local_pdf(NULL)
  for (analyse in series_functions[names(series_functions) != "local_information"]) {
    result <- analyse(geyser_waits())
    result <- result[c(seq_len(nrow(result)), NA), ]
    expect_silent(printed(result))
    expect_silent(print(plot(result)))
  }
})
