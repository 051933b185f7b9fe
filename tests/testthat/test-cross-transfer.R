test_that("plugin equals that of RTransferEntropy and of infotheo", {
  skip_if_not_installed("RTransferEntropy")
  skip_if_not_installed("infotheo")
  withr::local_seed(1)
  codes <- lapply(coupled_pair(3000), function(x) findInterval(x, c(-1, 0, 1)))
  edges <- bins_at(-0.5 + 0:4)
  peer <- RTransferEntropy::calc_te(codes$x, codes$y, type = "limits", limits = c(0.5, 1.5, 2.5))
  expect_within(transfer_entropy(factor(codes$x), factor(codes$y))$plugin, peer, 1e-9)
  expect_within(transfer_entropy(codes$x, codes$y, bins = edges)$plugin, peer, 1e-9)
  now <- 4:3000
  nats <- infotheo::condinformation(
    4 * codes$x[now - 2] + codes$x[now - 3], codes$y[now], 4 * codes$y[now - 1] + codes$y[now - 2]
  )
  deep <- transfer_entropy(codes$x, codes$y, 2, edges, history = 2, source_history = 2)
  expect_within(deep$plugin, nats / log(2), 1e-9)
})

test_that("gaps, sessions, histories and conditions give what plain R gives", {
  withr::local_seed(2)
  for (run in 1:12) {
    n <- sample(300:900, 1)
    draw <- function() replace(sample(sample(2:4, 1), n, TRUE), runif(n) < 0.03, NA)
    x <- draw()
    y <- ifelse(runif(n) < 0.4, earlier(x, 1), draw())
    z <- draw()
    session <- sort(sample(3, n, TRUE))
    back <- function(by, codes) {
      replace(earlier(codes, by), !(earlier(session, by) == session) %in% TRUE, NA)
    }
    steps <- sample(2, 3, TRUE)
    result <- transfer_entropy(
      factor(x), factor(y), steps[1],
      history = steps[2], source_history = steps[3], given = factor(z), session = session,
      within = "record"
    )
    source <- joint(lapply(steps[1] + seq_len(steps[3]) - 1, back, x))
    known <- joint(c(lapply(seq_len(steps[2]), back, y), list(z)))
    expect_within(result$plugin, reference_conditional(source, y, known, reference_plugin), 1e-9)
    expect_within(result$bits, reference_conditional(source, y, known), 1e-8)
  }
})

test_that("the ring of tent maps gives Schreiber's value", {
  skip_on_cran()
  withr::local_seed(3)
  coupling <- 0.05
  state <- runif(100)
  record <- matrix(FALSE, 21000, 100)
  for (t in seq_len(nrow(record))) {
    mixed <- coupling * state[c(100, 1:99)] + (1 - coupling) * state
    state <- 2 * pmin(mixed, 1 - mixed)
    record[t, ] <- state > 0.5
  }
  record <- record[-(1:1000), ]
  site <- rep(1:100, each = nrow(record))
  forward <- transfer_entropy(c(record[, c(100, 1:99)]), c(record), session = site)
  expect_within(sqrt(forward$bits * log(2)) / coupling, 0.77, 0.03)
  expect_lt(
    transfer_entropy(c(record), c(record[, c(100, 1:99)]), session = site)$bits, forward$bits / 10
  )
})

test_that("measurements give what the plain-R estimator gives, with the same history", {
  reference <- reference_estimator()
  withr::local_seed(4)
  for (sizes in list(1500, sample(20:60, 40, TRUE), rep(100, 12), c(9000, 3000))) {
    session <- rep(seq_along(sizes), sizes)
    x <- simulate_ar(length(session), 0.5) + rnorm(length(sizes))[session]
    z <- rnorm(length(x))
    y <- exp(restarted(previous(x) / 2 + z + rnorm(length(x)), length(x), c(0.5, -0.3)) / 3)
    chosen <- transfer_entropy(x, y, session = session)
    expect_within(chosen$bits, reference$flow(x, y, session), 1e-4)
    expect_identical(chosen$history, reference$history_length(reference$normal_scores(y), session))
    expect_identical(chosen$aligned, length(sizes) == 12)
    given <- transfer_entropy(x, y, 2, history = 1, given = z, session = session)
    expect_within(given$bits, reference$flow(x, y, session, 2, 1, cbind(z)), 1e-4)
  }
})

test_that("nothing flows backwards into a smooth series or an oscillator", {
  withr::local_seed(1)
  pair <- coupled_pair(2e5, 0.5 * sqrt(1 - 0.81), memory = 0.9)
  expect_within(transfer_entropy(pair$y, pair$x)$bits, 0, 0.001)
  x <- restarted(rnorm(5000), 5000, c(1.34, -0.9))
  backwards <- transfer_entropy(previous(x) + rnorm(5000), x, surrogates = 199)
  expect_within(backwards$bits, 0, 0.005)
  expect_gt(backwards$p_value, 0.05)
  expect_match(printed(backwards), "2 of the target (chosen from the data)", fixed = TRUE)
})

test_that("the length of the sessions does not change the flow", {
  withr::local_seed(1)
  bits <- vapply(c(60, 200, 500, 2000), function(size) {
    mean(flow_runs(function() copied_in_sessions(size, 12000 / size), 10)$bits)
  }, 0)
  expect_within(max(bits) / min(bits), 1.02, 0.02)
  alternating <- vapply(c(256, 257), function(size) {
    data <- copied_in_sessions(size, 20)
    data$y <- (-1)^data$session * data$y
    result <- transfer_entropy(data, from = x, to = y, session = session)
    expect_match(printed(result), "Within 20 sessions")
    result$bits
  }, 0)
  expect_within(alternating[[1]], alternating[[2]], 0.02)
})

test_that("aligned trials are found, stated, and can be denied", {
  withr::local_seed(2)
  data <- no_flows[["a shared evoked response"]]()
  flow <- function(...) transfer_entropy(data, from = x, to = y, session = session, ...)
  expect_within(flow()$bits, 0, 0.01)
  expect_match(printed(flow()), "were taken as aligned trials")
  expect_match(printed(flow(aligned = FALSE)), "were not taken as aligned trials")
  expect_gt(flow(aligned = FALSE, history = 1)$lower, 0)
  data$x <- rep(rnorm(100), 20)
  data$y <- previous(data$x) + rnorm(2000)
  expect_warning(same <- flow(surrogates = 9), "same in every trial(.|\n)*`aligned = FALSE`")
  expect_identical(c(same$bits, same$p_value), c(NA_real_, NA_real_))
  expect_within(flow(aligned = FALSE)$bits, 0.35, 0.08)
  expect_input_error(transfer_entropy(data$x, data$y, aligned = TRUE), "several trials")
})

test_that("numbers with few values are measurements, with no step at any count", {
  withr::local_seed(1)
  expect_within(transfer_entropy(rpois(1000, 3), rpois(1000, 3))$bits, 0, 0.03)
  x <- sample(12, 3000, TRUE)
  y <- ifelse(runif(3000) < 0.8, pmax(previous(x), 1), sample(12, 3000, TRUE))
  changed <- transfer_entropy(replace(x, 9, 13), replace(y, 9, 13))
  expect_within(changed$bits, transfer_entropy(x, y)$bits, 0.02)
  food <- runif(3000) < 0.05
  pause <- 3 * previous(food) + rnorm(3000)
  coded <- transfer_entropy(as.numeric(food), pause)
  expect_identical(coded$bits, transfer_entropy(food, pause)$bits)
  expect_gt(coded$correlation, 0.2)
})

test_that("differences between sessions are no flow", {
  withr::local_seed(5)
  session <- rep(1:10, 995:1004)
  level <- rnorm(10, sd = 2)[session]
  data <- data.frame(x = level + rnorm(9995), y = level + rnorm(9995))
  for (series in list(data, as.data.frame(data > 0))) {
    expect_gt(min(transfer_entropy(series, history = 1)$lower), 0.02)
    within <- transfer_entropy(series$x, series$y, session = session)
    expect_within(c(within$bits, within$lower, within$upper), 0, 0.006)
  }
})

test_that("a constant series gives 0, and what cannot be counted NA", {
  withr::local_seed(6)
  x <- rnorm(1000)
  constant <- transfer_entropy(data.frame(x, flat = 1), surrogates = 19)
  expect_identical(c(constant$bits, constant$upper), rep(0, 4))
  expect_identical(c(constant$p_value, constant$p_adjusted), rep(1, 4))
  expect_within(transfer_entropy(x, rev(x), history = 20)$bits, 0, 0.04)
  expect_warning(far <- transfer_entropy(x, rev(x), c(1, 2^31 - 1), source_history = 2), "lag")
  expect_identical(far$pairs, c(998L, 0L))
  expect_warning(
    huge <- transfer_entropy(
      x, rev(x), 1, bins_linear(200),
      history = 30, source_history = 30, surrogates = 9
    ),
    "Too many states"
  )
  expect_identical(c(huge$bits, huge$p_value), c(NA_real_, NA_real_))
  expect_input_error(transfer_entropy(x, x, history = 0), "history")
  expect_input_error(transfer_entropy(x, x, source_history = 65), "source_history")
  expect_input_error(transfer_entropy(x, x, lags = 0), "lags")
})

test_that("the default is halved only if no pair has 128 events", {
  withr::local_seed(7)
  short <- transfer_entropy(rnorm(127), rnorm(127))
  expect_identical(short$bins, 2L)
  expect_match(printed(short), "fewer were used")
  data <- cbind(coupled_pair(3000), rare = replace(rnorm(3000), -(1:100), NA), group = 1)
  more <- rbind(data, transform(data[1:160, ], group = rep(2:3, each = 80)))
  all <- suppressWarnings(transfer_entropy(more, by = group))
  expect_identical(all$bits[[1]], transfer_entropy(data$x, data$y)$bits)
})

test_that("a factor gives what its labels give as text", {
  withr::local_seed(9)
  y <- sample(c("a", "b"), 500, TRUE)
  for (labels in list(
    c("1", "2"), c("a", "B_2"), c("a", "a "), c("a", "n/a", "b"), c("a", "", "b")
  )) {
    x <- sample(labels, 500, TRUE)
    # The levels' order sets the correlation's sign.
    unsigned <- function(...) transform(transfer_entropy(...), correlation = abs(correlation))
    expect_equal(unsigned(factor(x, labels), y), unsigned(x, y))
    expect_equal(unsigned(y, factor(x, c(labels, "9"))), unsigned(y, x))
  }
})
