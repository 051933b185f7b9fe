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
    result <- history_information(factor(codes), depths, session = session, within = "record")
    tables <- lapply(depths, history_table, codes = codes, session = session)
    expect_identical(result$pairs, vapply(tables, sum, 0L))
    expect_identical(result$histories, vapply(tables, nrow, 0L))
    expect_within(result$plugin, vapply(tables, reference_plugin, 0), 1e-12)
    expect_within(result$bits, vapply(tables, reference_corrected, 0), 1e-10)
    for (i in 2:4) {
      past <- sapply(seq_len(depths[i]), earlier, x = codes)
      usable <- stats::complete.cases(past) & session == earlier(session, depths[i])
      known <- ifelse(usable, apply(past[, -depths[i], drop = FALSE], 1, toString), NA)
      expect_within(result$gain[i], reference_conditional(past[, depths[i]], codes, known), 1e-10)
    }
  }
})

test_that("depth 1 is lag 1, and a gain is over one step whatever was asked", {
  shared <- c("bits", "plugin", "pairs", "se", "lower", "upper")
  all <- history_information(geyser_waits(), 1:3, 3)
  expect_equal(
    as.list(all[1, shared]), as.list(stored_information(geyser_waits(), 1, 3)[shared]),
    tolerance = 1e-6
  )
  expect_identical(all$gain[1], all$bits[1])
  expect_identical(history_information(geyser_waits(), c(3, 1), 3)$gain, all$gain[c(3, 1)])
})

test_that("a gain is measured on one set of events", {
  withr::local_seed(1)
  x <- as.vector(rbind(runif(3000) < 0.5, runif(3000) < 0.5)[c(1, 2, 2), ])
  result <- history_information(x, 1:2, session = rep(1:3000, each = 3), within = "record")
  expect_identical(c(result$gain[2], result$gain_se[2]), c(0, 0))
  expect_within(result$bits[2], 1, 0.01)
})

test_that("a depth has one value whatever others are asked for, and noise supports none", {
  x <- withr::with_seed(3, runif(2000))
  expect_warning(deep <- history_information(x, 1:6), "depths 5, 6(.|\n)*`bins = 2`")
  expect_within(deep$gain, 0, 0.02)
  expect_identical(deep$bins, rep(4L, 6))
  expect_identical(is.na(deep$bits), 1:6 > 4)
  expect_identical(deep$bits[1:3], history_information(x, 1:3)$bits)
  expect_identical(deep$bits[1], history_information(x, 1)$bits)
  expect_match(printed(history_information(x)), "support depth 0")
  expect_match(printed(history_information(x, 1:3, 10)), "under 2 pairs a cell")
})

test_that("depth 0 is never named beside an interval that excludes 0", {
  withr::local_seed(4)
  named <- replicate(30, {
    result <- history_information(simulate_ar(2000, runif(1, 0, 0.25)))
    c(zero = grepl("depth 0", printed(result)), clear = any(c(result$lower, result$gain_lower) > 0))
  })
  expect_identical(named["zero", ], !named["clear", ])
  expect_true(any(named["zero", ]) && any(named["clear", ]))
})

test_that("a measurement's gain equals that of the plain-R estimator", {
  reference <- reference_estimator()
  withr::local_seed(5)
  for (size in c(25, 200, 4000)) {
    data <- differing_sessions(0.6, size, 4000 / size)
    expected <- vapply(2:4, function(depth) reference$gain_bits(data$x, data$session, depth), 0)
    expect_within(by_run(data, history_information, depths = 2:4)$gain, expected, 1e-4)
  }
})

test_that("short sessions give independent values no history, and one step no gain", {
  withr::local_seed(6)
  data <- differing_sessions(0, 20, 5000)
  expect_within(by_run(data, history_information)$bits, 0, 0.003)
  data$x <- data$x > 0
  choices <- by_run(data, history_information, depths = 1:4)
  expect_within(c(choices$bits, choices$gain), 0, 0.005)
  data$x <- cumsum(runif(1e5) < 0.3) %% 2 == 1
  one_step <- 1 + 0.3 * log2(0.3) + 0.7 * log2(0.7)
  expect_within(by_run(data, history_information)$gain, c(one_step, 0, 0), 0.008)
})

test_that("deep histories need no table of bins^depth", {
  result <- history_information(factor(rep(1:200, 20)), 100)
  expect_identical(result$histories, 200L)
  expect_within(result$plugin, log2(200), 0.001)
  expect_input_error(history_information(1:500, 101), "up to 100")
})

test_that("the depth that the data support is the series' own, however strong its memory", {
  withr::local_seed(21)
  for (size in c(2e4, 2e5)) {
    for (weights in list(0.5, 0.8, 0.95, c(0.4, 0.15), c(0.7, 0.2))) {
      result <- history_information(c(stats::filter(rnorm(size), weights, "recursive")))
      expect_identical(result$gain_lower > 0, 1:3 <= length(weights))
      expect_match(printed(result), paste("support depth", length(weights)))
    }
  }
})
