# The bin of `value`, read from the one pair that it starts.
bin_of <- function(value, bins) {
  cells <- transition_matrix(c(value, value), bins = bins)
  cells$from[cells$count == 1]
}

test_that("a value on an edge is in the bin that starts there", {
  expect_identical(bin_of(1, bins_linear(10, c(0.9, 1.1))), 6L)
  expect_identical(bin_of(33, bins_linear(126, c(0, 126))), 34L)
  expect_identical(bin_of(1.13 - 0.88, bins_at(c(0, 0.25, 1))), 2L)
  expect_identical(bin_of(1.13 - 0.88, bins_linear(4, c(0, 1))), 2L)
  expect_identical(bin_of(100, bins_log(3, c(1, 1000))), 3L)
  expect_identical(bin_of(0.2499, bins_linear(4, c(0, 1))), 1L)
})

test_that("the maximum is in the last bin, and infinities are out of range", {
  x <- c(1, 2, 4, 8, 8, Inf, -Inf, NaN, 1, 1)
  for (bins in list(bins_linear(2), bins_log(2), bins_quantile(2), bins_at(c(-Inf, 5, Inf)))) {
    cells <- transition_matrix(x, bins = bins)
    expect_identical(c(cells$pairs[1], cells$missing[1], cells$out_of_range[1]), c(5L, 1L, 2L))
    expect_gte(cells$count[cells$from == 2 & cells$to == 2], 1)
  }
})

test_that("every kind of bins agrees with findInterval()", {
  withr::local_seed(1)
  draws <- list(
    rnorm, rcauchy, function(n) exp(12 * rnorm(n)), function(n) rev(sort(runif(n))),
    function(n) rep_len(c(-50, 3, 1e4), n) + rnorm(n)
  )
  for (draw in draws) {
    for (size in c(30, 3000, 270000)) {
      x <- replace(draw(size), c(7, 9), c(NA, Inf))
      for (bins in if (size > 100) c(2, 8, 13, 255) else 5) {
        expected <- reference_table(quantile_codes(x, bins), 1)
        expect_identical(transition_matrix(x, bins = bins)$count, as.vector(t(expected)))
      }
    }
  }
  x <- rlnorm(5000)
  expect_edges <- function(bins, edges) {
    codes <- findInterval(x, edges, all.inside = TRUE)
    expect_identical(bin_counts(x, bins), tabulate(codes[-5000], length(edges) - 1))
  }
  expect_edges(bins_linear(17), seq(min(x), max(x), length.out = 18))
  expect_edges(bins_log(17), exp(seq(log(min(x)), log(max(x)), length.out = 18)))
  expect_edges(bins_at(c(0, 1e-3, 1, 1.001, 1e9)), c(0, 1e-3, 1, 1.001, 1e9))
})

test_that("tied values share a bin, and a large tie has its own", {
  expect_identical(bin_counts(rep(c(0, 1, 2), c(90, 10, 1)), 2), c(90L, 10L))
  expect_identical(bin_counts(c(10:1, rep(11, 80), 12:22), 4), c(10L, 80L, 10L))
  expect_identical(bin_counts(c(1:10, rep(11, 91)), 4), c(10L, 90L))
  rare <- rep(c(0, 0, 0, 0, 0, 0, 0, 0, 0, 1), 100)
  expect_equal(stored_information(rare)$bits, stored_information(rare == 1)$bits)
})

test_that("clock rounding never changes a result", {
  withr::local_seed(3)
  kinds <- function(unit) {
    list(
      NULL, 7, bins_linear(20), bins_linear(20, c(0, 20) * unit), bins_log(12),
      bins_log(4, c(1, 16) * unit), bins_at(c(1, 2, 3, 5, 8, 13) * unit)
    )
  }
  analyse <- function(x, unit) {
    lapply(kinds(unit), function(bins) numbers_of(stored_information(x, 1:2, bins)))
  }
  for (rate in c(0.3, 0.002)) {
    ticks <- rgeom(2e4, rate) + 1
    clock <- 86400000 - sum(ticks) + cumsum(c(0, ticks))
    stamps <- as.POSIXct("2026-03-01", tz = "UTC") + clock / 1000
    whole <- analyse(ticks, 1)
    expect_identical(analyse(diff(clock / 1000), 0.001), whole)
    expect_identical(analyse(diff(clock * 0.001) * 1000, 1), whole)
    expect_identical(analyse(diff(cumsum(c(0, ticks)) / 10), 0.1), whole)
    expect_identical(analyse(diff(clock / 60), 1 / 60), whole)
    expect_identical(analyse(interevent_times(stamps)[-1], 0.001), whole)
    expect_identical(analyse(diff(stamps), 0.001), whole)
  }
})

test_that("a steady clock stores nothing, but tiny real differences count", {
  steady <- list(diff(seq(0, 900, 0.1)), diff(as.POSIXct("2026-03-01", tz = "UTC") + 1:9000 / 10))
  for (x in steady) {
    for (bins in list(NULL, bins_linear(), bins_log())) {
      expect_identical(stored_information(x, bins = bins)$plugin, 0)
    }
  }
  tiny <- withr::with_seed(4, simulate_cycle(2000, c(1e-12, 2e-12), 1e-14))
  expect_within(stored_information(tiny, bins = bins_linear(2))$bits, 1, 0.01)
  expect_within(stored_information(1 + tiny * 1e5, bins = bins_linear(2))$bits, 1, 0.01)
})

test_that("quantile edges follow their rule on any mixture of ties", {
  withr::local_seed(7)
  for (run in 1:150) {
    size <- sample(c(30, 200, 3000, 40000), 1)
    bins <- sample(c(2:9, 40), 1)
    x <- ifelse(runif(size) < runif(1), rgeom(size, runif(1, 0.05, 0.9)), round(rlnorm(size), 4))
    wanted <- sort(x)[ceiling((size - 1) * seq_len(bins - 1) / bins) + 1]
    met <- wanted == c(min(x), head(wanted, -1))
    moved <- vapply(wanted[met], function(tie) min(x[x > tie], Inf), 0)
    edges <- sort(unique(c(min(x), wanted, moved[is.finite(moved)])))
    if (length(unique(x)) <= bins) edges <- sort(unique(x))
    expect_equal(unique(transition_matrix(x, bins = bins)$from_lower), edges)
  }
})

test_that("the default is 8 bins, whatever the length, the lags or the other groups", {
  withr::local_seed(5)
  bins_for <- function(x, ...) unique(suppressWarnings(stored_information(x, ...))$bins_asked)
  expect_equal(sapply(c(129, 1000, 1e5), function(n) bins_for(runif(n))), c(8, 8, 8))
  expect_identical(bins_for(runif(200), lags = c(1, 150)), 8L)
  expect_identical(bins_for(runif(2000), session = rep(1:20, each = 100)), 8L)
  expect_identical(bins_for(runif(2000), bins = bins_linear()), 8L)
  expect_identical(bins_for(runif(2000), given = runif(2000) < 0.5), 8L)
  cycle <- simulate_cycle(1e4, 1:8, 0.1)
  beside <- stored_information(c(cycle, runif(80)), by = rep(1:2, c(1e4, 80)))
  expect_identical(as.list(beside[1, -1]), as.list(stored_information(cycle)))
})

test_that("the default is halved only if no group has 128 events", {
  withr::local_seed(6)
  bins_for <- function(x, ...) unique(suppressWarnings(stored_information(x, ...))$bins_asked)
  expect_equal(sapply(c(10, 51, 127, 128), function(n) bins_for(runif(n))), c(4, 4, 4, 8))
  expect_identical(bins_for(c(rep(NA, 5e4), runif(51))), 4L)
  expect_identical(bins_for(c(runif(51), 2 + runif(5000)), bins = bins_linear(range = 0:1)), 4L)
  expect_identical(bins_for(runif(1120), by = rep(1:3, c(60, 60, 1000))), 8L)
  expect_identical(bins_for(runif(1200), by = rep(1:10, each = 120)), 4L)
  expect_match(printed(stored_information(runif(60))), "too few for the default bins")
  expect_message(local_information(runif(60)), "so 4 were used")
})

test_that("under the default, a group with under a pair a cell is NA, with one warning", {
  x <- withr::with_seed(7, runif(2030))
  by <- rep(c("a", "b", "short"), c(1000, 1000, 30))
  warnings <- capture_warnings(result <- stored_information(x, by = by))
  expect_match(warnings, "short(.|\n)*`bins = 5`")
  expect_length(warnings, 1)
  expect_identical(is.na(result$bits), c(FALSE, FALSE, TRUE))
  expect_false(anyNA(stored_information(x, bins = 5, by = by)$bits))
})

test_that("numbers keep a bin each only if the bins are enough", {
  expect_equal(stored_information(rep(1:4, 25))$bits, 2)
  codes <- withr::with_seed(8, sample(8, 3000, TRUE, (1:8)^3))
  expect_equal(stored_information(codes^2 / 7)$bits, stored_information(factor(codes))$bits)
  expect_identical(stored_information(codes, bins = 3)$bins, 3L)
  licks <- withr::with_seed(1, lapply(6:12, function(n) 0.1 + 0.02 * sample(n, 2000, TRUE)))
  rats <- stored_information(unlist(licks), by = rep(6:12, each = 2000))
  expect_identical(rats$bins[1:3], 6:8)
  expect_within(rats$bins, 7, 1)
})

test_that("only an open end of the bins is shown as far as the values reach", {
  cells <- transition_matrix(geyser_waits(), bins = bins_at(c(-Inf, 60, 80)))
  expect_identical(range(cells$from_lower, cells$to_upper), c(43, 80))
})

test_that("C++ refuses a kind that it does not know", {
  edited <- replace(bins_linear(4), "kind", "cubic")
  expect_input_error(stored_information(geyser_waits(), bins = edited), "Unknown kind")
})

test_that("logarithmic bins leave out zeros and refuse negative values", {
  expect_identical(stored_information(c(0, 20:1), bins = bins_log(2))$out_of_range, 1L)
  expect_input_error(stored_information(c(1:20, -1), bins = bins_log()), "position 21")
})

test_that("bins are checked and printed", {
  expect_output(print(bins_linear(5, c(0, 2.5))), "5 bins (linear, 0 to 2.5)", fixed = TRUE)
  expect_input_error(bins_quantile(1), "from 2 up to 255")
  expect_input_error(bins_linear(256), "from 2 up to 255")
  expect_input_error(bins_linear(5, c(2, 1)), "increasing")
  expect_input_error(bins_log(5, c(0, 1)), "above 0")
  expect_input_error(bins_at(c(1, 3, 2)), "position 3")
  expect_input_error(bins_at(1:2), "3 to 256")
  expect_input_error(stored_information(50:1, bins = replace(bins_linear(), "n", 999)), "edited")
})

test_that("quantile bins are exact for short and long series of any shape", {
  withr::local_seed(11)
  shapes <- list(
    rnorm, stats::rcauchy, function(n) exp(4 * rnorm(n)), function(n) 1e6 + runif(n) * 1e3,
    function(n) sample(3, n, TRUE) + 1e-3 * rnorm(n), function(n) c(rnorm(20), sort(rexp(n - 20)))
  )
  for (size in c(70, 2048, 2049, 9000, 150000)) {
    for (draw in shapes) {
      x <- draw(size)
      x[sample(size, sample(c(0, 3, size %/% 3), 1))] <- sample(c(NA, Inf, -Inf), 1)
      bins <- sample(c(2, 5, 8, 8, 40), 1)
      counts <- reference_table(quantile_codes(x, bins), 1, bins)
      result <- stored_information(x, bins = bins)
      expect_within(result$plugin, reference_plugin(counts), 1e-12)
      expect_identical(result$missing, sum(is.na(x)))
      expect_identical(result$out_of_range, sum(is.infinite(x)))
    }
  }
})
