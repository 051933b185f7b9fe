expect_paragraphs <- function(result, version = format(packageVersion("storedinfo"))) {
  text <- methods_text(result)
  sentences <- lengths(strsplit(text, "(?<=[.]) (?=[A-Z])", perl = TRUE))
  expect_true(all(sentences >= 3 & sentences <= 5), label = text[[1]])
  expect_match(text, paste0("storedinfo (version ", version), fixed = TRUE)
  expect_no_match(text, "\\bNA\\b|NULL|Inf\\b|  |\n| [,.;]")
  cited <- gregexpr("(?<=, )(19|20)[0-9]{2}(?=[);])", text, perl = TRUE)
  years <- unique(unlist(regmatches(text, cited)))
  expect_setequal(sub("^[^(]*[(]([0-9]{4}).*", "\\1", attr(text, "references")), years)
  invisible(text)
}

two_series <- function() {
  withr::local_seed(1)
  pair <- data.frame(x = rnorm(2000), day = rep(1:10, each = 200), level = runif(2000))
  pair$y <- c(0, utils::head(pair$x, -1)) + rnorm(2000)
  transform(pair, high = pair$y > 0, side = sample(c("left", "right"), 2000, TRUE))
}

test_that("every estimate and comparison gets three to five sentences, and their references", {
  withr::local_seed(1)
  pair <- two_series()
  one <- function(analyse, ...) analyse(pair, ..., value = x, session = day)
  two <- function(analyse, ...) analyse(pair, from = x, to = y, session = day, surrogates = 19, ...)
  log <- data.frame(time = cumsum(rexp(600)), event = sample(c("a", "b", "c"), 600, TRUE))
  lists <- data.frame(studied = c("cat, dog, pen", "sun, hat, cup"), recalled = c("cat dog", "hat"))
  recall <- score_recall(lists, 100, studied = studied, recalled = recalled)
  cued <- score_cued(lists, 100, studied = studied, recalled = recalled)
  probes <- data.frame(list = 1, old = c(TRUE, FALSE), rating = c(NA, sample(6, 19, TRUE)))
  design <- made_up_design()
  results <- list(
    one(stored_information, 1:3, given = level), one(history_information), one(bin_sweep, 2:4),
    one(stored_information_test, surrogates = 19, null = "drift"), one(stored_information_knn),
    one(transition_matrix), one(iterated_information), lstor2(pair$x, -3, 3, 5, 1:2),
    two(cross_information), two(transfer_entropy), two(transfer_entropy_knn),
    event_transfer(log, time, event, given = "c", surrogates = 19),
    event_response(log, time, event),
    set_information(9, 13, 15, 90), recall, cued, position_information(cued),
    score_recognition(probes, list, old, rating, criterion = 4),
    series_information(recall, stage = 2:4), series_information(recall, items = 2),
    order_information(recall), stopping_curve(recall), suppressWarnings(check_assumptions(recall)),
    compare_information(design, c(group, phase), subject),
    compare_information(design, group, subject), compare_information(design, subject = subject)
  )
  for (result in results) expect_paragraphs(result)
})

test_that("the paragraph follows the call's own settings", {
  pair <- two_series()
  text <- function(...) methods_text(stored_information(pair, ...))
  expect_match(text(1:4, value = x, session = day), "lags 1 to 4.*8 quantile.*each session kept")
  expect_match(text(value = x), "at lag 1 .*a single session")
  expect_no_match(text(value = x), "rescaled|clock|conditional")
  expect_match(
    text(bins = bins_linear(5, c(-2, 2)), value = x, within = 100, given = level, level = 0.9),
    "5 bins of equal width from -2 to 2.*window of about 100.*conditional on level.*90% intervals"
  )
  expect_match(text(value = side, session = day, within = "record"), "categories.*were pooled")
  ticks <- withr::with_seed(1, diff(round(cumsum(7 + 0.4 * rnorm(3000)))))
  expect_match(methods_text(stored_information(ticks)), "clock's coarse ticks")

  flows <- methods_text(transfer_entropy(pair, from = c(x, side), to = c(y, high), session = day))
  expect_identical(grepl("BIC", flows), c(TRUE, FALSE, TRUE, FALSE))
  expect_identical(grepl("regressed", flows), c(TRUE, TRUE, FALSE, FALSE))
  expect_match(flows[[4]], "taken as categories")
  expect_match(flows, "aligned trials")
  fixed <- transfer_entropy(pair$x, pair$y, history = 2)
  expect_no_match(methods_text(fixed), "BIC|aligned|p-value")
})

test_that("a comparison's paragraph names the test that was made", {
  daily <- daily_information(lags = 1:2)
  paired <- methods_text(compare_information(subset(daily, lag == 1), schedule, subject))
  expect_match(paired, "n = 6.*mean over day.*paired t-test")
  expect_no_match(paired, "Holm|Welch")
  between <- compare_information(daily, schedule, c(schedule, subject))
  expect_match(methods_text(between), "Welch.*Holm")
  expect_match(printed(paired), "^Stored information [(]bits[)] was compared")
  expect_match(printed(methods_text(daily)), "Pevey, M. E., McDowell", fixed = TRUE)
})

test_that("a saved result is described by the method of its own release", {
  for (release in c("0.1.0", "0.2.0")) {
    saved <- readRDS(test_path("fixtures", paste0("results-", release, ".rds")))
    records <- c("bins", "curve", "distribution", "sessions", "events", "responses", "debounced")
    alike <- c("set", "lstor2", "stopping", "assumptions")
    for (name in setdiff(names(saved), records)) {
      text <- expect_paragraphs(saved[[name]], if (name %in% alike) "0.2.0 or earlier" else release)
      expect_no_match(text, "log-linear|regress|correlation, whichever|dictionary|15 evenly|scaled")
    }
  }
  expect_match(methods_text(saved$daily), "Each session was estimated by itself")
  expect_match(methods_text(saved$transfer), "last value into 12")
  expect_match(methods_text(saved$bounded_comparison), "taken off a difference")
  mixed <- dplyr::bind_rows(daily_information(), saved$daily)
  expect_input_error(methods_text(mixed), "different releases")
})

test_that("rows with different settings get their own paragraphs, and other input its cause", {
  waits <- MASS::geyser$waiting
  both <- methods_text(rbind(stored_information(waits, 1, 4), stored_information(waits, 1, 6)))
  expect_identical(grepl("4 quantile", both), c(TRUE, FALSE))
  expect_input_error(methods_text(data.frame(bits = 1)), "must be an estimate")
  expect_input_error(methods_text(information_curve(15, 15, 90)), "must be an estimate")
  expect_input_error(methods_text(stored_information(waits)[c("lag", "bits")]), "needs the columns")
  expect_input_error(methods_text(stored_information(waits)[0, ]), "no rows")
})
