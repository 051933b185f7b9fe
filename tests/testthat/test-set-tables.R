# What every function for sets promises about the tables that it is given.

set.seed(1)
lists <- simulate_lists(90, rep(c(4, 5, 5), 30), 6, 20, 2)
long <- do.call(rbind, Map(long_recall, lists$studied, lists$recalled, lists$list))
long$subject <- c("A", "B", "C")[(long$list - 1) %/% 30 + 1]
scores <- score_recall(long, 1:20, c(subject, list))
summaries <- list(
  function(...) series_information(..., stage = 2:4), stopping_curve, check_assumptions
)

test_that("a group equals its separate call, on any number of threads", {
  for (summarise in summaries) {
    together <- summarise(scores, by = subject)
    withr::with_options(list(storedinfo.threads = 1), {
      apart <- lapply(split(scores, scores$subject), summarise, by = subject)
    })
    expect_equal(together, do.call(rbind, unname(apart)), tolerance = 1e-13)
  }
})

test_that("swapping shown and reported changes nothing", {
  swapped <- transform(scores, shown = reported, reported = shown)
  swapped[c("studied", "recalled")] <- scores[c("recalled", "studied")]
  both <- lapply(list(scores, swapped), function(table) {
    suppressWarnings(series_information(table, stage = 1:4))
  })
  expect_equal(both[[1]], both[[2]])
  expect_identical(information_curve(13, 15, 90)[-(1:2)], information_curve(15, 13, 90)[-(1:2)])
  expect_identical(correct_distribution(3, 8, 9)[-(1:2)], correct_distribution(8, 3, 9)[-(1:2)])
})

test_that("scores stay right through filtering, binding and saving", {
  skip_if_not_installed("dplyr")
  fresh <- score_recall(long[long$subject != "A", ], 1:20, c(subject, list))
  file <- withr::local_tempfile()
  saveRDS(scores[31:90, ], file)
  routes <- list(
    dplyr::filter(scores, subject != "A"), rbind(scores[31:50, ], scores[51:90, ]), readRDS(file),
    dplyr::bind_rows(fresh[1:5, ], fresh[-(1:5), ]), dplyr::arrange(fresh[60:1, ], list)
  )
  for (summarise in summaries) {
    expected <- summarise(fresh, by = subject)
    for (route in routes) expect_identical(summarise(route, by = subject), expected)
    expect_identical(summarise(dplyr::group_by(fresh, subject)), expected)
  }
})

test_that("tables from any reader give the same scores", {
  skip_if_not_installed("bit64")
  skip_if_not_installed("data.table")
  skip_if_not_installed("dplyr")
  skip_if_not_installed("tibble")
  blank <- data.frame(list = NA, trial_type = "", item = NA, subject = " ")
  tables <- list(
    tibble::as_tibble(long), data.table::as.data.table(long), dplyr::group_by(long, subject),
    transform(long, list = bit64::as.integer64(list), item = bit64::as.integer64(item)),
    transform(long, subject = factor(subject, c("Z", "C", "B", "A")), item = factor(item, 30:1)),
    transform(long, subject = ifelse(trial_type == "study", subject, paste0(subject, " "))),
    transform(long, trial_type = toupper(trial_type), item = as.character(item)),
    rbind(blank, long[1:20, ], blank, long[-(1:20), ], blank)
  )
  for (table in tables) {
    found <- score_recall(table, 1:20, c(subject, list))
    expect_identical(found[-(1:2)], scores[-(1:2)])
    expect_identical(as.character(series_information(found, by = subject)$subject), LETTERS[1:3])
  }

  counts <- as.data.frame(scores)[c("subject", "pool", "shown", "reported", "correct")]
  expected <- series_information(counts, by = subject)
  tables <- list(
    data.table::as.data.table(counts), rbind(counts, NA),
    transform(counts, pool = bit64::as.integer64(pool), correct = as.integer(correct))
  )
  for (table in tables) expect_identical(series_information(table, by = subject), expected)
  expect_input_error(series_information(transform(counts, pool = "1,638")), "\"1,638\"")
  expect_input_error(series_information(transform(counts, shown = factor(shown))), "a factor")
})

test_that("a label typed in two ways never cuts a trial in two", {
  trial <- long_recall(c("a", "b"), "a", "Zo\u00eb")
  retyped <- function(label) transform(trial, list = replace(list, 1, label))
  expect_identical(score_recall(retyped("Zoe\u0308 "), 9, list), score_recall(trial, 9, list))
  for (label in c("ZO\u00cb", "Zo\u00eb.", "\uff3ao\u00eb")) {
    expect_input_error(score_recall(retyped(label), 9, list), "may be the same")
  }
  meant <- transform(retyped("ZO\u00cb"), list = factor(list))
  expect_identical(score_recall(meant, 9, list)$shown, c(1, 1))
})

test_that("users' text stays text", {
  text <- "{stop('run')} %s"
  trial <- long_recall(c(text, text), "a", text)
  expect_input_error(score_recall(trial, 9, list), text, fixed = TRUE)
  expect_input_error(score_recognition(trial, list, item, item), text, fixed = TRUE)
  found <- score_recall(trial[-1, ], 9, list)
  expect_warning(series_information(found, by = list, stage = 2), "{stop('run')}", fixed = TRUE)
  names(found)[[1]] <- text
  expect_output(print(series_information(found, by = 1)), text, fixed = TRUE)
  drawn <- ggplot2::ggplot_build(plot(series_information(found, by = 1)))
  expect_identical(drawn$plot$labels$x, text)
})

odd_values <- list(
  NULL, numeric(), character(), NA, NA_character_, NaN, Inf, -Inf, -1, 0, 1, 2.5, 1e15, 1e300, TRUE,
  "", "a", "{x}", c(1, NA), factor("7"), 1i, as.raw(1), list(), list(1, "a"), list(list(sum)), sum,
  matrix(1:4, 2), data.frame(), data.frame(a = 1:2), as.Date("2020-01-01"), quote(x), globalenv()
)

# A call must give a result that prints and holds no NaN, or one of the package's errors.
outcome <- function(name, arguments) {
  tryCatch(
    {
      result <- suppressWarnings(do.call(name, arguments, quote = TRUE), "storedinfo_warning")
      utils::capture.output(print(result))
      if (any(is.nan(result$bits %||% result$probability %||% result$p_value))) "NaN" else "fine"
    },
    storedinfo_error = function(error) "fine",
    condition = function(other) paste(name, conditionMessage(other))
  )
}
`%||%` <- rlang::`%||%`

probes <- data.frame(list = 1:2, item = 1:8, old = rep(0:1, each = 4), response = 1:0, sure = 1:4)
few <- scores[1:4, ]
calls <- list(
  set_information = list(correct = 2, reported = 3, shown = 4, pool = 9, trials = 2, level = 0.9),
  information_curve = list(reported = 3, shown = 4, pool = 9, alpha = 1),
  information_curve = list(reported = 3, shown = 4, pool = 9, correct = NULL),
  correct_distribution = list(reported = 3, shown = 4, pool = 9, mean = 1, at = NULL),
  score_recall = list(data = long[long$list < 3, ], pool = 1:20, trial = "list", outside = "drop"),
  score_recall = list(data = cbind(lists[1:2, ], k = 20), pool = "k", sep = NULL),
  score_recognition = list(
    data = probes, trial = "list", old = "old", response = "response", confidence = "sure"
  ),
  score_recognition = list(
    data = probes, trial = "list", old = "old", response = "sure", criterion = 2
  ),
  series_information = list(scores = few, by = "subject", stage = 1:4, correction = NULL),
  stopping_curve = list(scores = few, by = "subject", stage = 3),
  check_assumptions = list(scores = few, by = "subject", order = "list")
)

test_that("any argument gives a result or a storedinfo_error", {
  set.seed(2)
  for (index in seq_along(calls)) {
    for (argument in names(calls[[index]])) {
      outcomes <- vapply(sample(odd_values, 6), function(value) {
        outcome(names(calls)[[index]], replace(calls[[index]], argument, list(value)))
      }, "")
      expect_identical(unique(outcomes), "fine", label = argument)
    }
  }
})

test_that("any column gives a result or a storedinfo_error", {
  set.seed(3)
  columns <- Filter(function(value) vctrs::vec_is(value) && vctrs::vec_size(value) > 0, odd_values)
  for (index in which(vapply(calls, function(call) is.data.frame(call[[1]]), NA))) {
    table <- calls[[index]][[1]]
    run <- function(table) outcome(names(calls)[[index]], replace(calls[[index]], 1, list(table)))
    expect_identical(c(run(table[0, ]), run(table[1, ])), c("fine", "fine"))
    for (name in setdiff(names(table), c("bits", "lower", "upper", "alpha", "chance"))) {
      outcomes <- vapply(sample(columns, 2), function(value) {
        table[[name]] <- vctrs::vec_slice(value, rep_len(seq_len(NROW(value)), nrow(table)))
        run(table)
      }, "")
      expect_identical(unique(outcomes), "fine", label = name)
    }
  }
})
