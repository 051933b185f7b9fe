# Made-up flows among three series, in which only a drives b, at lag 2.
made_up_flows <- function(lags = 1:3, subjects = 1) {
  rows <- expand.grid(
    lag = lags, to = letters[1:3], from = letters[1:3], subject = seq_len(subjects),
    stringsAsFactors = FALSE
  )
  rows <- rows[rows$from != rows$to, ]
  flow <- rows$from == "a" & rows$to == "b" & rows$lag == 2
  bits <- 0.2 * flow + sin(seq_along(flow)) / 500
  p <- ifelse(flow, 0.001, 0.6)
  columns <- data.frame(
    rows[c("from", "to", "lag")],
    bits = bits, lower = pmax(0, bits - 0.02), upper = bits + 0.02, pairs = 999L, null_mean = 0,
    null_lower = -0.004, null_upper = 0.004, p_value = p, p_adjusted = p, history = 1L,
    source_history = 1L, surrogates = 999L, within = "session", conf_level = 0.95
  )
  new_result(as.list(columns), "storedinfo_transfer", if (subjects > 1) rows["subject"])
}

test_that("a few pairs get their profiles, with the null band", {
  flows <- made_up_flows()
  expect_identical(panels(plot(flows))[1:3], c("a to b", "a to c", "b to a"))
  expect_plot_snapshot("flow profiles", plot(flows))
  expect_snapshot(print(flows, n = 3))
})

test_that("the matrix shows each pair at its strongest lag, and marks the significant ones", {
  matrix <- plot(made_up_flows(), type = "matrix")
  expect_within(max(matrix$data$value), 0.2, 0.003)
  marked <- matrix$data[matrix$data$significant, ]
  expect_identical(paste(marked$from, marked$to, marked$lag), "a b 2")
  expect_identical(ggplot2::layer_data(matrix, 3)$label, matrix$data$lag)
  expect_plot_snapshot("flow matrix", matrix)
  expect_s3_class(plot(made_up_flows(2))$layers[[1]]$geom, "GeomTile")
})

test_that("many groups are averaged, but never across pairs", {
  flows <- made_up_flows(subjects = 20)
  expect_length(panels(plot(flows)), 6)
  expect_match(plot(flows, type = "matrix")$labels$caption, "means over groups")
  expect_identical(panels(plot(flows, colour = to, panel = from)), paste("from", letters[1:3]))
  expect_input_error(plot(flows, type = "matrix", along = subject), "takes `panel`")
})
