persistent <- function(size, memory) {
  withr::with_seed(1, as.vector(arima.sim(list(ar = memory), size, sd = sqrt(1 - memory^2))))
}

test_that("a simulated series stores its map's information, under the defaults", {
  series <- list(
    skewed = exp(persistent(5000, 0.5)), strong = persistent(5000, 0.9), tied = geyser_waits(),
    ticks = round(0.4 * exp(0.5 * persistent(5000, 0.5)), 1),
    counts = round(persistent(2000, 0.6)), symbols = cut(persistent(2000, 0.7), 3, letters[1:3])
  )
  for (x in series) {
    drawn <- simulate(transition_matrix(x), length = 5e5, seed = 1)
    expect_within(stored_information(drawn)$bits, stored_information(x)$plugin, 0.01)
  }
})

test_that("the draws follow the matrix, at its lag", {
  map <- transition_matrix(geyser_waits(), lag = 3, bins = 4)
  drawn <- simulate(map, length = 2e5, seed = 1)
  counts <- table(head(drawn, -3), tail(drawn, -3))
  expect_within(c(prop.table(counts, 1)), c(as.matrix(map)), 0.01)
  expect_within(stored_information(drawn, 1:2)$bits, 0, 0.001)
})

test_that("values are in the data's units, and keep its mean", {
  x <- exp(1.5 * persistent(5000, 0.5))
  map <- transition_matrix(x)
  for (spread in c(FALSE, TRUE)) {
    drawn <- simulate(map, length = 5e5, seed = 1, spread = spread)
    expect_true(all(drawn >= min(x) & drawn <= max(x)))
    expect_equal(mean(drawn), mean(x), tolerance = 0.02)
    expect_identical(length(unique(drawn)) > 8, spread)
  }
  own_edges <- bins_at(unique(c(map$to_lower, map$to_upper)))
  expect_within(stored_information(drawn, 1, own_edges)$bits, stored_information(x)$plugin, 0.01)
})

test_that("symbols come back as a factor, and a dead end starts afresh", {
  drawn <- simulate(transition_matrix(c("a", "b", "a", "b", "c")), length = 1000, seed = 1)
  expect_identical(levels(drawn), c("a", "b", "c"))
  expect_setequal(drawn[which(head(drawn, -1) == "a") + 1], "b")
  expect_setequal(drawn[which(head(drawn, -1) == "c") + 1], c("a", "b", "c"))
})

test_that("draws follow set.seed(), and `seed` leaves the stream alone", {
  map <- transition_matrix(geyser_waits())
  several <- withr::with_seed(1, simulate(map, nsim = 3))
  expect_identical(dim(several), c(299L, 3L))
  expect_false(identical(several$sim_1, several$sim_2))
  withr::local_seed(2)
  before <- .Random.seed
  expect_identical(simulate(map, 3, seed = 1), several)
  expect_identical(.Random.seed, before)
})

test_that("a matrix saved by 0.1.0 is simulated at its bins' midpoints", {
  map <- readRDS(test_path("fixtures", "results-0.1.0.rds"))$transitions
  expect_setequal(simulate(map, seed = 1), (map$to_lower + map$to_upper) / 2)
})

test_that("what cannot be simulated gets its cause", {
  map <- transition_matrix(geyser_waits())
  halves <- transition_matrix(geyser_waits(), by = rep(1:2, c(150, 149)))
  expect_input_error(simulate(halves), "one group")
  expect_length(simulate(subset(halves, group == 2), length = 7), 7)
  expect_input_error(simulate(subset(map, from < 3)), "lost some of its bins")
  expect_input_error(simulate(map[1:3]), "needs the columns")
  expect_input_error(simulate(map, length = 0), "`length` must be")
  expect_input_error(simulate(map, 1000, length = 1e6), "at most")
  expect_input_error(simulate(map, lenght = 10), "lenght")
})

test_that("a bin in which the series stopped does not trap the simulation", {
  x <- withr::with_seed(1, c(rexp(1000), 110, 120))
  drawn <- simulate(transition_matrix(x, bins = bins_linear(8)), length = 5e5, seed = 1)
  expect_within(mean(drawn), mean(x), 0.05)
})
