test_that("the published example gives its rate, and nothing in reverse", {
  withr::local_seed(1)
  result <- event_transfer(published_trains(2e4), time, event, surrogates = 19)
  nats <- result$bits_per_second * log(2)
  expect_within(nats[1] / 0.5076, 1, 0.05)
  expect_within(nats[2], 0, 0.005)
  expect_identical(c(result$lower > 0, result$p_value[1] == 0.05), c(TRUE, FALSE, TRUE))
  expect_equal(result$bits * result$events, result$bits_per_second * result$seconds)
})

test_that("a source that silences its target gives the rate that theory does", {
  withr::local_seed(2)
  source <- poisson_times(2e4, 0.1)
  tries <- poisson_times(2e4, 2)
  awake <- tries - c(-Inf, source)[findInterval(tries, source) + 1] > 0.3
  # The silences are short, so the target's own past tells almost nothing of them.
  truth <- 2 * exp(-0.03) * 0.03 / log(2)
  result <- event_transfer(
    trains_log(source = source, target = tries[awake]), time, event, to = "target"
  )
  expect_within(result$bits_per_second / truth, 1, 0.2)
})

test_that("rhythms, shared slowing and given drivers are no flow", {
  skip_on_cran()
  withr::local_seed(3)
  runs <- function(draw, ...) {
    log <- do.call(rbind, lapply(1:40, function(run) cbind(draw(), run)))
    event_transfer(log, time, event, from = "x", to = "y", by = run, surrogates = 19, ...)
  }
  slowing <- function() cumsum(rgamma(800, 2, 2) * seq(1, 3, length.out = 800))
  driven <- function() {
    z <- poisson_times(800)
    trains_log(x = following_times(z, 0.7, 0.1), y = following_times(z, 0.7, 0.25), z = z)
  }
  reversed <- function() {
    y <- bursty_times(800)
    trains_log(x = following_times(y, 0.5, 0.02), y = y)
  }
  for (result in list(
    runs(function() trains_log(x = bursty_times(800), y = bursty_times(800))),
    runs(function() trains_log(x = slowing(), y = slowing())),
    runs(reversed), runs(driven, given = "z")
  )) {
    expect_lte(sum(result$p_value <= 0.05), 5)
    expect_lte(sum(result$lower > 0), 3)
    expect_within(median(result$upper), 0, 0.04)
    expect_within(mean(result$bits), 0, 0.012)
  }
  expect_true(all(runs(driven)$lower > 0))
})

test_that("a clock gives what whole ticks give, however its times were stored", {
  withr::local_seed(4)
  log <- published_trains(1500)
  log$time <- round(30 * log$time)
  whole <- event_transfer(log, time, event)
  for (time in list(
    round(log$time / 30, 3), log$time / 30 + 3600, as.POSIXct("2024-05-06", "UTC") + log$time / 30
  )) {
    stored <- event_transfer(data.frame(time, event = log$event), time, event)
    expect_equal(stored$bits, whole$bits)
    expect_equal(30 * stored$delay, whole$delay)
    expect_equal(stored$bits_per_second, 30 * whole$bits_per_second)
  }
})

test_that("an event tells nothing about its own instant, whatever the order of the rows", {
  withr::local_seed(5)
  pecks <- which(runif(2e5) < 0.05) / 100
  food <- pecks[runif(length(pecks)) < 0.1]
  result <- event_transfer(trains_log(peck = pecks, food = food), time, event)
  expect_identical(result$lower, c(0, 0))
  expect_within(result$bits, 0, 0.03)
  expect_within(result$upper, 0, 0.06)
  expect_identical(event_transfer(trains_log(food = food, peck = pecks), time, event), result)
  expect_identical(
    event_transfer(trains_log(food = c(food, food), peck = pecks), time, event), result
  )
})

test_that("sessions of different rates are no flow, and nothing spans two", {
  withr::local_seed(6)
  log <- do.call(rbind, lapply(1:12, function(day) {
    cbind(trains_log(x = poisson_times(300, day), y = poisson_times(300, day)), day)
  }))
  result <- event_transfer(log, time, event, session = day, to = "y")
  expect_identical(result$lower, 0)
  expect_within(result$bits, 0, 0.001)
  expect_within(result$upper, 0, 0.01) # In bits a second, at 6.5 events a second.
  expect_identical(result$events, sum(log$event == "y") - 12L)
  pooled <- event_transfer(log, time, event, session = day, to = "y", within = "record")
  expect_within(pooled$bits, 0.01, 0.005)
  log$time[150] <- NA
  expect_lte(event_transfer(log, time, event, session = day, to = "y")$events, result$events - 1L)
})

test_that("labels come back as written, and a pair does not depend on the others", {
  withr::local_seed(7)
  log <- trains_log(
    "Left lever" = bursty_times(300), Food = poisson_times(250), tone = poisson_times(250)
  )
  all <- withr::with_seed(1, event_transfer(log, time, event, surrogates = 19))
  one <- withr::with_seed(
    1, event_transfer(log, time, event, from = " food", to = "left lever", surrogates = 19)
  )
  expect_identical(c(one$from, one$to), c("Food", "Left lever"))
  own <- setdiff(names(one), "p_adjusted")
  expect_identical(as.list(all[1, own]), as.list(one[own]))
})

test_that("too few events give NA, and faulty options name their cause", {
  withr::local_seed(8)
  log <- trains_log(start = 0, press = poisson_times(500))
  expect_warning(result <- event_transfer(log, time, event, surrogates = 9), '"start" are NA')
  expect_identical(is.na(c(result$bits, result$p_adjusted)), c(TRUE, FALSE, TRUE, FALSE))
  expect_input_error(event_transfer(log, time, event, from = "food"), "never occurs")
  expect_input_error(event_transfer(log, time, event, from = press), "in quotes")
  expect_input_error(event_transfer(log, time, event, given = "start"), "two different kinds")
  expect_input_error(event_transfer(log, time, event, to = "press", given = "press"), "both")
  expect_input_error(event_transfer(log$time), "data frame")
  for (delays in list(0.01, c(2, 1), c(-1, 1), c(0, NA), c(Inf, Inf), c("0", "1"))) {
    expect_input_error(event_transfer(log, time, event, delays = delays), "the longest delay")
  }
  expect_warning(
    result <- event_transfer(log, time, event, to = "press", delays = c(1000, 2000)),
    "never watched"
  )
  expect_identical(result$bits, NA_real_)
  dense <- trains_log(x = 1:9, y = 0:99, z = seq(0, 99, length.out = 6e5))
  expect_input_error(event_transfer(dense, time, event, given = "z"), "as frequent")
})

test_that("real pigeons' food times their pecks, and another day's food does not", {
  pigeons <- utils::read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  pigeons <- transform(pigeons[pigeons$vi_s == 60, ], time = time_cs / 100)
  flow <- function(log) {
    event_transfer(log, time, event, from = "rft", to = "resp", session = session, by = subject)
  }
  expect_true(all(flow(pigeons)$lower > 0.01))
  food <- pigeons$event == "rft"
  pigeons$session[food] <- 21 - pigeons$session[food]
  swapped <- flow(pigeons[order(pigeons$subject, pigeons$session, pigeons$time), ])
  expect_lte(sum(swapped$lower > 0), 1)
  expect_within(swapped$upper, 0, 0.005)
})

test_that("a sharp delay is found, timed, and sought only where `delays` says", {
  skip_on_cran()
  withr::local_seed(9)
  found <- function(delay, ...) {
    log <- in_sessions(20, function() copied_trains(delay))
    event_transfer(log, time, event, from = "x", by = session, surrogates = 99, ...)
  }
  quick <- found(0.003)
  expect_gte(sum(quick$p_value <= 0.05), 18)
  expect_within(median(quick$delay), 0.003, 0.0006)
  expect_within(median(quick$rate_ratio), 3.2, 1)
  narrowed <- found(0.015, delays = c(0.01, 0.02))
  expect_gte(sum(narrowed$p_value <= 0.05), 18)
  expect_within(median(narrowed$delay), 0.015, 0.0006)
  expect_match(printed(narrowed), "Delays searched: 0.01 to 0.02.", fixed = TRUE)
  expect_lte(sum(found(0.003, delays = c(0.01, 0.02))$p_value <= 0.05), 3)
})

test_that("one odour in each trial is always found, and its size", {
  withr::local_seed(1)
  log <- do.call(rbind, lapply(1:10, function(run) cbind(odour_trials(), run)))
  result <- event_transfer(
    log, time, event,
    from = "x", session = session, by = run, surrogates = 99
  )
  expect_identical(result$p_value, rep(0.01, 10))
  expect_within(result$delay, 0.8, 0.5)
  expect_within(mean(result$rate_ratio), 6, 0.6)
})

test_that("a response that lasts to the end of each trial is measured against the time before", {
  withr::local_seed(10)
  log <- in_sessions(30, function() trains_log(x = 2, y = c(runif(15, 0, 3), runif(10, 2, 3))))
  result <- event_transfer(log, time, event, from = "x", session = session, surrogates = 99)
  expect_identical(result$p_value, 0.01)
  expect_within(result$rate_ratio, 3, 1)
})

test_that("the end of a short trial is no response to a stimulus at a fixed time", {
  withr::local_seed(17)
  trials <- function(draw, ...) {
    in_sessions(300, function() {
      y <- draw()
      trains_log(x = 2, y = y[y > 0 & y < 3], ...)
    })
  }
  flow <- function(log, ...) {
    event_transfer(log, time, event, ..., from = "x", to = "y", session = session)$bits
  }
  expect_within(flow(trials(function() poisson_times(3, 5))), 0, 0.005)
  expect_within(flow(trials(function() cumsum(rgamma(40, 10, 50)) - 2)), 0, 0.005)
  marked <- trials(function() bursty_times(150) / 4 - 10, end = 3)
  expect_within(flow(marked, given = "end"), 0, 0.005)
})

test_that("a rare source tells almost nothing of a target that slows down", {
  withr::local_seed(11)
  log <- in_sessions(100, function() {
    y <- slowing_times(300)
    trains_log(x = runif(6, 0, max(y)), y = y)
  })
  expect_within(event_transfer(log, time, event, from = "x", session = session)$bits, 0, 0.008)
})

test_that("the length of the sessions does not change the flow", {
  skip_on_cran()
  withr::local_seed(12)
  log <- do.call(rbind, lapply(1:8, function(subject) {
    cut_into <- function(size) {
      cbind(in_sessions(8000 / size, function() published_trains(0.8 * size)), subject, size)
    }
    rbind(cut_into(100), cut_into(500), cut_into(2000))
  }))
  flows <- event_transfer(
    log, time, event,
    from = "source", session = session, by = c(size, subject)
  )
  expect_within(tapply(flows$bits_per_second, flows$size, mean) * log(2) / 0.5076, 1, 0.04)
  expect_gt(min(compare_information(flows, size, subject)$p_adjusted), 0.05)
})

test_that("a record that is fitted in parts gives the same rate", {
  skip_on_cran()
  withr::local_seed(13)
  result <- event_transfer(published_trains(1e5), time, event, from = "source", surrogates = 19)
  expect_within(result$bits_per_second * log(2) / 0.5076, 1, 0.02)
  expect_identical(result$p_value, 0.05)
})

test_that("the null band lies about 0, however strong the flow", {
  withr::local_seed(14)
  result <- event_transfer(published_trains(2000), time, event, surrogates = 199)
  expect_within(result$null_mean, 0, 0.005)
  expect_within(result$null_upper, 0.01, 0.007)
})

test_that("a source that never fires in a group tells nothing there", {
  withr::local_seed(15)
  log <- rbind(
    cbind(trains_log(food = poisson_times(500), press = bursty_times(500)), phase = 1),
    cbind(trains_log(press = bursty_times(500)), phase = 2)
  )
  result <- event_transfer(log, time, event, from = "food", by = phase, surrogates = 19)[2, ]
  expect_identical(c(result$bits, result$upper, result$p_value, result$delay), c(0, 0, 1, NA))
})

test_that("small rates print with their figures, beside large ones too", {
  withr::local_seed(16)
  flows <- event_transfer(published_trains(500), time, event)
  flows[2, c("bits_per_second", "lower", "upper")] <- list(6.512e-5, 3.512e-5, 9.512e-5)
  expect_match(printed(flows), "0.00006512 .* 0.00003512 0.00009512")
  expect_identical(round_for_print(c(6.5123e-5, 1e-18), 3), c(6.5e-5, 0))
  expect_identical(round_for_print(c(1.2345e-17, 0), 3), c(0, 0))
})
