test_that("each interval stands in the row that ends it, within its session", {
  expect_identical(interevent_times(c(1, 1, 2)), c(NA, 0, 1))
  expect_identical(interevent_times(c(1L, 3L, 0L, 4L), c(1, 1, 2, 2)), c(NA, 2, NA, 4))
  session <- data.frame(rat = c("a", "a", "b", "b", "b"), day = c(1, 1, 1, 1, 2))
  expect_identical(interevent_times(1:5, session), c(NA, 1, NA, 1, NA))
  expect_identical(interevent_times(numeric()), numeric())
  expect_identical(interevent_times(c(NA, NA)), c(NA_real_, NA_real_))
})

test_that("times that fall or are infinite are errors that name the position", {
  expect_input_error(interevent_times(c(1, 3, 2)), "position 3")
  expect_input_error(interevent_times(c(1, NA, 0.5)), "position 3")
  expect_input_error(interevent_times(c(1, NA, 3, 2), c(1, NA, 1, 1)), "position 4")
  expect_input_error(interevent_times(c(1, Inf)), "infinite at position 2")
  expect_identical(interevent_times(c(0.1 + 0.2, 0.3)), c(NA, 0))
})

test_that("a missing time spoils both its intervals, and a blank row none", {
  expect_identical(interevent_times(c(1, 2, NA, 4, 6), rep(1, 5)), c(NA, 1, NA, NA, 2))
  for (blank in list(NA, "", " ")) {
    session <- c("a", "a", blank, "a", "a")
    expect_identical(interevent_times(c(1, 2, NA, 4, 7), session), c(NA, 1, NA, 2, 3))
    expect_identical(interevent_times(c(1, 2, NA, 4, 7), factor(session)), c(NA, 1, NA, 2, 3))
  }
  expect_identical(interevent_times(c(NA, NA), c(NA, NA)), c(NA_real_, NA_real_))
})

test_that("equal numbers of ticks give identical intervals", {
  set.seed(1)
  ticks <- c(rgeom(2e4, 0.002), sample(7e4, 2e3))
  for (per_second in c(10, 100, 500, 1e3, 1e6)) {
    clock <- cumsum(c(0, ticks))
    clocks <- list(
      clock / per_second, clock * (1 / per_second), cumsum(c(0, ticks / per_second)),
      .POSIXct(2e9 + clock / per_second),
      as.difftime(clock / per_second, units = "secs")
    )
    for (time in clocks) expect_identical(interevent_times(time)[-1], ticks / per_second)
  }
  date_times <- .POSIXct(1.6e9 + cumsum(c(7, ticks)) / 1000)
  expect_identical(interevent_times(date_times - date_times[[1]])[-1], ticks / 1000)
  expect_identical(interevent_times(c(0.88, 1.13))[[2]], 0.25)
})

test_that("continuous times keep the precision that they have", {
  set.seed(2)
  for (scale in 10^c(-300, -20, -3, 0, 9, 15, 300)) {
    time <- cumsum(rexp(500)) * scale
    expect_lte(max(abs(interevent_times(time)[-1] - diff(time)) / time[-1]), 5e-16)
  }
  expect_identical(interevent_times(cumsum(0:99) / 1024)[-1], 1:99 / 1024)
  expect_identical(interevent_times(4e15 + c(0, 11, 20)), c(NA, 11, 9))
})

test_that("date-times and durations give seconds", {
  time <- as.POSIXct("2021-03-28 00:59:00", tz = "Europe/London") + c(0, 90, 7290)
  expect_identical(interevent_times(time), c(NA, 90, 7200))
  expect_identical(interevent_times(as.POSIXlt(time)), c(NA, 90, 7200))
  expect_identical(interevent_times(as.difftime(c(1, 2.5), units = "mins")), c(NA, 90))
  skip_if_not_installed("hms")
  expect_identical(interevent_times(hms::hms(c(86399.001, 86399.004))), c(NA, 0.003))
})

test_that("integer64 times are subtracted exactly", {
  skip_if_not_installed("bit64")
  time <- bit64::as.integer64("1700000000000000001") + c(0L, 1L, NA, 4L, 7L)
  expect_identical(interevent_times(time), c(NA, 1, NA, NA, 3))
  expect_identical(interevent_times(time, c(1, 1, NA, 1, 1)), c(NA, 1, NA, 3, 3))
  expect_identical(interevent_times(bit64::as.integer64(c(-3, -1, 0)), rep(NA, 3)), c(NA, 2, 1))
  expect_input_error(interevent_times(time[2:1]), "position 2")
})

test_that("an interval that holds another event is a gap", {
  food <- c(FALSE, FALSE, TRUE, FALSE, FALSE)
  expect_identical(plain_intervals(c(1, 2, 2, 9, 11), interruption = food), c(NA, 1, NA, NA, 2))
  expect_input_error(interevent_times(1:2, interruption = c(0, 1)), "TRUE or FALSE")
  expect_input_error(interevent_times(1:2, interruption = c(TRUE, NA)), "position 2")
  expect_identical(
    plain_intervals(c(1, NA, 2), c(1, NA, 1), interruption = c(FALSE, NA, FALSE)), c(NA, NA, 1)
  )
})

test_that("a bounce is NA, and the next interval runs from the accepted response", {
  time <- c(0.88, 1.13, 1.14, 1.37, 2.13)
  expect_identical(plain_intervals(time, debounce = 0.25), c(NA, 0.25, NA, NA, 1))
  food <- c(FALSE, TRUE, FALSE, FALSE, FALSE)
  expect_identical(
    plain_intervals(c(5, 5, 5.01, 9, 10), interruption = food, debounce = 0.1),
    c(NA, NA, NA, NA, 1)
  )
  expect_input_error(interevent_times(1:3, debounce = -1), "debounce")
})

test_that("random records agree with differences taken session by session", {
  set.seed(3)
  for (run in 1:50) {
    session <- sort(sample(4, 40, replace = TRUE))
    time <- replace(as.double(ave(rpois(40, 3), session, FUN = cumsum)), sample(40, 2), NA)
    other <- runif(40) < 0.1
    expected <- ave(replace(time, other, NA), session, FUN = function(t) c(NA, diff(t)))
    expect_identical(plain_intervals(time, session, interruption = other), expected)
  }
})

test_that("text and unknown options are refused", {
  expect_input_error(interevent_times(c("1,25", "2,5")), "decimal commas")
  expect_input_error(interevent_times(factor(1:3)), "a factor")
  expect_input_error(interevent_times(1:3, sessions = 1:3), "sessions")
  expect_input_error(interevent_times(), "missing")
})

test_that("streams that share a log are measured apart", {
  box <- c("B", "A", "B", "A", "B", "A")
  expect_identical(interevent_times(c(1, 2, 4, 7, 8, 9), by = box), c(NA, NA, 3, 5, 4, 2))
  day <- c(1, 1, 1, 2, 2, 2)
  expect_identical(interevent_times(c(1, 2, 4, 0, 1, 9), day, by = box), c(NA, NA, 3, NA, NA, 9))
  expect_input_error(interevent_times(c(1, 2, 4, 7, 3, 9), by = box), "position 5")
  lever <- c("left", NA, "left")
  expect_input_error(interevent_times(1:3, by = lever, interruption = is.na(lever)), "no stream")

  set.seed(4)
  box <- sample(2, 2000, replace = TRUE)
  expect_input_error(interevent_times(cumsum(rexp(2000)), session = box), "`by`")
})

test_that("a vector past the limit is refused at once", {
  expect_input_error(interevent_times(1:5e9), "at most 2,147,483,647")
})

test_that("bounces and interruptions leave the lags as they would be without their rows", {
  set.seed(1)
  log <- data.frame(time = cumsum(0.1 + rexp(5000)), event = "peck")
  log$event[sample(5000, 100)] <- "food"
  bounces <- log[log$event == "peck" & runif(5000) < 0.3, ]
  bounced <- rbind(log, transform(bounces, time = time + 0.01))
  bounced <- bounced[order(bounced$time), ]
  bounced$irt <- with(bounced, {
    interevent_times(time, interruption = event == "food", debounce = 0.05)
  })
  profile <- function(...) as.list(stored_information(..., lags = 1:3)[c("bits", "pairs")])
  clean <- profile(response_table(log, time, event, "peck", interruption = "food")$interval)
  expect_equal(profile(bounced$irt), clean)
  saved <- unserialize(serialize(subset(bounced, event == "peck"), NULL))
  expect_equal(profile(saved, value = irt), clean)
})
