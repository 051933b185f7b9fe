# What every function for sets promises about the tables that it is given.

set.seed(1)
lists <- simulate_lists(90, rep(c(4, 5, 5), 30), 6, 20, 2)
long <- do.call(rbind, Map(long_recall, lists$studied, lists$recalled, lists$list))
long$subject <- c("A", "B", "C")[(long$list - 1) %/% 30 + 1]
scores <- score_recall(long, 1:20, c(subject, list))
summaries <- list(
  function(...) series_information(..., stage = 2:4), stopping_curve, check_assumptions,
  order_information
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
    subset(quietly(series_information(table, stage = 1:4)), select = -c(bits_per_item, mean_shown))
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
    expect_identical(sort(paste(series_information(found, by = subject)$subject)), LETTERS[1:3])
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
  found <- score_recall(transform(trial, item = text)[-1, ], 9, list)
  expect_warning(series_information(found, by = list, stage = 2), "{stop('run')}", fixed = TRUE)
  names(found)[[1]] <- text
  expect_output(print(series_information(found, by = 1)), text, fixed = TRUE)
  drawn <- ggplot2::ggplot_build(plot(series_information(found, by = 1), colour = 1))
  expect_identical(drawn$plot$scales$get_scales("colour")$name, text)
})

odd_values <- list(
  null = NULL, none = numeric(), no_text = character(), na = NA, na_text = NA_character_, nan = NaN,
  inf = Inf, minus_inf = -Inf, minus = -1, zero = 0, one = 1, fraction = 2.5, big = 1e15,
  huge = 1e300, true = TRUE, empty = "", word = "a", braces = "{x}", gap = c(1, NA),
  factor = factor("7"), complex = 1i, raw = as.raw(1), no_list = list(), mixed = list(1, "a"),
  nested = list(list(sum)), fun = sum, matrix = matrix(1:4, 2), no_table = data.frame(),
  table = data.frame(a = 1:2), symbol = quote(x), env = globalenv()
)

# "valid" for a result that prints and holds no NaN, "refused" for one of the package's errors that
# names the `cause`, and otherwise what went wrong.
outcome <- function(name, arguments, cause) {
  tryCatch(
    {
      result <- quietly(do.call(name, arguments, quote = TRUE))
      utils::capture.output(print(result))
      numbers <- result[intersect(c("bits", "lower", "probability", "p_value"), names(result))]
      if (any(is.nan(unlist(numbers)))) "NaN" else "valid"
    },
    storedinfo_error = function(error) {
      if (grepl(cause, conditionMessage(error))) "refused" else conditionMessage(error)
    },
    condition = function(other) conditionMessage(other)
  )
}

# Each odd value must be accepted if `valid` names it, and otherwise refused with the cause.
expect_outcomes <- function(outcomes, valid, label) {
  expected <- ifelse(names(outcomes) %in% strsplit(valid, " ")[[1]], "valid", "refused")
  wrong <- outcomes != expected
  expect_identical(paste(names(outcomes), outcomes)[wrong], character(), label = label)
}

probes <- data.frame(list = rep(1:2, each = 4), item = 1:8, old = c(0, 0, 1, 1), sure = 1:4)
probes$response <- c(0, 1, 1, 1)
few <- scores[1:4, ]
calls <- list(
  set_information = list(correct = 1, reported = 3, shown = 4, pool = 9),
  information_curve = list(reported = 3, shown = 4, pool = 9),
  correct_distribution = list(reported = 3, shown = 4, pool = 9),
  score_recall = list(data = data.frame(studied = "cat dog", recalled = "cat"), pool = 20),
  score_cued = list(data = data.frame(studied = "cat dog", recalled = "cat"), pool = 20),
  score_recognition = list(data = probes, trial = "list", old = "old", response = "response"),
  series_information = list(scores = few), stopping_curve = list(scores = few),
  check_assumptions = list(scores = few), order_information = list(scores = few)
)

test_that("each argument accepts what is valid, and names itself when it refuses", {
  skip_on_cran()
  unknown <- "none na nan"
  valid <- list(
    set_information = c(
      correct = paste(unknown, "zero one fraction gap"), reported = paste(unknown, "one gap"),
      pool = paste(unknown, "big"), trials = paste(unknown, "inf one gap"),
      level = "", correction = ""
    ),
    information_curve = c(
      alpha = paste(unknown, "null inf minus_inf minus zero one fraction big huge gap"),
      correct = paste(unknown, "null zero one fraction gap")
    ),
    correct_distribution = c(
      mean = paste(unknown, "null zero one fraction gap"),
      at = paste(unknown, "null inf minus_inf minus zero one fraction big huge gap")
    ),
    score_recall = c(data = "", pool = "big", typos = "zero one", outside = ""),
    score_cued = c(data = "", pool = "big", corrections = "null none no_text"),
    score_recognition = c(data = "", unanswered = ""),
    series_information = c(
      scores = "", stage = "one", items = "null one", pool = "null big", correction = "null"
    ),
    stopping_curve = c(scores = "", stage = ""), order_information = c(scores = "", stage = ""),
    check_assumptions = c(scores = "", order = "null none no_text zero one")
  )
  for (name in names(valid)) {
    for (argument in names(valid[[name]])) {
      outcomes <- vapply(odd_values, function(value) {
        outcome(name, replace(calls[[name]], argument, list(value)), paste0(argument, "|olumn"))
      }, "")
      expect_outcomes(outcomes, valid[[name]][[argument]], paste(name, argument))
    }
  }
})

test_that("each column accepts what is valid, and is named when it is refused", {
  skip_on_cran()
  kinds <- c("na", "minus", "one", "fraction", "word", "factor", "raw", "nested", "table")
  columns <- odd_values[kinds]
  valid <- list(
    series_information = c(pool = "na", shown = "na", reported = "na", correct = "na one"),
    order_information = c(studied = "", recalled = ""),
    score_recall = c(recalled = "na minus one fraction word factor"),
    score_recognition = c(
      list = "minus one fraction word factor raw", old = "", response = "na one", item = ""
    )
  )
  for (name in names(valid)) {
    table <- calls[[name]][[1]]
    run <- function(table, cause) outcome(name, replace(calls[[name]], 1, list(table)), cause)
    expect_identical(run(table[0, ], "none"), "valid", label = name)
    for (column in names(valid[[name]])) {
      outcomes <- vapply(columns, function(value) {
        table[[column]] <- vctrs::vec_slice(value, rep(1, nrow(table)))
        run(table, paste0(column, "|trial"))
      }, "")
      expect_outcomes(outcomes, valid[[name]][[column]], paste(name, column))
    }
  }
})
