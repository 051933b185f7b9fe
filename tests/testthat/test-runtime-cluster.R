grouped_analyses <- function() {
  set.seed(1)
  x <- replace(rexp(3000), c(5, 900), NA)
  by <- rep(c(3, 1, 5, 2, 4), c(600, 900, 2, 498, 1000))
  session <- rep(1:20, each = 150)
  suppressWarnings(list(
    stored_information_test(x, 1:3, session = session, by = by, surrogates = 99),
    stored_information_test(factor(x > 1), 2, session = session, by = by, null = "markov"),
    stored_information_knn(x, 1:2, session = session, by = by),
    history_information(x, session = session, by = by),
    runif(1)
  ))
}

local_two_workers <- function(envir = parent.frame()) {
  previous <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(previous), envir)
}

test_that("two future workers give the serial result", {
  skip_on_cran()
  skip_if_not_installed("future.apply")
  withr::local_preserve_seed()
  serial <- grouped_analyses()
  local_two_workers()
  expect_identical(grouped_analyses(), serial)
  process <- function(input, runtime) list(id = rep(Sys.getpid(), length(input$begins)))
  environment(process) <- globalenv()
  input <- new_input(list(x = series_column(1:4)), list(groups = list(g = c(1, 1, 2, 2))), NULL)
  expect_length(setdiff(across_groups(input, process, label = "")$id, Sys.getpid()), 2)
})

test_that("forked children give the serial result", {
  skip_on_cran()
  skip_on_os("windows")
  withr::local_preserve_seed()
  serial <- grouped_analyses()
  forked <- parallel::mclapply(1:2, function(child) grouped_analyses(), mc.cores = 2)
  expect_identical(forked, list(serial, serial))
})

test_that("a child that is forked after a threaded call can use threads too", {
  skip_on_cran()
  skip_on_os("windows")
  x <- withr::with_seed(1, simulate_ar(1e6, 0.5))
  here <- stored_information(x, 1:10)
  forked <- parallel::mclapply(1:2, function(child) stored_information(x, 1:10), mc.cores = 2)
  expect_identical(forked, list(here, here))
  expect_identical(stored_information(x, 1:10), here)
})

test_that("flows split by pair or by group give the serial result", {
  skip_on_cran()
  skip_if_not_installed("future.apply")
  withr::local_preserve_seed()
  serial <- tested_flows()
  local_two_workers()
  expect_identical(tested_flows(), serial)
})
