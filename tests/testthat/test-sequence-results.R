waits <- function() {
  data.frame(half = rep(c("first{1}", "second"), c(150, 149)), wait = geyser_waits())
}

table_results <- function(...) {
  functions <- series_functions[names(series_functions) != "local_information"]
  lapply(functions, function(analyse) analyse(waits(), value = "wait", ...))
}

test_that("results survive subsetting, binding and saving", {
  file <- withr::local_tempfile()
  for (result in table_results(by = "half")) {
    saveRDS(result, file)
    expect_identical(readRDS(file), result)
    second <- result[result$half == "second", ]
    expect_identical(panels(plot(second)), "half second")
    rebound <- rbind(result[result$half != "second", ], second)
    expect_identical(capture.output(print(rebound)), capture.output(print(result)))
    expect_length(panels(plot(rbind(result, result))), 4)
    expect_output(print(result[1:2]), "second")
    expect_output(print(result[0, ]), "0 rows")
    expect_input_error(plot(result[1:2]), "needs the column")
  }
})

test_that("results that were stored with the package still print and plot", {
  real <- readRDS(system.file("extdata", "real-animals.rds", package = "storedinfo"))
  single <- real[c("distribution", "drift", "sessions", "typical")]
  for (result in c(single, real$rats, real$pigeons)) {
    expect_match(capture.output(print(result))[[1]], "^(Stored information|Transitions)")
    expect_silent(ggplot2::ggplot_build(plot(result)))
  }
})

test_that("results survive dplyr verbs, and new labels become groups", {
  skip_if_not_installed("dplyr")
  for (result in table_results()) {
    both <- dplyr::bind_rows(dplyr::mutate(result, rat = "a"), dplyr::mutate(result, rat = "b"))
    kept <- dplyr::arrange(dplyr::filter(dplyr::mutate(both, share = pairs / 299), pairs > 0), rat)
    expect_s3_class(kept, class(result), exact = TRUE)
    expect_identical(panels(plot(kept)), c("rat a", "rat b"))
  }
})

test_that("plot() and autoplot() agree, and labels stay text", {
  for (result in table_results(by = "half")) {
    drawn <- expect_silent(ggplot2::ggplot_build(plot(result)))
    expect_identical(drawn$data, ggplot2::ggplot_build(ggplot2::autoplot(result))$data)
    expect_identical(panels(plot(result)), c("half first{1}", "half second"))
    expect_output(print(result), "first{1}", fixed = TRUE)
    expect_input_error(plot(result, size = 2), "no option `size`")
  }
})

test_that("plots of one lag, or with missing estimates, draw quietly", {
  skip_on_cran()
  withr::local_pdf(NULL)
  expect_silent(print(plot(stored_information(geyser_waits()))))
  groups <- c(1, rep(2, 298))
  for (analyse in series_functions[names(series_functions) != "local_information"]) {
    result <- suppressWarnings(analyse(geyser_waits(), by = groups))
    expect_silent(print(plot(result)))
    expect_output(print(result), "NA")
  }
})

test_that("small labels are printed whole, and unknown bins are not drawn", {
  doses <- rep(c(2e-5, 3), each = 200)
  expect_output(print(stored_information(sin(1:400), by = doses)), "0.00002")
  expect_input_error(plot(transition_matrix(sin(1:400)), "conditional", from = 9), "1, 2, 3")
})

test_that("each table prints its own summary", {
  expect_snapshot(for (result in table_results(by = "half")[-1]) print(result, n = 4))
  expect_snapshot(lstor2(geyser_waits(), 40, 110, 5, 1:2))
})

test_that("the main plots look as they did", {
  x <- geyser_waits()
  cells <- transition_matrix(x, bins = bins_linear(7, c(40, 110)))
  expect_plot_snapshot("lag profile", plot(stored_information(waits(), 1:6, by = half)))
  expect_plot_snapshot("heat map", plot(cells))
  expect_plot_snapshot("interval distribution", plot(cells, "distribution", from = 2))
  expect_plot_snapshot("conditional distributions", plot(cells, "conditional"))
  expect_plot_snapshot("iterated map", plot(iterated_information(x, 1:6)))
  expect_plot_snapshot("bin sweep", plot(bin_sweep(x, 2:9)))
  expect_plot_snapshot("history", plot(history_information(x)))
  expect_plot_snapshot("null band", plot(withr::with_seed(1, stored_information_test(x, 1:12))))
})
