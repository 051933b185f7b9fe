test_that("the matrix holds the conditional distributions, and gives back Eq. 8", {
  counts <- reference_table(quantile_codes(geyser_waits(), 5), 2)
  cells <- transition_matrix(geyser_waits(), 2, 5)
  expect_equal(unname(as.matrix(cells)), counts / rowSums(counts))
  expect_equal(cells$minimum[1:5], colSums(counts) / 297)
  eq8 <- with(cells[cells$count > 0, ], sum(count * log2(probability / minimum)) / 297)
  expect_equal(eq8, stored_information(geyser_waits(), 2, 5)$plugin)
  expect_identical(range(cells$from_lower, cells$to_upper), range(geyser_waits()))
})

test_that("symbols name the rows, and a bin that starts no pair has no distribution", {
  expected <- rbind(a = c(0, 1, 0), b = c(0.5, 0, 0.5), c = NA)
  dimnames(expected) <- list(from = c("a", "b", "c"), to = c("a", "b", "c"))
  expect_identical(as.matrix(transition_matrix(c("a", "b", "a", "b", "c"))), expected)
})

test_that("as.matrix() refuses several groups", {
  halves <- transition_matrix(geyser_waits(), by = rep(1:2, c(150, 149)))
  expect_input_error(as.matrix(halves), "one group")
})

test_that("local values stand at the later event and average to the plug-in value", {
  waits <- replace(geyser_waits(), 100, NA)
  session <- rep(1:2, c(150, 149))
  local <- local_information(waits, 2, 4, session = session, within = "record", corrected = FALSE)
  codes <- quantile_codes(waits, 4)
  counts <- reference_table(codes, 2, 4, session)
  values <- log2(counts * sum(counts) / outer(rowSums(counts), colSums(counts)))
  expected <- replace(c(NA, NA, values[cbind(codes[1:297], codes[3:299])]), 151:152, NA)
  expect_equal(local, expected)
  expect_false(any(is.nan(local)))
  stored <- stored_information(waits, 2, 4, session = session, within = "record")
  expect_equal(mean(local, na.rm = TRUE), stored$plugin)
})

test_that("a sweep equals one call for each size", {
  group <- rep(1:2, c(150, 149))
  sweep <- bin_sweep(geyser_waits(), c(2, 9), 2, bins_linear(range = c(50, 100)), by = group)
  expect_identical(sweep$bins, c(2L, 9L, 2L, 9L))
  for (size in c(2, 9)) {
    single <- stored_information(geyser_waits(), 2, bins_linear(size, c(50, 100)), by = group)
    shared <- c("group", "bits", "plugin", "pairs", "upper")
    expect_identical(as.list(sweep[sweep$bins == size, shared]), as.list(single[shared]))
  }
  expect_input_error(bin_sweep(geyser_waits(), 2:3, bins = bins_at(1:3)), "cannot be swept")
})

test_that("residuals are standard scores in sessions that differ, and the expected counts add up", {
  cells <- by_run(withr::with_seed(1, differing_sessions(0, 40, 100, 40, 1)), transition_matrix)
  expect_within(c(mean(cells$residual), sd(cells$residual)), c(0, 1), 0.05)
  expect_within(mean(cells$residual[cells$from == cells$to]), 0, 0.15)
  expect_equal(rowsum(cells$expected, cells$to), rowsum(as.double(cells$count), cells$to))
})
