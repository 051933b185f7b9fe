# Eight people recognise 80% of 20 and of 40 old items, against the same 40 new ones.
set.seed(1)
counts <- expand.grid(person = 1:8, shown = c(20, 40))
counts$correct <- rbinom(16, counts$shown, 0.8)
counts <- transform(
  counts, pool = shown + 40, reported = correct + rbinom(8, 40, 0.1), length = paste("of", shown)
)
scores <- cbind(
  counts[c("person", "length")], with(counts, set_information(correct, reported, shown, pool))
)

test_that("lists of different lengths are refused, with two calls that work", {
  series <- series_information(counts, by = c(person, length))
  offered <- "items shown: 20 against 40.*items = 20.*value = bits"
  for (result in list(scores, series, as.data.frame(series))) {
    expect_input_error(compare_information(result, length, person), offered)
    expect_gt(compare_information(result, length, person, value = bits)$lower, 0)
  }
  expect_input_error(compare_information(series, length, person, value = bits_per_item), offered)
  fair <- series_information(counts, by = c(person, length), items = 20) |>
    compare_information(length, person)
  expect_true(fair$lower < 0 && fair$upper > 0)
})

test_that("the limit is a tenth, between conditions of one group", {
  compare <- function(longer, ...) {
    table <- transform(counts, shown = rep(c(50, longer), each = 8), pool = 1000, site = person > 4)
    series_information(table, by = c(person, length, site)) |>
      compare_information(length, person, ...)
  }
  expect_identical(compare(55)$subjects, 8L)
  expect_input_error(compare(56), "50 against 56")
  apart <- transform(scores, site = length, length = c("a", "b"), person = rep(1:4, each = 2))
  expect_identical(nrow(compare_information(apart, length, person, by = site)), 2L)
  expect_identical(compare_information(scores, subject = person)$subjects, 8L)
})

test_that("different pools are refused, and one pool makes them comparable", {
  table <- transform(counts, shown = 40, pool = ifelse(length == "of 20", 100, 1000))
  compare <- function(...) {
    compare_information(series_information(table, by = c(person, length), ...), length, person)
  }
  expect_input_error(compare(), "pool: 100 against 1,000.*`pool`.*value = bits")
  expect_identical(compare(pool = c(200, 2000))$pool, c(200, 2000))
})

test_that("more correct reports are not called better order", {
  orders <- c(rep(list(1:3), 4), lapply(c(2, 2, 2, 3), order_with, items = 8))
  table <- transform(score_orders(orders), person = 1:4, recall = rep(c("few", "many"), each = 4))
  found <- order_information(table, by = c(person, recall))
  expect_input_error(
    compare_information(found, recall, person), "number correct: 3 against 8.*value = forward"
  )
  expect_lt(compare_information(found, recall, person, value = forward)$upper, 0)
  expect_gt(compare_information(found, recall, person, value = bits)$lower, 0)
})

test_that("cued lists of different lengths compare by bits an item", {
  set.seed(1)
  table <- transform(simulate_cued(160, c(5, 10), 10, 0.7), person = rep(1:8, each = 20))
  series <- series_information(table, by = c(person, shown))
  expect_input_error(compare_information(series, shown, person), "items = 5")
  each <- compare_information(series, shown, person, value = bits_per_item)
  expect_within(each$difference, 0, 0.3)
})

test_that("a column of the user's called pool is no size", {
  table <- data.frame(rat = 1:4, pool = rep(c(1, 2), each = 4), bits = c(1:4, 3, 5, 4, 7))
  expect_equal(compare_information(table, pool, rat)$difference, 2.25)
})
