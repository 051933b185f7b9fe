# The real records belong to other people and stay beside the checkout, in shared/data.
shared_data <- function(...) {
  folder <- Sys.getenv("STOREDINFO_DATA", testthat::test_path("../../../shared/data"))
  path <- file.path(folder, ...)
  testthat::skip_if_not(all(file.exists(path)), "The real records are not here.")
  path
}

expect_input_error <- function(object, regexp = NULL, ...) {
  testthat::expect_error({{ object }}, regexp, class = "storedinfo_error", ...)
}

expect_within <- function(object, expected, tolerance) {
  testthat::expect_true(length(object) > 0 && length(expected) %in% c(1, length(object)))
  testthat::expect_lte(max(ifelse(object == expected, 0, abs(object - expected))), tolerance)
}

# Drawings differ between major versions of ggplot2, and the snapshots were drawn by version 4.
plots_are_compared <- function() {
  Sys.getenv("NOT_CRAN") == "true" && rlang::is_installed("vdiffr") &&
    utils::packageVersion("ggplot2") >= "4.0.0"
}

# Every plot is built. A skip here would end the test, and testthat would then delete the snapshots
# that it had not reached, so test-result-plots.R reports it when they are not compared.
expect_plot_snapshot <- function(title, plot) {
  testthat::expect_gt(length(ggplot2::ggplot_build(plot)$data), 0)
  testthat::announce_snapshot_file(name = paste0(gsub("[^a-z0-9]+", "-", tolower(title)), ".svg"))
  if (plots_are_compared()) vdiffr::expect_doppelganger(title, plot)
}

# The labels of a plot's panels.
panels <- function(plot) as.character(ggplot2::ggplot_build(plot)$layout$layout$.panel)

# What an object prints, as one line, so that a match does not depend on where lines wrap.
printed <- function(x, ...) {
  gsub(" +", " ", paste(utils::capture.output(print(x, ...)), collapse = " "))
}
