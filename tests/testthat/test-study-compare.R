test_that("within subjects, it is the paired test of the matched means under any order of rows", {
  daily <- daily_information(subjects = 11)
  means <- tapply(daily$bits, as.data.frame(daily)[c("subject", "schedule")], mean)
  comparison <- compare_information(daily, schedule, subject, level = 0.9)
  expect_t_test(comparison, t.test(means[, "VR"], means[, "VI"], paired = TRUE, conf.level = 0.9))
  expect_equal(comparison$difference, mean(means[, "VR"] - means[, "VI"]))
  expect_identical(
    as.list(comparison[c("first", "second", "subjects", "paired")]),
    list(first = "VI", second = "VR", subjects = 11L, paired = TRUE)
  )
  for (seed in 1:5) {
    shuffled <- daily[withr::with_seed(seed, sample(nrow(daily))), ]
    expect_identical(compare_information(shuffled, schedule, subject, level = 0.9), comparison)
  }
})

test_that("between subjects, it is Welch's test", {
  daily <- daily_information()
  means <- tapply(daily$bits, as.data.frame(daily)[c("subject", "schedule")], mean)
  comparison <- compare_information(daily, schedule, c(schedule, subject))
  expect_t_test(comparison, t.test(means[, "VR"], means[, "VI"]))
  expect_identical(comparison$subjects, 12L)
  expect_match(printed(comparison), "Welch's t")
})

test_that("each lag and pair of conditions has a row, adjusted by Holm's method", {
  daily <- daily_information(days = 3, lags = 1:2)
  comparison <- compare_information(daily, day, subject, by = schedule)
  expect_identical(nrow(comparison), 12L)
  expect_identical(comparison$first, rep(c(1L, 1L, 2L), 4))
  expect_equal(comparison$p_adjusted, p.adjust(comparison$p_value, "holm"))
  one <- subset(daily, schedule == "VR" & lag == 2)
  expect_t_test(comparison[12, ], with(one, t.test(bits[day == 3], bits[day == 2], paired = TRUE)))
  plain <- compare_information(as.data.frame(daily), day, subject, by = schedule)
  expect_identical(plain$p_value, comparison$p_value)
})

test_that("subjects that do not fit the design are named and left out", {
  daily <- daily_information()
  daily$bits[daily$subject == "R5" & daily$schedule == "VI"] <- NA
  daily <- subset(daily, subject != "R2" | schedule == "VI")
  expect_warning(comparison <- compare_information(daily, schedule, subject), '"R2", "R5"')
  complete <- compare_information(subset(daily, !subject %in% c("R2", "R5")), schedule, subject)
  expect_identical(comparison$p_value, complete$p_value)
  expect_match(printed(comparison), 'Left out of some tests: "R2", "R5"')

  apart <- daily_information()
  apart$subject <- ifelse(apart$subject == "R1", "R1", paste(apart$schedule, apart$subject))
  expect_warning(comparison <- compare_information(apart, schedule, subject), '"R1"')
  expect_false(comparison$paired)
  expect_identical(comparison$subjects, 10L)
})

test_that("a lag with no values has no test, and leaves the others' adjustment alone", {
  daily <- transform(daily_information(lags = 1:2), bits = ifelse(lag == 2, NA, bits))
  expect_warning(comparison <- compare_information(daily, schedule, subject), "Left out")
  expect_identical(comparison$p_adjusted, c(comparison$p_value[[1]], NA))
  expect_match(printed(comparison), "[lag 2] There are no values to compare.", fixed = TRUE)
})

test_that("labels are matched as `by` matches them", {
  daily <- daily_information()
  typed <- transform(daily, subject = paste0(subject, ifelse(schedule == "VR", " ", "")))
  expect_identical(
    compare_information(typed, schedule, subject), compare_information(daily, schedule, subject)
  )
  daily$schedule <- factor(daily$schedule, c("VR", "VI"))
  expect_lt(compare_information(daily, schedule, subject)$difference, 0)
})

test_that("values made with different settings are refused", {
  study <- split(made_up_study(), ~schedule)
  analyse <- function(schedule, ...) {
    stored_information(study[[schedule]], ..., value = irt, by = c(subject, schedule))
  }
  refused <- function(other, cause) {
    both <- rbind(analyse("VI", bins = 4), other)
    expect_input_error(compare_information(both, schedule, subject), cause)
  }
  refused(analyse("VR", bins = 5), "bins_asked is 4, 5")
  refused(analyse("VR", bins = bins_log(4)), "binning")
  refused(analyse("VR", bins = 4, within = "record"), 'within is "session", "record"')
  refused(analyse("VR", bins = 4, given = day), "given")
})

test_that("input that cannot be compared gets its cause", {
  daily <- daily_information()
  compare <- function(result, ...) compare_information(result, schedule, subject, ...)
  expect_input_error(compare(subset(daily, schedule == "VI")), "two conditions")
  expect_input_error(compare(subset(daily, subject == "R1")), "two subjects")
  expect_input_error(compare(daily[0, ]), "no rows")
  expect_input_error(compare(daily, value = binning), "must hold numbers")
  expect_input_error(compare(transform(daily, subject = replace(subject, 3, "n/a"))), "row 3")
  expect_input_error(compare_information(daily, schedule), "`subject` is missing")
  expect_input_error(compare_information(daily, schedule, schedule), "besides")
  expect_input_error(compare(daily$bits), "data frame")
  expect_match(printed(compare(transform(daily, bits = 1))), "values do not vary")
})

test_that("results saved by 0.1.0 can be compared", {
  saved <- readRDS(test_path("fixtures", "results-0.1.0.rds"))
  for (result in saved[c("lags", "history", "iterated", "knn", "sweep")]) {
    expect_identical(nrow(compare_information(result, schedule, subject)), nrow(result) %/% 6L)
  }
  expect_input_error(compare_information(saved$test, schedule, subject), "no effect size")
  for (result in saved[c("recall", "series")]) {
    expect_identical(compare_information(result, rate, subject)$subjects, 3L)
  }
})

test_that("a comparison prints as a sentence, plots its subjects and can be written out", {
  comparison <- compare_information(daily_information(), schedule, subject)
  expect_snapshot(comparison)
  drawn <- ggplot2::layer_data(plot(comparison), 6)
  expected <- c(comparison$first_mean, comparison$second_mean, comparison$difference)
  expect_equal(drawn$y, expected, tolerance = 1e-6)
  bars <- ggplot2::layer_data(plot(comparison), 4)
  expect_identical(c(bars$ymin[[3]], bars$ymax[[3]]), c(comparison$lower, comparison$upper))
  expect_plot_snapshot("two schedules", plot(comparison))
  by_lag <- compare_information(daily_information(lags = 1:5), schedule, subject)
  expect_plot_snapshot("two schedules by lag", plot(by_lag))
  expect_identical(panels(plot(by_lag[1:2, ])), paste0(
    c("Means", "Differences"), ", lag ", c(1, 1, 2, 2)
  ))
  file <- withr::local_tempfile()
  write.csv(by_lag, file, row.names = FALSE)
  expect_equal(read.csv(file)$difference, by_lag$difference)
})

test_that("symbols are comparable although a condition uses fewer of them", {
  study <- transform(made_up_study(), size = cut(irt, c(0, 1, 3, Inf)))
  study$size[study$schedule == "VI" & study$irt > 3] <- NA
  stored <- stored_information(study, value = size, by = c(subject, schedule))
  expect_gt(compare_information(stored, schedule, subject)$lower, 0)
})

test_that("a fallback to fewer bins is comparable with as many that were asked for", {
  study <- split(made_up_study(days = 1, responses = 60), ~schedule)
  fewer <- stored_information(study$VI, value = irt, by = c(subject, schedule))
  expect_match(printed(fewer), "too few for the default bins")
  asked <- stored_information(study$VR, 1, fewer$bins[[1]], value = irt, by = c(subject, schedule))
  expect_identical(compare_information(rbind(fewer, asked), schedule, subject)$subjects, 6L)
})

test_that("the real pigeons go from their CSV to a comparison of schedules and its figure", {
  stored <- read.csv(shared_data("operant", "pigeons_vi_li2017.csv.gz")) |>
    response_table(time_cs, event, "resp", session = session, by = c(subject, vi_s)) |>
    stored_information(value = interval, session = session, by = c(subject, vi_s))
  comparison <- compare_information(stored, vi_s, subject)
  figure <- plot(comparison)

  expect_identical(paste(comparison$first, comparison$second), c("30 60", "30 240", "60 240"))
  expect_identical(comparison$subjects, rep(10L, 3))
  means <- tapply(stored$bits, as.data.frame(stored)[c("subject", "vi_s")], mean)
  expect_t_test(comparison[2, ], t.test(means[, "240"], means[, "30"], paired = TRUE))
  expect_equal(figure$data$.y[1:3], unname(colMeans(means)), tolerance = 1e-6)
})

test_that("the real recall goes from its CSV to a comparison of early and late lists", {
  lists <- read.csv(shared_data("memory", "peers1_recall.csv")) |>
    score_recall(pool = 1638, trial = c(subject, list)) |>
    transform(half = ifelse(list <= 8, "early", "late")) |>
    series_information(by = c(subject, half))
  comparison <- compare_information(lists, half, subject)
  figure <- plot(comparison)

  means <- tapply(lists$bits, as.data.frame(lists)[c("subject", "half")], mean)
  expect_t_test(comparison, t.test(means[, "late"], means[, "early"], paired = TRUE))
  expect_identical(comparison$subjects, 60L)
  expect_lt(comparison$upper, 0)
  expect_equal(figure$data$.y[1:2], unname(colMeans(means)), tolerance = 1e-6)
})

test_that("a table that is still grouped by subject is compared as usual", {
  daily <- daily_information()
  expected <- compare_information(daily, schedule, subject)$p_value
  for (groups in list("subject", c("subject", "schedule"))) {
    grouped <- dplyr::grouped_df(daily, groups)
    expect_identical(compare_information(grouped, schedule, subject)$p_value, expected)
  }
})

test_that("sizes of pool are never averaged, and swapped keys never pass in silence", {
  scores <- expand.grid(subject = 1:4, rate = c("fast", "slow"), pool = 80, shown = 40)
  scores <- transform(scores, reported = 40, correct = c(30, 28, 33, 31, 35, 30, 34, 36))
  pools <- series_information(scores, by = c(subject, rate), pool = c(100, 1000))
  compared <- compare_information(dplyr::as_tibble(pools), rate, subject)
  expect_identical(compared$pool, c(100, 1000))
  expect_identical(compared$p_value, compare_information(pools, rate, subject)$p_value)

  scored <- function(correct) cbind(scores[1:2], set_information(correct, 40, 40, 80))
  expect_no_warning(compare_information(scored(scores$correct), rate, subject))
  swapped <- scored(replace(scores$correct, 2, 4))
  expect_warning(compare_information(swapped, rate, subject), "below chance.*subject 2, rate fast")
})

test_that("without a condition, the subjects' mean is tested against 0", {
  daily <- daily_information()
  means <- tapply(daily$bits, as.data.frame(daily)[c("subject", "schedule")], mean)
  tested <- compare_information(daily, subject = subject, by = schedule)
  expect_equal(tested$difference, unname(colMeans(means)))
  expect_t_test(tested[1, ], t.test(means[, "VI"]))
  expect_t_test(tested[2, ], t.test(means[, "VR"]))
  expect_identical(tested$p_value < 0.05, c(FALSE, TRUE))
  expect_match(printed(tested), "compared with 0.*t[(]5[)].*its mean over day")
  expect_identical(panels(plot(tested[2, ]))[[1]], "Means")
  expect_input_error(compare_information(daily[1, ], subject = subject), "two subjects")
})

test_that("a value that is positive by chance is never tested against 0", {
  expect_input_error(
    compare_information(daily_information(), subject = subject, value = plugin), "by chance"
  )
  iterated <- iterated_information(made_up_study(), value = irt, by = subject)
  expect_input_error(compare_information(iterated, subject = subject), "by chance")
})

test_that("comparisons saved by 0.2.0 print and plot, and its results can be compared", {
  withr::local_pdf(NULL)
  saved <- readRDS(test_path("fixtures", "results-0.2.0.rds"))
  again <- compare_information(saved$lags, schedule, subject)
  shared <- setdiff(names(saved$comparison), "artefact_bound")
  expect_equal(as.data.frame(again)[shared], as.data.frame(saved$comparison)[shared])
  expect_identical(printed(saved$comparison), printed(again))
  expect_match(printed(saved$bounded_comparison), "p = 1, 3 subjects.*up to 0.12 bit")
  expect_silent(print(plot(saved$bounded_comparison)))
  expect_warning(compare_information(saved$daily, schedule, subject), "short sessions")
})
