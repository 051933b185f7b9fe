test_that("a table of responses prints, and draws its cumulative record", {
  log <- data.frame(
    day = rep(1:2, c(5, 2)), time = c(0, 1, 2, 2, 9, 5, 8),
    event = c("start", "peck", "peck", "food", "peck", "peck", "peck")
  )
  table <- response_table(log, time, event, "peck", session = day)
  expect_match(printed(table), "5 responses, with 3 measured intervals")
  drawn <- function(layer, ...) as.list(ggplot2::layer_data(plot(table, ...), layer)[c("x", "y")])
  expect_equal(drawn(1), list(x = c(0, 1, 2, 9, 0, 0, 3), y = c(0:3, 0:2)))
  expect_equal(drawn(2, mark = "Food"), list(x = 2, y = 2))
  expect_identical(panels(plot(table, panel = day)), c("day 1", "day 2"))
  expect_input_error(plot(table, mark = "light"), '"food", "start"')
  expect_input_error(ggplot2::autoplot(table, along = day), "time")
  expect_input_error(plot(table["interval"]), "response_number")
})

test_that("streams get panels, until there are too many", {
  log <- expand.grid(time = 1:3, event = "press", dose = 1:2, rat = 1:20)
  table <- response_table(log, time, event, "press", by = c(dose, rat))
  expect_identical(panels(plot(table)), c("dose 1", "dose 2"))
  expect_length(panels(plot(subset(table, rat < 3))), 4)
  expect_length(unique(ggplot2::layer_data(plot(table))$group), 40)
})
