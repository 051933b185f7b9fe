test_that("the published example gives its curve", {
  withr::local_seed(1)
  response <- event_response(published_trains(2e4), time, event, from = "source")
  true_ratio <- function(shortest, longest) {
    age <- seq(shortest, longest, length.out = 200)
    stats::weighted.mean(1 + 10 * exp(-50 * (age - 0.5)^2), exp(-age))
  }
  truth <- mapply(true_ratio, response$shortest, response$longest)
  expect_gte(mean(response$lower < truth & truth < response$upper), 0.85)
  full <- response$events > 500
  expect_within(response$rate_ratio[full] / truth[full], 1, 0.12)
  expect_within(response$upper[full] / response$lower[full], 1.15, 0.1)
  expect_equal(response$rate_ratio, response$events / response$expected)
})

test_that("the events in each bin are those that a plain count gives", {
  withr::local_seed(2)
  x <- unique(round(100 * poisson_times(500)))
  y <- unique(round(100 * bursty_times(600)))
  x <- c(x, max(x, y) + 100) # Every y after the first is then watched.
  age <- (y - c(-Inf, x)[findInterval(y, x, left.open = TRUE) + 1])[-1]
  log <- trains_log(x = x / 100, y = y / 100)
  for (delays in list(NULL, c(7, 29) / 100)) {
    bins <- event_response(log, time, event, to = "y", delays = delays)
    ends <- round(100 * bins[c("shortest", "longest")])
    counts <- mapply(function(a, b) sum(age >= a & age <= b), ends$shortest, ends$longest)
    expect_identical(bins$events, counts)
    expect_identical(ends$shortest[-1], head(ends$longest, -1) + 1)
  }
  expect_identical(range(ends), c(7, 29))
})

test_that("the interval is that of poisson.test()", {
  bins <- data.frame(events = c(0, 7, 120), expected = c(3, 2, 100))
  exact <- mapply(
    function(events, expected) stats::poisson.test(c(events, 40), c(expected, 40))$conf.int,
    bins$events, bins$expected
  )
  expect_equal(ratio_interval(bins, 40, 0.95), list(lower = exact[1, ], upper = exact[2, ]))
})

test_that("the target's own rhythm and a given driver leave it flat", {
  withr::local_seed(3)
  filled <- function(...) subset(event_response(..., from = "x", to = "y"), events > 200)$rate_ratio
  y <- bursty_times(8000)
  expect_within(filled(trains_log(x = following_times(y, 0.5, 0.02), y = y), time, event), 1, 0.2)
  z <- poisson_times(6000)
  log <- trains_log(x = following_times(z, 0.7, 0.1), y = following_times(z, 0.7, 0.25), z = z)
  expect_gt(max(filled(log, time, event)), 4)
  expect_within(filled(log, time, event, given = "z"), 1, 0.25)
})

test_that("event_transfer() reports one of its rows", {
  withr::local_seed(4)
  log <- odour_trials()
  flow <- event_transfer(log, time, event, from = "x", session = session)
  response <- event_response(log, time, event, from = "x", session = session)
  expect_identical(response$rate_ratio[response$delay == flow$delay], flow$rate_ratio)
})

test_that("a target that only ever follows its source has finite ratios", {
  withr::local_seed(5)
  x <- cumsum(runif(200, 5, 10))
  response <- event_response(trains_log(x = x, y = x + runif(200, 0.2, 0.3)), time, event, to = "y")
  expect_true(all(is.finite(response$rate_ratio)))
  expect_identical(response$lower > 1, response$events > 0)
})

test_that("a pair without an estimate keeps one row, and the others plot", {
  withr::local_seed(6)
  log <- trains_log(start = 0, press = poisson_times(500))
  expect_warning(response <- event_response(log, time, event), '"start" are NA')
  expect_identical(response$rate_ratio[response$to == "start"], NA_real_)
  expect_identical(panels(plot(response)), "start to press")
})

test_that("a few groups get a panel each, and many a line each", {
  withr::local_seed(7)
  log <- in_sessions(13, function() published_trains(400))
  log$drug <- log$session %% 2
  response <- event_response(log, time, event, from = "source", by = c(drug, session))
  expect_identical(panels(plot(response)), "source to target")
  expect_length(unique(ggplot2::layer_data(plot(response, colour = drug), 2)$group), 13)
  expect_length(panels(plot(response, panel = drug)), 2)
  expect_plot_snapshot("two responses", plot(response[response$session <= 2, ]))
  expect_input_error(plot(response, along = drug), "along the delay")
  expect_match(printed(response), "from to delay events expected rate_ratio lower upper")
})

test_that("real pigeons stop pecking while they eat, and then peck faster", {
  pigeons <- utils::read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  pigeons <- transform(pigeons[pigeons$vi_s == 60, ], time = time_cs / 100)
  response <- event_response(
    pigeons, time, event,
    from = "rft", to = "resp", session = session, by = subject
  )
  pooled <- function(rows) sum(response$events[rows]) / sum(response$expected[rows])
  expect_within(pooled(response$delay < 2), 0, 0.01)
  expect_within(pooled(response$delay > 5 & response$delay < 10), 1.35, 0.2)
})
