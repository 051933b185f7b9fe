recordings <- function(seconds) {
  list(
    round(seconds, 3), round(seconds, 6), in_single_precision(seconds), 1.7e12 + 1000 * seconds,
    round(1.7e12 + 1000 * seconds), 45000 + seconds / 86400, round(45000 + seconds / 86400, 10)
  )
}

timed <- function(intervals, tick) diff(round(cumsum(intervals) / tick) * tick)

test_that("times from any regular clock give what whole ticks give", {
  withr::local_seed(1)
  shared <- c("bits", "plugin", "pairs", "bins", "clock_bound")
  for (ticks in list(1 + rpois(1e4, 10), 1 + rgeom(3000, 0.02), 8 + rbinom(3000, 4, 0.5))) {
    whole <- as.list(stored_information(ticks[-1], 1:2)[shared])
    neighbours <- stored_information_knn(ticks[-1])$bits
    for (rate in c(30, 29.97, 120)) {
      for (times in recordings(cumsum(ticks) / rate)) {
        expect_equal(as.list(stored_information(diff(times), 1:2)[shared]), whole)
        expect_equal(as.list(stored_information(interevent_times(times), 1:2)[shared]), whole)
        expect_equal(stored_information_knn(diff(times))$bits, neighbours)
      }
    }
  }
})

test_that("each session may have a clock of its own", {
  ticks <- withr::with_seed(2, 1 + rpois(10000, 10))
  session <- rep(1:5, each = 2000)
  for (rates in list(c(30, 29.97, 60, 24, 30), c(100, 30, 30, 25, 100))) {
    exact <- replace(ticks / rates[session], !duplicated(session), NA)
    times <- round(ave(ticks, session, FUN = cumsum) / rates[session], 3)
    for (analyse in list(stored_information, stored_information_knn)) {
      expect_equal(
        analyse(interevent_times(times, session), session = session)$bits,
        analyse(exact, session = session)$bits
      )
    }
  }
})

test_that("a stray value does not hide the clock", {
  withr::local_seed(1)
  frames <- replace(diff(round(cumsum(1 + rpois(1e4, 10)) / 30, 3)), 3, 86400.0171)
  expect_lt(stored_information_knn(frames)$bits, 0.03)
  coarse <- replace(timed(rnorm(2e4, 0.35, 0.04), 0.1), 3, 0.327)
  result <- stored_information(coarse)
  expect_true(result$lower == 0 && result$clock_bound < 0.1)
})

test_that("the rats' times in single precision give what they give in double", {
  rats <- read.csv(shared_data("operant", "rats_fi_peak_buritica.csv.gz"))
  rats <- rats[rats$code %in% c(100, 110, 130, 140), ]
  session <- rats[c("subject", "date", "start")]
  bits <- function(times, ...) {
    stored_information(interevent_times(times, session), session = session, by = rats$subject, ...)
  }
  for (within in c("session", "record")) {
    expect_equal(
      bits(in_single_precision(rats$time_ds / 10), within = within),
      bits(rats$time_ds / 10, within = within)
    )
  }
})

test_that("a real cycle is never mistaken for a clock", {
  withr::local_seed(3)
  for (means in list(c(0.95, 1.05), c(100, 101), c(1, 2, 3, 1.1, 2.1), c(10, 20, 10.5, 30))) {
    for (sd in c(0, 0.001, 0.01)) {
      x <- simulate_cycle(3000, means, sd)
      edges <- bins_at(c(-Inf, head(sort(means), -1) + diff(sort(means)) / 2, Inf))
      for (recorded in list(x, round(x, 2))) {
        expect_within(stored_information(recorded, bins = edges)$plugin, log2(length(means)), 0.01)
      }
    }
  }
  # Memory in the variation around a cycle's means is kept, and so is tapping to a beat.
  wandering <- round(rep(1:2, 3000) + 0.01 * simulate_ar(6000, 0.9), 3)
  expect_gt(stored_information(wandering)$lower, 1.3)
  taps <- round(cumsum(sample(c(500, 1000), 3000, TRUE, c(0.97, 0.03))) + rnorm(3000, 0, 15))
  expect_gt(stored_information(diff(taps))$lower, 0.1)
})

test_that("what a coarse clock alone can produce is not called memory", {
  withr::local_seed(1)
  independent <- list(
    timed(rnorm(2e4, 0.35, 0.04), 0.1), timed(rnorm(2e4, 0.14, 0.012), 0.02), timed(rexp(2e4), 1)
  )
  for (i in 1:3) {
    x <- independent[[i]]
    result <- stored_information(x)
    expect_within(result$clock_bound / 2, c(0.030, 0.016, 0.014)[i], 0.004)
    expect_true(result$bits > 0.01 && result$lower == 0)
    expect_gt(stored_information_test(x, surrogates = 99)$p_value, 0.05)
    verdict <- if (i == 1) "clock is too coarse to tell the depth" else "support depth 0"
    expect_match(printed(history_information(x, 1:2)), verdict)
    expect_identical(stored_information(factor(round(100 * x)))$clock_bound, 0)
  }
  expect_match(printed(result), "The clock is coarse")
  remembering <- timed(0.35 + 0.08 * simulate_ar(2e4, 0.4), 0.1)
  expect_gt(stored_information(remembering)$lower, 0)
  expect_identical(stored_information_test(remembering, surrogates = 99)$p_value, 0.01)
  expect_identical(stored_information(timed(rexp(5000), 0.001))$clock_bound, 0)
})

test_that("no clock is blamed for staying with a choice, or for alternating between two", {
  withr::local_seed(4)
  for (switching in c(0.3, 0.7)) {
    choice <- cumsum(runif(5000) < switching) %% 2
    expect_equal(stored_information(choice)$lower, stored_information(factor(choice))$lower)
  }
  levers <- 3 + cumsum(runif(5000) < 0.4) %% 3
  expect_identical(stored_information(levers)$clock_bound, 0)
})

test_that("the clock is found in logarithms, rates, roots and standard scores of intervals", {
  withr::local_seed(5)
  shared <- c("plugin", "pairs", "bins", "clock_bound")
  frames <- diff(round(cumsum(1 + rpois(5000, 10)) / 30, 3))
  coarse <- timed(rnorm(2e4, 0.35, 0.04), 0.1)
  standard <- function(x) c(scale(x))
  for (map in list(log, log10, log2, log1p, sqrt, standard, function(x) -60 / x)) {
    for (x in list(frames, coarse)) {
      expect_equal(
        as.list(stored_information(map(x))[shared]), as.list(stored_information(x)[shared]),
        tolerance = 0.01
      )
    }
  }
  rates <- 60 / coarse
  for (x in list(rates, log(rates), log10(rates), standard(log(coarse)), round(log(coarse), 3))) {
    result <- stored_information(x)
    expect_true(result$lower == 0 && result$clock_bound < 0.1)
  }
  expect_lt(stored_information_knn(log(frames))$bits, 0.03)
})

test_that("a clock is bounded on any scale, from the order of its values alone", {
  withr::local_seed(9)
  maps <- list(
    function(x) round(log10(x), 2), function(x) round(log(x), 1), function(x) x^(1 / 3),
    function(x) round(c(scale(x)), 1), function(x) rank(round(x, 6))
  )
  for (run in 1:10) {
    x <- timed(rnorm(2e4, 0.14, 0.012), 0.02)
    frames <- diff(round(cumsum(1 + rpois(5000, 10)) / 30, 3))
    for (map in maps) {
      result <- stored_information(map(x))
      expect_identical(result$lower, 0)
      expect_true(result$bits > 0.01 && result$clock_bound > result$bits)
      expect_lt(result$clock_bound, 0.1)
    }
    for (values in list(c(scale(log(frames))), frames^(1 / 3))) {
      expect_within(stored_information(values)$bits, stored_information(frames)$bits, 0.003)
    }
  }
  schedule <- c(1, 2, 5, 12, 30)[cumsum(sample(c(2, 3), 5000, TRUE)) %% 5 + 1]
  expect_within(stored_information(schedule)$lower, log2(5) - 1, 0.02)
})

test_that("a steady rhythm is no exact cycle, and shows no memory among other intervals", {
  withr::local_seed(10)
  for (run in 1:20) {
    expect_identical(stored_information(timed(rnorm(2e4, 0.35, 0.001), 0.1), 1:3)$lower, c(0, 0, 0))
  }
  expect_gt(stored_information(rep(c(0.3, 0.4), 1e4))$lower, 0.5)
  for (share in c(0.3, 0.5, 0.7, 0.95)) {
    for (sd in c(0.01, 0.02)) {
      pecks <- timed(ifelse(runif(2e4) < share, rnorm(2e4, 0.35, sd), rexp(2e4, 2)), 0.1)
      result <- stored_information(pecks)
      expect_true(result$lower == 0 && result$clock_bound <= 1)
    }
  }
})

test_that("time stamps that jitter around a clock's ticks give what whole ticks give", {
  withr::local_seed(6)
  shared <- c("bits", "pairs", "bins", "clock_bound")
  for (ticks in list(1 + rpois(1e4, 10), 3 + rbinom(1e4, 3, 0.5))) {
    whole <- as.list(stored_information(ticks[-1])[shared])
    for (jitter in list(runif(1e4, 0, 1e-6), rnorm(1e4, 0, 2e-4), runif(1e4, 0, 2e-3))) {
      times <- cumsum(ticks) / 60 + jitter
      for (x in list(diff(times), diff(round(times, 3)), log(diff(times)))) {
        expect_equal(as.list(stored_information(x)[shared]), whole)
      }
    }
    expect_equal(as.list(stored_information(diff(round(cumsum(ticks) / 30, 2)))[shared]), whole)
  }
})

test_that("noise around a few means, and a few odd values, are not moved onto any lattice", {
  withr::local_seed(7)
  for (run in 1:100) {
    x <- if (run %% 2) sample(4, 300, TRUE) + rnorm(300, 0, 0.02) else sample(rexp(5), 300, TRUE)
    breaks <- sort(unique(x))[c(1, 2, 4)]
    counts <- reference_table(findInterval(x, breaks), 1, 3)
    expect_within(
      stored_information(x, bins = bins_at(c(breaks, Inf)))$plugin, reference_plugin(counts), 1e-12
    )
  }
})

test_that("intervals far more regular than the clock show no memory at any lag", {
  withr::local_seed(8)
  for (mean in c(0.35, 0.32, 0.14)) {
    for (sd in c(0.004, 0.01, 0.02, 0.03)) {
      result <- stored_information(timed(rnorm(1e4, mean, sd), 0.1), 1:6)
      expect_identical(result$lower, rep(0, 6))
    }
  }
  pecks <- timed(ifelse(runif(2e4) < 0.7, rnorm(2e4, 0.35, 0.01), rexp(2e4, 0.5)), 0.1)
  result <- stored_information(pecks)
  expect_true(result$bits > 0.2 && result$lower == 0 && result$clock_bound < 0.75)
  expect_gt(stored_information(rep(c(5, 10), 500))$lower, 0.8)
})

test_that("sessions at different rates are each bounded, though together they look broad", {
  withr::local_seed(11)
  for (events in c(25, 500)) {
    session <- rep(seq_len(10000 / events), each = events)
    x <- timed(c(0, rnorm(10000, runif(max(session), 5, 9)[session], 0.4)), 1)
    result <- stored_information(x, session = session)
    expect_true(result$bits > 0.02 && result$lower == 0)
    expect_true(result$clock_bound > result$bits && result$clock_bound < 0.25)
  }
  slowing <- timed(rnorm(6000, seq(5, 9, length.out = 6000), 0.4), 1)
  result <- stored_information(slowing, within = 50)
  expect_true(result$bits > 0.02 && result$lower == 0 && result$clock_bound < 0.25)
})

test_that("a narrow peak is bounded over a long tail, though it is small or moves about", {
  withr::local_seed(15)
  run <- rep(1:20, each = 6000)
  session <- rep(1:2400, each = 50)
  pecks <- function(share, means) {
    timed(c(0, ifelse(runif(12e4) < share, rnorm(12e4, means, 0.2), rexp(12e4, 1 / 20))), 1)
  }
  expect_bounded <- function(x, ...) {
    tested <- stored_information_test(x, by = run, surrogates = 19, ...)
    expect_lte(mean(tested$p_value <= 0.05), 0.1)
    result <- stored_information(x, by = run, ...)
    expect_gt(mean(result$bits), 0.005)
    expect_lt(mean(result$clock_bound), 10 * mean(result$bits))
  }
  expect_bounded(pecks(0.7, runif(2400, 3, 5)[session]), session = session)
  expect_bounded(pecks(0.3, runif(20, 3.2, 3.8)[run]))
})

test_that("scores that were standardised within short sessions keep their bound", {
  withr::local_seed(16)
  for (events in c(12, 50)) {
    session <- rep(seq_len(6000 / events), each = events)
    means <- runif(max(session), 15, 19)[session]
    for (map in list(function(x) x - mean(x), function(x) (x - mean(x)) / max(sd(x), 0.1))) {
      scores <- function(noise) ave(timed(c(0, means + noise), 1), session, FUN = map)
      independent <- scores(rnorm(6000, 0, 0.5))
      result <- stored_information(independent, session = session)
      expect_true(result$bits > 0.02 && result$lower == 0 && result$clock_bound < 0.25)
      tested <- stored_information_test(independent, session = session, surrogates = 99)
      expect_gt(tested$p_value, 0.05)
      expect_gt(stored_information(scores(simulate_ar(6000, 0.5)), session = session)$lower, 0)
    }
  }
})

test_that("a few values that were set by design have no clock, in long sessions or short", {
  withr::local_seed(18)
  for (events in c(12, 50, 600)) {
    delays <- c(1, 2, 5, 12, 30)[cumsum(sample(c(2, 3), 6000, TRUE)) %% 5 + 1]
    session <- rep(seq_len(6000 / events), each = events)
    result <- stored_information(delays, session = session)
    expect_lt(result$clock_bound, 0.01)
    expect_equal(result$plugin, stored_information(factor(delays), session = session)$plugin)
  }
})

test_that("a constant series leaves no room for memory, and no clock hides more than bins hold", {
  kinds <- list(NULL, bins_linear(), bins_linear(10, c(0, 5)), bins_log(), bins_at(c(0, 0.2, 1)))
  for (x in list(rep(0.3, 500), diff(0:500 / 10))) {
    for (bins in kinds) expect_identical(stored_information(x, bins = bins)$upper, 0)
  }
  steady <- stored_information(withr::with_seed(17, timed(rnorm(5000, 7.5, 0.1), 1)))
  expect_equal(steady$bits + steady$clock_loss, log2(steady$bins))
})

test_that("the real pigeons' clock of 0.01 s draws no note, and one of 0.1 s does", {
  pecks <- read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  pecks <- pecks[pecks$event == "resp", ]
  session <- pecks[c("subject", "vi_s", "session")]
  stored <- function(times) {
    stored_information(interevent_times(times, session), 1:2, session = session, by = session[1:2])
  }
  expect_no_match(printed(stored(pecks$time_cs / 100)), "! The clock")
  expect_match(printed(stored(round(pecks$time_cs / 100, 1))), "! The clock's ticks may hide")
})

test_that("a clock that hardly moves the estimate does not mislead the test either", {
  withr::local_seed(12)
  run <- rep(1:100, each = 10000)
  x <- timed(rnorm(1e6 + 1, 30, 2.2), 1)
  expect_lte(mean(stored_information_test(x, by = run, surrogates = 19)$p_value <= 0.05), 0.1)
  alternating <- timed(30 + 2.2 * simulate_ar(10000, -0.1), 1)
  expect_identical(stored_information_test(alternating, surrogates = 99)$p_value, 0.01)
})

test_that("clock_loss is about the memory that the clock hid, and the interval reaches it", {
  withr::local_seed(13)
  for (phi in c(0.3, 0.5, 0.8)) {
    for (spread in c(0.6, 1.3, 3)) {
      intervals <- 14 + spread * simulate_ar(2e4, phi)
      truth <- stored_information(intervals, 1:2)
      recorded <- stored_information(timed(intervals, 1), 1:2)
      expect_true(all(recorded$upper > truth$bits))
      expect_true(all(recorded$bits + recorded$clock_loss < 1.4 * truth$bits + 0.01))
      expect_identical(truth$clock_loss, c(0, 0))
    }
  }
  expect_identical(stored_information(timed(14 + simulate_ar(5000, 0.5), 0.001))$clock_loss, 0)
})

test_that("the interval allows for what a clock adds to real alternation", {
  withr::local_seed(14)
  intervals <- 14 + simulate_ar(2e5, -0.4)
  truth <- stored_information(intervals)$bits
  recorded <- stored_information(timed(intervals, 1))
  expect_gt(recorded$bits, truth + 0.015)
  expect_within(recorded$bits - recorded$clock_bound, truth, 0.01)
})

test_that("groups do not differ just because the clock hides more of one's memory", {
  withr::local_seed(1)
  compare <- function(draw) {
    rows <- lapply(1:16, function(subject) {
      data.frame(subject, group = 1 + (subject > 8), x = draw(1 + (subject > 8)))
    })
    stored <- stored_information(do.call(rbind, rows), value = "x", by = c("group", "subject"))
    list(plain = t.test(bits ~ group, stored), ours = compare_information(stored, group, subject))
  }
  on_clock <- function(sd, phi) {
    intervals <- 0.14 + sd * as.vector(arima.sim(list(ar = phi), 5000))
    diff(round(cumsum(intervals), 2))
  }
  remembering <- compare(function(group) on_clock(c(0.009, 0.013)[group], 0.5))
  independent <- compare(function(group) diff(round(cumsum(7 + c(0.4, 1)[group] * rnorm(5000)))))
  for (found in list(remembering, independent)) {
    expect_lt(found$plain$p.value, 0.001)
    expect_equal(found$ours$statistic, -unname(found$plain$statistic))
    expect_identical(found$ours$p_value, NA_real_)
  }
  expect_lt(compare(function(group) on_clock(0.013, c(0.3, 0.5)[group]))$ours$p_value, 0.001)
})
