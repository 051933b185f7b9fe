test_that("the reference values are reproduced", {
  items <- c(5, 5, 5, 5, 10, 16)
  found <- order_information(score_orders(Map(order_with, items, c(0, 1, 5, 10, 5, 30))), by = list)
  expect_within(
    found$uncorrected, c(6.9068906, 3.3800033, 0, 6.9068906, 8.9621597, 5.7647516), 1e-6
  )
  expect_identical(
    found$direction, c(rep("forwards", 2), "neither", "backwards", rep("forwards", 2))
  )
  expect_equal(found$forward[1:4], c(1, 0.9, 0.5, 0))
  expect_equal(found$possible, log2(factorial(items)))
  taken <- (found$uncorrected - found$bits)[1:3]
  expect_equal(taken / taken[[3]], c(0.125, 0.9, 0.5) / 0.5)
})

test_that("random orders average exactly 0, for every number correct", {
  for (items in c(2:8, 12, 30)) {
    scores <- score_orders(lapply(0:choose(items, 2), order_with, items = items))
    for (correction in c("graded", "paper")) {
      bits <- order_information(scores, by = list, correction = correction)$bits
      expect_within(sum(mahonian(items) * bits), 0, 1e-4)
    }
  }
  for (items in 2:4) {
    scores <- score_orders(lapply(0:choose(items, 2), order_with, items = items))
    runs <- as.matrix(expand.grid(rep(list(seq_len(nrow(scores))), 3)))
    trials <- transform(scores[as.vector(runs), ], run = seq_len(nrow(runs)))
    chances <- apply(runs, 1, function(run) prod(mahonian(items)[run]))
    expect_within(sum(chances * order_information(trials, by = run, stage = 3)$bits), 0, 1e-9)
  }
})

test_that("every score of a short list, and its exact interval, agree with plain R", {
  for (items in c(3, 4, 7)) {
    pairs <- choose(items, 2)
    kept <- seq_len(pairs - 1)
    found <- order_information(
      score_orders(lapply(pairs - kept, order_with, items = items)), by = list
    )
    at <- function(alpha) reference_order(items, alpha)
    bits <- function(gap) at(reference_root(gap))$bits
    expect_within(found$uncorrected, vapply(kept, function(k) bits(\(a) at(a)$mean - k), 0), 1e-9)
    upper <- vapply(kept[kept >= pairs / 2], function(k) {
      bits(function(alpha) sum(at(alpha)$probability[seq_len(k + 1)]) - 0.025)
    }, 0)
    expect_within(found$upper[kept >= pairs / 2], upper, 1e-7)
  }
})

test_that("long lists are exact, up to the limit", {
  orders <- c(list(1:600, 600:1), lapply(c(1, 50, 3000, 89000, 89850), order_with, items = 600))
  found <- order_information(score_orders(orders), by = list)
  expect_within(found$uncorrected[1:2], lfactorial(600) / log(2), 1e-8)
  expect_true(all(diff(found$uncorrected[-1]) < 0) && found$uncorrected[[7]] == 0)
  model <- reference_order(60, reference_root(function(a) reference_order(60, a)$mean - 1200))
  found <- order_information(score_orders(list(order_with(60, choose(60, 2) - 1200))))
  expect_within(found$uncorrected, model$bits, 1e-8)
  expect_input_error(order_information(score_orders(list(1:601))), "at most 600")
})

test_that("intervals are found at any level", {
  scores <- score_orders(lapply(c(0, 4, 130, 217, 300), order_with, items = 30))
  for (level in c(0.01, 1 - 1e-9)) {
    found <- order_information(scores, by = list, level = level)
    expect_true(all(found$lower <= found$uncorrected & found$uncorrected <= found$upper))
  }
})

test_that("random orders give 0, and intervals cover the truth", {
  skip_on_cran()
  set.seed(1)
  for (items in list(3, 4, 8, 20, 3:20)) {
    for (alpha in c(0, 0.5)) {
      truth <- round(mean(vapply(items, function(size) reference_order(size, alpha)$bits, 0)), 10)
      scores <- simulate_orders(400, 12, items, alpha)
      for (stage in 3:4) {
        found <- order_information(scores, by = run, stage = stage)
        expect_within(mean(found$bits), truth, 0.25)
        expect_gte(mean(found$lower <= truth & truth <= found$upper), 0.92)
      }
    }
  }
})

test_that("stage 3 pools trials, and stage 4 lets each have its own direction", {
  scores <- score_orders(rep(list(1:6, 6:1), 5))
  expect_within(order_information(scores, stage = 3)$uncorrected, 0, 1e-12)
  expect_equal(order_information(scores)$uncorrected, log2(720))
})

test_that("only the order of the correct reports counts", {
  plain <- order_information(score_typed("cat pen dog cup"))
  expect_identical(order_information(score_typed("emu cats pen cat zebra dog cup")), plain)
  few <- order_information(score_typed(c("", "cat", "cat emu")))
  expect_identical(c(few$bits, few$lower, few$upper, few$forward), c(0, 0, 0, NA))

  long <- long_recall(c("cat", "dog", "pen", "cup"), c("cat", "pen", "dog", "cup"))
  long$position <- 1:4
  expect_identical(order_information(score_recall(long[order(long$item), ], 1000, list)), plain)
})

test_that("scores that hold no order are refused", {
  probes <- data.frame(list = 1, item = 1:4, old = c(1, 1, 0, 0), response = c(1, 1, 1, 0))
  expect_input_error(
    order_information(score_recognition(probes, list, old, response)), "not in row 1"
  )
  expect_input_error(order_information(set_information(9, 13, 15, 90)), "score_recall")
  edited <- transform(score_typed("cat emu"), correct = 2)
  expect_input_error(order_information(edited), "does not match")
})

test_that("order prints and plots", {
  scores <- score_orders(list(1:6, c(1, 3, 2, 4), 5:1, c(6, 4, 5, 1)))
  scores$person <- c("A", "A", "B", "B")
  found <- order_information(scores, by = person)
  expect_snapshot(found)
  expect_plot_snapshot("order of two people", plot(found))
})
