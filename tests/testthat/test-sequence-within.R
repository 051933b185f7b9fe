test_that("bits equals the plain-R estimator, with any sessions, gaps and lags", {
  reference <- reference_estimator()
  withr::local_seed(1)
  for (run in 1:25) {
    session <- rep(1:40, sample(c(20, 60, 150), 1) + sample(0:30, 40, TRUE))
    x <- simulate_ar(length(session), runif(1, -0.6, 0.8)) + rnorm(40, 0, runif(1))[session]
    codes <- factor(quantile_codes(x, sample(2:9, 1)))
    codes[runif(length(x)) < sample(c(0, 0.05), 1)] <- NA
    lags <- sample(6, sample(c(1, 5), 1))
    expected <- vapply(lags, function(lag) reference$stored_bits(codes, session, lag), 0)
    expect_within(stored_information(codes, lags, session = session)$bits, expected, 1e-4)
  }
})

test_that("where no pairing is excluded, the fit is loglin()'s homogeneous association", {
  withr::local_seed(2)
  for (run in 1:15) {
    sessions <- sample(2:30, 1)
    session <- sort(sample(sessions, 3000, TRUE))
    x <- rnorm(3000) + rnorm(sessions)[session]
    a <- factor(quantile_codes(x, sample(2:8, 1)))
    b <- factor(quantile_codes(runif(1) * x + rnorm(3000), sample(2:8, 1)))
    deviance <- function(...) {
      margins <- list(1:2, c(1, 3), ...)
      loglin(table(session, a, b), margins, eps = 1e-8, iter = 500, print = FALSE)$lrt
    }
    expected <- (deviance() - deviance(2:3)) / (2 * 3000 * log(2))
    expect_within(cross_information(a, b, session = session)$plugin, expected, 1e-5)
  }
})

test_that("differences between sessions are no information, unless the record is asked for", {
  withr::local_seed(1)
  s <- rep(1:20, each = 500)
  x <- rgamma(1e4, 2) / s
  result <- stored_information(x, session = s)
  expect_within(c(result$bits, result$lower, result$upper), 0, 0.005)
  expect_identical(c(result$strata, result$tables), c(20L, 1L))
  expect_within(history_information(x, session = s)$bits, 0, 0.01)
  expect_within(bin_sweep(x, c(4, 12), session = s)$bits, 0, 0.005)
  expect_within(transition_matrix(x, session = s)$residual, 0, 3.5)
  expect_gt(stored_information(x, session = s, within = "record")$bits, 0.15)
  expect_match(printed(stored_information(x)), "name them in `session`")
})

test_that("in sessions of 40 to 500 that differ, the bias is under 0.002 bit or 8%", {
  withr::local_seed(3)
  for (phi in c(0, 0.3, 0.5, -0.4)) {
    truth <- gaussian_truth(phi)
    for (size in c(40, 100, 500)) {
      result <- by_run(differing_sessions(phi, size, 4000 / size, 60))
      expect_within(mean(result$bits), truth, max(0.002, 0.08 * truth))
      # Eight classes keep about 93% of a Gaussian correlation.
      expect_within(mean(result$correlation), 0.93 * phi, 0.03)
    }
  }
})

test_that("the spread is small at every session length, and has no step", {
  withr::local_seed(4)
  for (size in c(12, 20, 64, 66, 500)) {
    expect_within(sd(by_run(differing_sessions(0, size, 4000 %/% size, 60))$bits), 0.0025, 0.0015)
  }
  spread <- function(size) sd(by_run(differing_sessions(0.2, size, 15, 100))$bits)
  expect_within(spread(64) / spread(66), 1, 0.3)
})

test_that("intervals cover 92% to 99% in sessions of 66 or more", {
  skip_on_cran()
  withr::local_seed(5)
  for (phi in c(0.3, 0.5)) {
    for (size in c(66, 500)) {
      result <- by_run(differing_sessions(phi, size, 4000 %/% size, 800))
      truth <- gaussian_truth(phi)
      expect_within(mean(result$lower <= truth & truth <= result$upper), 0.955, 0.035)
    }
  }
})

test_that("a slow subject keeps its estimate, and short sessions leave distant lags near 0", {
  withr::local_seed(1)
  subjects <- lapply(c(90, 90, 55), differing_sessions, phi = 0.3, sessions = 15)
  study <- do.call(rbind, Map(cbind, subjects, subject = 1:3))
  result <- stored_information(study, value = x, session = session, by = subject)
  expect_within(result$bits, 0.061, 0.045)
  expect_identical(result$bits[[3]], by_run(subjects[[3]])$bits)
  distant <- by_run(differing_sessions(0.8, 60, 200), lags = 25)
  expect_within(distant$bits, 0.005, 0.005)
})

test_that("the real pigeons keep their mean when each session is cut short", {
  pecks <- read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz"))
  pecks <- pecks[pecks$event == "resp", ]
  labels <- pecks[c("subject", "vi_s", "session")]
  pecks$irt <- interevent_times(pecks$time_cs / 100, labels)
  place <- sequence(tabulate(vctrs::vec_identify_runs(labels)))
  mean_bits <- function(events) {
    kept <- pecks[place <= events + 1, ]
    mean(stored_information(kept, value = irt, session = session, by = c(subject, vi_s))$bits)
  }
  expect_within(mean_bits(Inf), 0.057, 0.0005)
  expect_within(vapply(c(30, 60, 100, 300), mean_bits, 0), 0.057, 0.01)
})

test_that("sessions of under 6 values give NA, and say why", {
  withr::local_seed(6)
  expect_warning(
    short <- by_run(differing_sessions(0, 5, 400)), "under 6 values(.|\n)*record",
    class = "storedinfo_warning"
  )
  expect_identical(c(short$bits, short$lower, short$correlation), rep(NA_real_, 3))
  expect_within(by_run(differing_sessions(0, 6, 4000), lags = 1:2)$bits, 0, 0.01)
  expect_warning(by_run(differing_sessions(0, 27, 400), lags = 25), "under 6 values")
})

test_that("correlation tells persistence from alternation, wherever states have an order", {
  withr::local_seed(7)
  x <- simulate_ar(3000, -0.5)
  codes <- quantile_codes(x, 8)
  expect_equal(stored_information(x)$correlation, cor(codes[-1], codes[-3000]))
  expect_equal(stored_information(ordered(codes))$correlation, cor(codes[-1], codes[-3000]))
  expect_equal(stored_information(x > 0)$correlation, cor(x[-1] > 0, x[-3000] > 0))
  expect_identical(stored_information(factor(codes))$correlation, NA_real_)
})

test_that("windows take out drift inside a session", {
  withr::local_seed(3)
  session <- rep(1:10, each = 1000)
  x <- simulate_ar(1e4, 0.3) + rnorm(10, sd = 0.5)[session] + seq(0, 3, length.out = 1000)
  windows <- stored_information(x, session = session, within = 200)
  expect_within(windows$bits, 0.061, 0.025)
  expect_identical(windows$bits, stored_information(x, session = rep(1:50, each = 200))$bits)
  expect_gt(stored_information(x, session = session)$lower, 0.2)
})

test_that("estimates, histories and local values agree on what they measure", {
  withr::local_seed(5)
  session <- rep(1:12, sample(c(30, 200, 700), 12, TRUE))
  x <- replace(simulate_ar(length(session), 0.2) + session %% 3, 1:9 * 50, NA)
  for (within in list("session", "record", 150)) {
    for (given in list(NULL, seq_along(x) %% 3 == 0, sin(seq_along(x)))) {
      analyse <- function(f, ...) f(x, 1, 5, session = session, within = within, given = given, ...)
      result <- analyse(stored_information)
      expect_equal(analyse(history_information)$bits, result$bits)
      local <- analyse(local_information)
      expect_equal(c(mean(local, na.rm = TRUE), sum(!is.na(local))), c(result$bits, result$pairs))
      expect_equal(mean(analyse(local_information, corrected = FALSE), na.rm = TRUE), result$plugin)
    }
  }
})

test_that("no estimate or interval exceeds the logarithm of the number of states", {
  for (states in 2:7) {
    for (turns in c(3, 10, 30)) {
      result <- stored_information(factor(rep(seq_len(states), turns)), 1:2)
      expect_lte(max(result$bits, result$lower, result$upper), log2(states))
    }
  }
  cycle <- stored_information(rep(1:4, 1500), c(1, 20), session = rep(1:15, each = 400))
  expect_within(c(cycle$lower, cycle$upper), 2, 0.01)
})

test_that("rare symbols seldom give an interval above 0", {
  rare <- withr::with_seed(1, runif(2e6) < 0.03)
  result <- stored_information(rare, by = rep(1:1000, each = 2000))
  expect_lte(mean(result$lower > 0), 0.04)
  expect_lt(median(result$upper), 0.005)
})

test_that("within and given are checked", {
  expect_input_error(stored_information(geyser_waits(), within = "day"), '"session", "record" or')
  expect_input_error(stored_information(geyser_waits(), within = 5), "from 20")
  expect_input_error(stored_information(geyser_waits(), given = 1:3), "each of the 299")
})
