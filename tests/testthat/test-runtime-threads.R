with_threads <- function(threads, code) {
  withr::with_options(list(storedinfo.threads = threads), withr::with_seed(1, code))
}

test_that("the number of threads changes no result", {
  withr::local_seed(1)
  long <- replace(exp(simulate_ar(1200000, 0.5)), sample(1200000, 100), NA)
  short <- long[1:30000]
  groups <- rep(1:30, each = 1000)
  analyse <- function() {
    list(
      stored_information(long, 1:5), stored_information(long, 1, bins_linear(30)),
      stored_information(short, 1:60), stored_information(short, 1:20, by = groups),
      history_information(long), local_information(long), lstor2(long, 0, 5, 20, 1:2),
      iterated_information(short, by = groups), transition_matrix(long),
      stored_information_knn(short), stored_information_knn(short, by = groups),
      stored_information_test(short, 1:2, by = groups, surrogates = 19),
      lapply(c("independent", "drift", "markov"), function(null) {
        stored_information_test(short, 1:3, null = null, surrogates = 19)
      }),
      stored_information(long, 1:3, within = 100), history_information(long, within = 5000),
      stored_information(short, 1:4, session = groups, given = short > 1),
      set_information(0:2999 %% 300, 300, 400, 1e4 + 0:2999)
    )
  }
  serial <- with_threads(1, analyse())
  expect_identical(with_threads(2, analyse()), serial)
})

test_that("no thread outlives a call, and more threads than tasks do no harm", {
  skip_on_cran()
  skip_if_not(dir.exists("/proc/self/task"), "Only Linux lists a process's threads.")
  x <- withr::with_seed(2, simulate_ar(1e6, 0.5))
  serial <- with_threads(1, stored_information(x, 1:10))
  # R's own libraries have threads too, and the system lists one for a moment after it has ended.
  running <- function() {
    Sys.sleep(0.1)
    length(list.files("/proc/self/task"))
  }
  before <- running()
  for (threads in c(2, 3, 64)) {
    expect_identical(with_threads(threads, stored_information(x, 1:10)), serial)
  }
  expect_lte(running(), before)
})

test_that("the option is checked", {
  expect_input_error(with_threads(0, stored_information(50:1)), "storedinfo.threads")
  expect_input_error(with_threads("two", stored_information(50:1)), "storedinfo.threads")
})
