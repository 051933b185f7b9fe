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

test_that("threads are used again, and return after they were dismissed", {
  x <- withr::with_seed(2, simulate_ar(3e5, 0.5))
  serial <- with_threads(1, stored_information(x, 1:10))
  for (threads in c(2, 4, 3, 2)) {
    for (run in 1:20) expect_identical(with_threads(threads, stored_information(x, 1:10)), serial)
    if (threads == 4) Sys.sleep(0.01) else cpp_dismiss_threads()
  }
})

test_that("the option is checked", {
  expect_input_error(with_threads(0, stored_information(50:1)), "storedinfo.threads")
  expect_input_error(with_threads("two", stored_information(50:1)), "storedinfo.threads")
})
