test_that("vectors, data frames and matrices give the same flows", {
  withr::local_seed(1)
  data <- cbind(coupled_pair(1200), z = rbinom(1200, 1, 0.5))
  day <- rep(1:2, each = 600)
  expected <- transfer_entropy(data$x, data$y, given = data$z, session = day)$bits
  expect_identical(transfer_entropy(cbind(data, day), given = z, session = day)$bits[1], expected)
  expect_identical(transfer_entropy(as.matrix(data), given = z, session = day)$bits[1], expected)
  series <- stats::ts(data[1:2])
  expect_identical(transfer_entropy(series, to = y, given = data$z, session = day)$bits, expected)
  all <- transfer_entropy(unname(as.matrix(data)), lags = 1:2)
  expect_identical(
    paste(all$from, all$to, all$lag)[1:5], c("V1 V2 1", "V1 V2 2", "V1 V3 1", "V1 V3 2", "V2 V1 1")
  )
  expect_identical(nrow(all), 12L)
})

test_that("a pair's numbers do not depend on other columns, lags or groups", {
  withr::local_seed(2)
  data <- cbind(
    coupled_pair(2000, 0.1), gappy = replace(rnorm(2000), 1:200 * 7, NA),
    rat = rep(1:2, each = 1000)
  )
  own <- c("bits", "se", "plugin", "pairs", "null_mean", "p_value")
  for (analyse in list(transfer_entropy, cross_information, transfer_entropy_knn)) {
    all <- withr::with_seed(1, analyse(data, lags = 1:2, by = rat, surrogates = 9))
    one <- withr::with_seed(1, analyse(data$y[1001:2000], data$x[1001:2000], 2, surrogates = 9))
    row <- all$rat == 2 & all$from == "y" & all$to == "x" & all$lag == 2
    expect_identical(as.list(all[row, names(all) %in% own]), as.list(one[names(one) %in% own]))
  }
})

test_that("input that cannot be paired names its fault", {
  data <- data.frame(a = sin(1:99), b = cos(1:99), time = 1:99)
  expect_input_error(transfer_entropy(data$a, data$b[-1]), "same length, not 99 and 98")
  expect_input_error(transfer_entropy(data$a), "second series")
  expect_input_error(transfer_entropy(data$a, data$b, from = a), "must be a table")
  expect_input_error(transfer_entropy(data, b), "`from` and `to`")
  expect_input_error(transfer_entropy(data, from = nothing), "must select columns")
  expect_input_error(transfer_entropy(data, from = starts_with("q"), to = a), "at least one")
  expect_input_error(transfer_entropy(data["a"]), "two columns")
  expect_input_error(transfer_entropy(data), "`time` only rises")
  expect_input_error(transfer_entropy(cbind(a = data$a, a = data$b)), "name of its own")
  expect_input_error(transfer_entropy(ts(data$a), ts(data$b, start = 5)), "ts.intersect")
  skip_if_not_installed("zoo")
  later <- zoo::zoo(data$b, 201:299)
  expect_input_error(transfer_entropy(zoo::zoo(data$a, 1:99), later), "different times")
  expect_identical(transfer_entropy(zoo::zoo(data$a, 201:299), later)$pairs > 80, TRUE)
  expect_input_error(transfer_entropy(array(0, c(9, 2, 2))), "matrix")
  expect_input_error(transfer_entropy(data$a, data$b, surrogates = -1), "surrogates")
  expect_input_error(transfer_entropy(data$a, data$b, lag_max = 2), "lag_max")
  expect_input_error(cross_information(matrix(0, 2, 3000)), "at most 5,000,000 pairs")
})
