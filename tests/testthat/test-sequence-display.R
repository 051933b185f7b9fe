test_that("printing says which differences count, and what was given", {
  study <- subset(made_up_study(subjects = 1, responses = 600), schedule == "VR")
  says <- function(...) printed(stored_information(study, value = irt, session = day, ...))
  expect_match(says(), "Within 2 sessions", fixed = TRUE)
  expect_match(says(within = 200), "Within 6 windows of about 200 events", fixed = TRUE)
  expect_match(says(within = "record"), "Over the whole record")
  study$late <- study$response > 300
  expect_match(says(given = late), "Given as known: late.")
})

test_that("sparse tables and coarse clocks are flagged, and nothing else is", {
  expect_no_match(printed(stored_information(geyser_waits())), "!")
  expect_match(printed(stored_information(geyser_waits(), bins = 13)), "under 2 pairs a cell")
  expect_match(printed(iterated_information(geyser_waits())), "10 pairs a cell .Eq. 16")
  expect_match(printed(transition_matrix(geyser_waits())), "single probabilities are rough")
  times <- withr::with_seed(1, round(cumsum(rnorm(2e4, 0.35, 0.04)), 1))
  expect_match(printed(stored_information(diff(times))), "ticks alone could produce up to 0.0")
})

test_that("a history's verdict claims only what its gains show", {
  x <- withr::with_seed(1, as.vector(arima.sim(list(ar = 0.5), 4000)))
  history <- history_information(x, 1:3)
  expect_match(printed(history), "The data support depth 1.", fixed = TRUE)
  expect_match(printed(history[1, ]), "at least depth 1 .the deepest asked for")
  expect_match(printed(history[3, ]), "A history of 3 tells something")
  few <- withr::with_seed(1, history_information(simulate_ar(150, 0.8), 1:2))
  expect_match(printed(few), "reaches depth 1, and the data are too few to tell if it goes further")
  noise <- withr::with_seed(1, runif(4000))
  expect_match(printed(history_information(noise)), "The data support depth 0.", fixed = TRUE)
  expect_match(printed(history_information(noise[1:16], 1:2)), "too few to tell the depth")
})

test_that("advice on sparse tables can be followed", {
  withr::local_seed(1)
  deep <- printed(transfer_entropy(runif(120) < 0.5, runif(120) < 0.5, history = 5))
  expect_match(deep, "Use a shorter history or more data.", fixed = TRUE)
  x <- rnorm(120)
  expect_no_match(printed(transfer_entropy(x, rev(x), history = 5, bins = 2)), "ewer bins")
  expect_warning(history_information(x, 8), "Even 2 bins are too many")
  expect_warning(history_information(rnorm(200), 3), "`bins = 3` would serve every group")
})

test_that("each cell has the adjusted residual of chisq.test(), and its bin's mean", {
  x <- withr::with_seed(1, exp(as.vector(arima.sim(list(ar = 0.5), 2000))))
  x[c(5, 700)] <- NA
  edges <- c(0, 0.5, 1, 3, 20)
  map <- transition_matrix(x, 2, bins_at(edges))
  bin <- cut(x, edges, right = FALSE)
  expect_equal(map$residual, c(t(chisq.test(table(head(bin, -2), tail(bin, -2)))$stdres)))
  expect_equal(map$to_mean, rep(as.vector(tapply(x, bin, mean)), 4))
  expect_identical(transition_matrix(c("a", "b", "a", "b", "c"))$residual[7:9], rep(NA_real_, 3))
})

test_that("a heavy tail squeezes no bin, and the axes are in the data's units", {
  x <- withr::with_seed(1, exp(2 * as.vector(arima.sim(list(ar = 0.5), 3000))))
  map <- transition_matrix(x)
  tiles <- ggplot2::layer_data(plot(map))
  expect_setequal(tiles$xmax - tiles$xmin, 1)
  labels <- ggplot2::layer_scales(plot(map))$x$get_labels()
  expect_equal(sort(as.numeric(labels)), signif(unique(c(map$to_lower, map$to_upper)), 3))
  bars <- ggplot2::layer_data(plot(map, type = "distribution"))
  expect_equal(sum((bars$xmax - bars$xmin) * bars$ymax), 1)
  expect_plot_snapshot("residuals", plot(map, type = "residuals"))
  expect_plot_snapshot("long tail", plot(map, type = "distribution"))
  counts <- plot(transition_matrix(rep(c(10, 20, 40, 20), 50)))
  expect_setequal(ggplot2::layer_scales(counts)$x$get_labels(), c("10", "20", "40"))
})

test_that("many maps are averaged, whole or by panel", {
  withr::local_pdf(NULL)
  study <- made_up_study(subjects = 7)
  maps <- function(bins) transition_matrix(study, 1, bins, value = irt, by = c(subject, schedule))
  fixed <- maps(bins_at(c(0, 1, 1000)))
  pooled <- with(subset(fixed, schedule == "VI"), tapply(count, list(from, to), sum))
  expect_equal(plot(fixed)$data$probability[1:4], c(pooled / rowSums(pooled)))
  own <- maps(4)
  by_schedule <- plot(own, panel = schedule)
  expect_identical(panels(by_schedule), c("schedule VI", "schedule VR"))
  corner <- subset(own, schedule == "VR" & from == 1 & to == 1)
  expect_within(by_schedule$data$probability[[17]], mean(corner$probability), 0.005)
  for (type in c("residuals", "distribution", "conditional")) {
    expect_silent(print(plot(own, type = type, panel = schedule)))
  }
  expect_identical(panels(plot(fixed, along = schedule, from = 1)), c("to 1", "to 2"))
})

test_that("a series with no sessions is not said to be analysed within them", {
  says <- printed(stored_information(MASS::geyser$waiting))
  expect_match(says, "Analysed as one session.", fixed = TRUE)
  expect_no_match(says, "Within sessions")
})

test_that("a long tail does not round away the short bins' edges", {
  map <- transition_matrix(rep(c(0.1, 0.9, 0.9, 200), 20), bins = bins_at(c(0, 0.78, 1.03, 365.34)))
  expect_match(printed(map), "0.78 +1.03")
})
