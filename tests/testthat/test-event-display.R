test_that("a table of responses prints, and draws its cumulative record", {
  log <- data.frame(
    day = rep(1:2, c(5, 2)), time = c(0, 1, 2, 2, 9, 5, 8),
    event = c("start", "peck", "peck", "food", "peck", "peck", "peck")
  )
  table <- response_table(log, time, event, "peck", session = day)
  expect_match(printed(table), "5 responses, with 3 measured intervals")
  drawn <- function(layer, ...) as.list(ggplot2::layer_data(plot(table, ...), layer)[c("x", "y")])
  expect_equal(drawn(2), list(x = c(0, 1, 2, 9, 0, 0, 3), y = c(0:3, 0:2)))
  expect_equal(drawn(1, mark = "Food"), list(x = 2, y = 2))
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
  expect_length(unique(ggplot2::layer_data(plot(table), 2)$group), 40)
})

test_that("a long record has plain numbers on its axis, and its line lies over the marks", {
  log <- data.frame(time = seq(0, 3e5, 100), event = rep_len(c("peck", "peck", "food"), 3001))
  record <- plot(response_table(log, time, event, "peck"), mark = "food")
  expect_true("300,000" %in% ggplot2::ggplot_build(record)$layout$panel_params[[1]]$x$get_labels())
  expect_s3_class(record$layers[[2]]$geom, "GeomStep")
})

test_that("the intervals' plot shows each stream's density and survivors, with the limits marked", {
  withr::local_seed(1)
  gaps <- ifelse(runif(4000) < 0.9, rlnorm(4000, log(0.15), 0.1), 1 + rexp(4000, 0.5))
  log <- data.frame(rat = rep(1:2, each = 2000), time = cumsum(gaps), event = "lick")
  licks <- response_table(log, time, event, "lick", by = rat, debounce = 0.05, longest = 0.5)
  look <- plot(subset(licks, rat > 0), type = "intervals")
  expect_identical(panels(look), c("Density", "Share that are longer"))
  density <- subset(look$data, part == 1 & line == 1)
  expect_within(10^density$x[which.max(density$y)], 0.15, 0.005)
  expect_within(sum(density$y) * diff(density$x)[[1]], 1, 0.01)
  marks <- subset(ggplot2::layer_data(look, 2), PANEL == 1)
  expect_equal(10^marks$xintercept, c(0.05, 0.5))
  # The pauses that became gaps are still drawn.
  survivors <- subset(look$data, part == 2 & line == 1)
  at_longest <- max(ggplot2::layer_data(look, 2)$xintercept)
  longer <- 10^(approx(survivors$x, survivors$y, at_longest)$y - survivor_origin)
  expect_equal(longer, mean(gaps[2:2000] > 0.5))
  expect_plot_snapshot("intervals", look)
  expect_length(panels(plot(licks, type = "intervals", panel = rat, longest = 2)), 4)
})

test_that("the intervals' plot counts zeros, and names what it cannot draw", {
  table <- function(time) response_table(data.frame(time, event = "a"), time, event, "a")
  zeros <- plot(table(c(0, 0, 1, 1, 3)), type = "intervals")
  expect_match(zeros$labels$caption, "^50% of the intervals are 0")
  expect_silent(ggplot2::ggplot_build(plot(table(1:2), type = "intervals")))
  expect_input_error(plot(table(c(1, 1)), type = "intervals"), "No interval above 0")
  expect_input_error(plot(table(1:3), longest = 2), "for the intervals")
})
