test_that("plots are compared with their snapshots", {
  # tools/test.R sets this, so that a run which cannot compare them fails.
  if (Sys.getenv("STOREDINFO_COMPARE_PLOTS") != "true") {
    skip_on_cran()
    skip_if_not(plots_are_compared(), "Plots are only built: comparing needs ggplot2 4 and vdiffr.")
  }
  expect_true(plots_are_compared())
})
