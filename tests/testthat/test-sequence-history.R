history_table <- function(codes, depth, session) {
  ends <- seq(depth + 1, length(codes))
  words <- stats::embed(codes, depth + 1)
  usable <- stats::complete.cases(words) & session[ends] == session[ends - depth]
  words <- words[usable, , drop = FALSE]
  unclass(table(apply(words[, -1, drop = FALSE], 1, paste, collapse = " "), words[, 1]))
}

test_that("parity hides at depth 1 and shows at depth 2", {
  result <- history_information(withr::with_seed(1, simulate_parity(1e5, 0.05)), 1:4)
  expect_within(result$bits, c(0, 0.714, 0.714, 0.714), 0.006)
  expect_within(result$gain, c(0, 0.714, 0, 0), 0.006)
  expect_within(result$entropy_rate, c(1, 0.286, 0.286, 0.286), 0.006)
  expect_output(print(result), "The data support depth 2.", fixed = TRUE)
})

test_that("estimates equal the formulas, whether histories are few or many", {
  withr::local_seed(2)
  for (bins in c(2, 5, 40)) {
    codes <- replace(sample(bins, 900, TRUE, 1 / seq_len(bins)^2), sample(900, 12), NA)
    session <- sort(c(sample(4, 897, TRUE), 2.5, 2.5, 2.6))
    depths <- c(1, 2, 5, 11)
    result <- history_information(factor(codes), depths, session = session)
    tables <- lapply(depths, history_table, codes = codes, session = session)
    expect_identical(result$pairs, vapply(tables, sum, 0L))
    expect_identical(result$histories, vapply(tables, nrow, 0L))
    expect_within(result$plugin, vapply(tables, reference_plugin, 0), 1e-12)
    expect_within(result$bits, vapply(tables, reference_corrected, 0), 1e-10)
  }
})

test_that("depth 1 is lag 1, and a gain is over one step whatever was asked", {
  shared <- c("bits", "plugin", "pairs", "se", "lower", "upper")
  all <- history_information(geyser_waits(), 1:3, 3)
  expect_equal(
    as.list(all[1, shared]), as.list(stored_information(geyser_waits(), 1, 3)[shared]),
    tolerance = 1e-6
  )
  expect_equal(all$gain, diff(c(0, all$bits)))
  expect_identical(history_information(geyser_waits(), c(3, 1), 3)$gain, all$gain[c(3, 1)])
})

test_that("default bins suit the deepest history, and noise supports none", {
  x <- withr::with_seed(3, runif(20000))
  expect_identical(history_information(x, 1:3)$bins, rep(6L, 3))
  expect_identical(history_information(x, 2)$bins, 12L)
  expect_output(print(history_information(x)), "support depth 0")
  expect_output(print(history_information(x, 1:3, 10)), "under 2 pairs a cell in 1 of 3 rows")
})

test_that("deep histories need no table of bins^depth", {
  result <- history_information(factor(rep(1:200, 20)), 100)
  expect_identical(result$histories, 200L)
  expect_within(result$plugin, log2(200), 0.001)
  expect_input_error(history_information(1:500, 101), "up to 100")
})
