# Installs the package into the project's own library, and runs its tests.
# Run from the repository root: Rscript tools/test.R
# An argument, if given, is a pattern that picks test files.
source("tools/setup.R")

test_code <- unlist(lapply(Sys.glob("tests/testthat/*.R"), readLines))
used <- Filter(
  function(package) any(grepl(paste0(package, '(::|")'), test_code)),
  names(dependencies("Suggests"))
)
install_dependencies(
  needed = c("MASS", "testthat", "vdiffr"), wanted = used, newer = versions_for_tests
)
install_package()

Sys.setenv(NOT_CRAN = "true", STOREDINFO_COMPARE_PLOTS = "true")
pattern <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern)) pattern[[1]],
  reporter = "check", package = "storedinfo", load_package = "installed", stop_on_failure = FALSE
))
passed <- sum(results$passed)
failed <- sum(results$failed, results$error)
cat(sprintf("%d passed, %d failed, %d skipped\n", passed, failed, sum(results$skipped)))
quit(status = as.integer(failed > 0 || passed == 0))
