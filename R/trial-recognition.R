#' Score recognition in bits
#'
#' Turns a table of old/new judgements into a row for each test list, with its counts and the
#' information that the answers carry. See [set_information()] for the formula.
#'
#' @details
#' The pool is the probes of one test list. The old probes are `shown`, those called old are
#' `reported`, and the hits are `correct`. A missing answer is not a report. So counts need no
#' scoring:
#'
#' ```
#' set_information(
#'   correct = hits, reported = hits + false_alarms, shown = hits + misses,
#'   pool = hits + misses + false_alarms + correct_rejections
#' )
#' ```
#'
#' # Ratings
#' There are two ways to give them, and [stopping_curve()] then tries every criterion.
#' * One scale from "sure new" up to "sure old": give it as `response`, with a `criterion`.
#' * An old/new answer and how sure it is: give `response` and `confidence`. The rating is the
#'   confidence for "old" and minus the confidence for "new", so the actual criterion is 0. An
#'   answer with no confidence is the least sure of its kind.
#'
#' @inheritParams score_recall
#' @param data Data frame with a row for each probe.
#' @param trial Columns that together identify a test list, such as `c(subject, block)`. They are
#'   kept in the result. dplyr's groups count too.
#' @param old,response Columns: was the probe studied, and was it called old? Each is logical, 0/1,
#'   or words in any case: old/new, yes/no, y/n, o/n, true/false, t/f, studied/unstudied, or target
#'   against lure, foil or distractor. With a `criterion`, `response` holds numbers or an ordered
#'   factor.
#' @param criterion Number, or level of an ordered factor: the lowest rating that counts as "old".
#' @param confidence Column of numbers from 0 up: how sure each old/new answer is.
#' @param item Column that names each probe, used by stage 1 of [series_information()] and by
#'   [check_assumptions()]. It is not needed if it is `NULL` or the default column is absent.
#' @return A data frame with a row for each test list and the columns of [score_recall()]. `repeats`
#'   and `outside` are 0, and `missing` counts unanswered probes. The text columns `studied`,
#'   `foils` and `recalled` list the items that were old, new and called old. `ratings` lists the
#'   ratings of the old probes and then of the new, and `criterion` the one that was applied.
#' @family sets
#' @examples
#' probes <- data.frame(
#'   subject = rep(c("A", "B"), each = 8),
#'   status = rep(c("old", "new"), each = 4, times = 2),
#'   rating = c(6, 5, 6, 4, 1, 2, 1, 3, 6, 3, 5, 4, 2, 4, 1, 3)
#' )
#' score_recognition(probes, trial = subject, old = status, response = rating, criterion = 4)
#'
#' # From counts: 22 hits, 8 misses, 10 false alarms and 20 correct rejections.
#' set_information(correct = 22, reported = 22 + 10, shown = 22 + 8, pool = 60)
#' @export
score_recognition <- function(data, trial, old, response, ..., criterion = NULL, confidence = NULL,
                              item = "item", correction = "graded", level = 0.95) {
  check_dots()
  check_table(data)
  call <- current_env()
  keys <- select_groups(data, enquo(trial), "trial", call)
  old <- select_column(data, enquo(old), "old", call)
  response <- select_column(data, enquo(response), "response", call)
  confidence <- optional_column(data, enquo(confidence), "confidence", call)
  item <- if (missing(item)) data[["item"]] else optional_column(data, enquo(item), "item", call)

  rows <- filled_rows(keys, list(old, response))
  trials <- number_trials(keys, rows, call)
  trial <- trials$id
  size <- nrow(trials$keys)
  old <- decode_old_new(old, "old", rows, call)
  if (anyNA(old)) {
    stop_input("{.arg old} is blank at {at_positions(rows[is.na(old)], 'row')}.", call)
  }
  answers <- read_answers(response, confidence, criterion, rows, call)
  said_old <- answers$said_old %in% TRUE
  item <- probe_items(item, rows, trials, call)
  items_where <- function(chosen) by_trial(item[chosen], trial[chosen], size)
  old_first <- order(!old)
  rating <- if (!is.null(answers$rating)) {
    on_distinct(answers$rating[old_first], function(rating) sprintf("%.15g", rating))
  }

  new_scores(trials$keys, list(
    pool = tabulate(trial, size), shown = tabulate(trial[old], size),
    reported = tabulate(trial[said_old], size), correct = tabulate(trial[old & said_old], size),
    repeats = 0, outside = 0, missing = tabulate(trial[is.na(answers$said_old)], size),
    criterion = rep(answers$criterion, size),
    studied = items_where(old), recalled = items_where(said_old), strays = items_where(0L),
    foils = items_where(!old), ratings = by_trial(rating, trial[old_first], size)
  ), correction, level, call)
}

old_new_words <- c(
  "1" = TRUE, true = TRUE, t = TRUE, old = TRUE, o = TRUE, yes = TRUE, y = TRUE, target = TRUE,
  studied = TRUE, "0" = FALSE, false = FALSE, f = FALSE, new = FALSE, n = FALSE, no = FALSE,
  lure = FALSE, foil = FALSE, distractor = FALSE, unstudied = FALSE
)

#' @param x The user's column.
#' @param arg `"old"` or `"response"`.
#' @param rows Integer vector: the rows to use.
#' @param call Environment of the user's call.
#' @noRd
decode_old_new <- function(x, arg, rows, call) {
  expected <- paste0(
    "TRUE/FALSE, 0/1, or words such as old/new or yes/no",
    if (arg == "response") ". For ratings, give a `criterion`"
  )
  decode_words(vctrs::vec_slice(x, rows), old_new_words, arg, rows, expected, call)
}

#' Whether each probe was called old, its `rating` if there is one, and the `criterion`
#' @param response,confidence The user's columns; `confidence` may be `NULL`.
#' @param criterion The user's option.
#' @inheritParams decode_old_new
#' @noRd
read_answers <- function(response, confidence, criterion, rows, call) {
  if (!is.null(confidence)) {
    rating <- signed_confidence(response, confidence, rows, call)
    criterion <- criterion %||% 0
  } else if (is.null(criterion)) {
    return(list(said_old = decode_old_new(response, "response", rows, call), criterion = NA_real_))
  } else if (is.ordered(response)) {
    chosen <- if (is.atomic(criterion)) as.character(criterion) else criterion
    criterion <- match(check_choice(chosen, levels(response), "criterion", call), levels(response))
    rating <- as.double(replace(as.integer(response), is_blank(response), NA))[rows]
  } else {
    rating <- as_numbers(response, "response", call)[rows]
  }
  # Both are compared as they will be written down, so that rounding error cannot decide.
  as_written <- function(x) replace(x, !is.na(x), as.double(sprintf("%.15g", x[!is.na(x)])))
  criterion <- as_written(check_number(criterion, arg = "criterion", call = call))
  rating <- on_distinct(rating, as_written)
  list(said_old = rating >= criterion, rating = rating, criterion = criterion)
}

#' One scale from answers and their confidence, on which "old" starts at 0
#' @inheritParams read_answers
#' @noRd
signed_confidence <- function(response, confidence, rows, call) {
  said_old <- decode_old_new(response, "response", rows, call)
  confidence <- as_numbers(confidence, "confidence", call)
  confidence[is.na(confidence)] <- 0
  if (length(rows)) confidence <- check_numbers(confidence, 0, arg = "confidence", call = call)
  faintest <- min(1, confidence[confidence > 0]) / 2
  as.double(ifelse(said_old, confidence[rows], -pmax(confidence[rows], faintest)))
}

#' The clean name of each probe, or `NULL` if probes have no names
#' @param item The user's column, or `NULL`.
#' @param trials List from `number_trials()`.
#' @inheritParams decode_old_new
#' @noRd
probe_items <- function(item, rows, trials, call) {
  if (is.null(item)) {
    return(NULL)
  }
  probes <- vctrs::data_frame(trial = trials$id, item = clean_items(item, "item", call)[rows])
  refuse_items(vctrs::vec_slice(probes, is_repeat(probes) | is.na(probes$item)), trials$keys, c(
    "Each probe of a test list must have its own {.arg item}.",
    i = "Does {.arg trial} tell all lists apart? To ignore the names, use {.code item = NULL}."
  ), call)
  probes$item
}
