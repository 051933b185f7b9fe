#' Score recognition in bits
#'
#' Takes a table of old/new judgements, and gives a row for each test list with its counts, its
#' information and the usual measures of signal detection. `bits` says how much the answers tell
#' about which probes were old. Guessing gives about 0, whatever the bias. A perfect test of 20 old
#' and 20 new probes gives 37 bits, a little under one bit a probe.
#'
#' Bits grow with the length of the test, and fall when the criterion is far from the best one. So
#' compare tests of one length, and use `d_prime`, `auc` or `rating_bits` if you want sensitivity
#' apart from the criterion. Answers that are reliably wrong also carry bits: `below_chance` then
#' says so, and usually means that the keys were swapped.
#'
#' @details
#' # The counts
#' The `pool` is the probes of one test list. The old probes are `shown`, those called old are
#' `reported`, and the hits are `correct`. If you have counts already, give them to
#' [set_information()], as in the examples.
#'
#' # Conditions that share their foils
#' Often only the old items belong to a condition, such as deep or shallow study. Name that column
#' in `condition` and not in `trial`. Each condition then gets a row of its own, scored against all
#' the new probes of its test list. Keep those rows apart in later summaries, or the foils count
#' twice. A condition that new probes have too, such as word frequency, belongs in `trial`.
#'
#' # Kinds of lure
#' In a false-memory or similarity task the new probes differ, such as related and unrelated lures.
#' Name that column in `lure`. Each kind then gets a row of its own, scored against all the old
#' probes of its list, and its bits say how well it is told from them. With `condition` too, each
#' condition meets each kind. Compare `false_alarm_rate` or `d_prime` if the kinds differ in number.
#'
#' # Ratings
#' There are two ways to give ratings. With either you get `auc` and `rating_bits`, and
#' [stopping_curve()] can try every criterion.
#' * For one scale from "sure new" up to "sure old", give it as `response`, with a `criterion`.
#' * For an old/new answer and how sure it is, give `response` and `confidence`. The rating is the
#'   confidence for "old" and minus the confidence for "new". An answer with no confidence is the
#'   least sure of its kind.
#'
#' # Forced choice
#' Do not enter the alternatives of a forced choice as probes, which about doubles the bits. A
#' choice among `m` is a trial with a `pool` of `m`, one item shown and one reported. Give the
#' proportion correct to [set_information()], as in the examples.
#'
#' @inheritParams score_recall
#' @param data Data frame with a row for each probe.
#' @param trial Columns that together identify a test list, such as `c(subject, block)`. They are
#'   kept in the result. dplyr's groups count too. Every list needs both old and new probes.
#' @param old,response Was the probe studied, and was it called old? Each is a column, or an
#'   expression such as `key == "f"`. A column can be logical, 0/1, or words in any case: old/new,
#'   yes/no, y/n, o/n, true/false, t/f, studied/unstudied, or target against lure, foil or
#'   distractor. With a `criterion`, `response` holds numbers or an ordered factor.
#' @param condition Columns that give the condition of each old probe, or `NULL`. New probes need
#'   none.
#' @param lure Columns that give the kind of each new probe, or `NULL`. Old probes need none. A
#'   column that is also a `condition` has `_lure` added to its name.
#' @param criterion Number, or level of an ordered factor: the lowest rating that counts as "old".
#' @param confidence Column or expression that says how sure each old/new answer is: numbers from 0
#'   up, an ordered factor that starts with the least sure, or `FALSE` and `TRUE`, which count as 1
#'   and 2.
#' @param unanswered What to do with a probe whose `response` is blank, or is `"None"`, `"null"` or
#'   `"NaN"` as programs write it. `"drop"` leaves it out of the test. `"new"` counts it as called
#'   new, which suits a task with a key for "old" only.
#' @param item Column that names each probe, used by stage 1 of [series_information()] and by
#'   [check_assumptions()]. It is not needed if it is `NULL` or the default column is absent.
#' @return A data frame with a row for each test list, condition and kind of lure. It has the
#'   columns of [score_recall()], among them:
#'   * `bits`, `lower`, `upper`: the information in the old/new answers, with its interval. They are
#'     `NA`, with a warning, if no old probe or no new probe was answered.
#'   * `hit_rate`, `false_alarm_rate`: the shares of old and of new probes that were called old.
#'   * `d_prime`: the difference of their normal scores. For this, a rate of 0 or 1 is moved inward
#'     by half a probe.
#'   * `auc`: the area under the ROC curve, which is the chance that an old probe is rated above a
#'     new one, with ties counting half. It is `NA` without ratings.
#'   * `rating_bits`: the information in the whole scale of ratings, corrected for bias. It needs no
#'     criterion. Continuous ratings are first grouped into at most 20 bins of equal counts.
#'   * `missing`: the number of unanswered probes.
#'   * `studied`, `foils`, `recalled`: text that lists the items that were old, new and called old.
#'   * `ratings`, `criterion`: the ratings of the old probes and then of the new, as text, and the
#'     criterion that was applied.
#' @family sets
#' @examples
#' probes <- data.frame(
#'   subject = rep(c("A", "B"), each = 8),
#'   study = c("deep", "deep", "shallow", "shallow", "none", "none", "none", "none"),
#'   rating = c(6, 5, 6, 3, 1, 2, 1, 3, 6, 5, 3, 4, 2, 4, 1, 3)
#' )
#' score_recognition(probes, subject, old = study != "none", response = rating, criterion = 4)
#'
#' # Two ways of studying, tested against the same foils.
#' score_recognition(probes, subject, study != "none", rating >= 4, condition = study)
#'
#' # Two kinds of lure, tested against the same targets.
#' probes$kind <- rep(c("target", "related", "unrelated"), c(4, 2, 2))
#' score_recognition(probes, subject, kind == "target", rating >= 3, lure = kind)
#'
#' # From counts: 22 hits, 8 misses, 10 false alarms and 20 correct rejections.
#' set_information(correct = 22, reported = 22 + 10, shown = 22 + 8, pool = 60)
#'
#' # A forced choice between two, right on 32 of 40 trials: the bits in each choice.
#' set_information(correct = 32 / 40, reported = 1, shown = 1, pool = 2, trials = 40)
#' @export
score_recognition <- function(data, trial, old, response, ..., condition = NULL, lure = NULL,
                              criterion = NULL, confidence = NULL, unanswered = "drop",
                              item = "item", correction = "graded", level = 0.95) {
  call <- current_env()
  check_dots()
  check_table(data)
  unanswered <- check_choice(unanswered, c("drop", "new"))
  keys <- select_trials(data, enquo(trial), call)
  conditions <- select_columns(data, enquo(condition), "condition", call)
  lures <- select_columns(data, enquo(lure), "lure", call)
  keys <- keys[!names(keys) %in% c(names(conditions), names(lures))]
  old <- column_or_expression(data, enquo(old), "old", call)
  response <- column_or_expression(data, enquo(response), "response", call, unanswered_codes)
  confidence <- enquo(confidence)
  confidence <- if (!rlang::quo_is_null(confidence)) {
    column_or_expression(data, confidence, "confidence", call, unanswered_codes)$value
  }
  item <- if (missing(item)) data[["item"]] else optional_column(data, enquo(item), "item", call)

  rows <- filled_rows(keys, list(old$value, response$value))
  is_old <- decode_old_new(old$value, "old", rows, call)
  if (anyNA(is_old)) {
    stop_input("{.arg old} is blank at {at_positions(rows[is.na(is_old)], 'row')}.", call)
  }
  trials <- number_trials(keys, rows, call, !is_old, "new probe")
  check_both_kinds(trials, is_old, call)
  answers <- read_answers(response, confidence, criterion, rows, call)
  probes <- vctrs::data_frame(
    trial = trials$id, old = is_old, said_old = answers$said_old, rating = answers$rating,
    item = probe_items(item, rows, trials, call)
  )
  tests <- list(keys = trials$keys, probes = probes)
  tests <- split_tests(tests, conditions, lures, rows, call)

  counts <- count_recognition(tests$probes, nrow(tests$keys), unanswered, call)
  counts$criterion <- answers$criterion
  counts$rows_share <- tests$shared
  counts$unscored <- if (unanswered == "drop") "unanswered"
  scores <- new_scores(tests$keys, counts, "recognition", correction, level, call)
  withhold_one_sided(scores, tests$keys, is_one_key(probes$said_old, unanswered))
}

#' Refuse a test list that has no old probes or no new ones
#' @param trials List from `number_trials()`.
#' @param is_old Logical vector with a value for each probe.
#' @param call Environment of the user's call.
#' @noRd
check_both_kinds <- function(trials, is_old, call) {
  lacking <- function(chosen) which(tabulate(trials$id[chosen], nrow(trials$keys)) == 0L)
  no_foils <- lacking(!is_old)
  no_targets <- lacking(is_old)
  if (length(no_foils) + length(no_targets) > 0L) {
    stop_input(c(
      "A test list needs both old and new probes.",
      x = if (length(no_foils)) "There are no new probes in {name_trials(trials$keys, no_foils)}.",
      x = if (length(no_targets)) {
        "There are no old probes in {name_trials(trials$keys, no_targets)}."
      },
      i = condition_hint, i = "Name the kinds of new probe in {.arg lure}.",
      i = "Check {.arg old}, and that {.arg trial} names a whole list and not a single probe."
    ), call)
  }
}

#' The name of each probe, or `NULL` if probes have no names
#' @param item The user's column, or `NULL`.
#' @param trials List from `number_trials()`.
#' @inheritParams decode_old_new
#' @noRd
probe_items <- function(item, rows, trials, call) {
  if (is.null(item)) {
    return(NULL)
  }
  # Numbers are clean already, and millions of them would be slow to turn into text.
  item <- if (rlang::is_bare_numeric(item) && is.null(dim(item))) {
    as.double(item)
  } else {
    clean_items(item, "item", call)
  }
  probes <- vctrs::data_frame(trial = trials$id, item = item[rows])
  refuse_items(vctrs::vec_slice(probes, is_repeat(probes) | is.na(probes$item)), trials$keys, c(
    "Each probe of a test list must have its own {.arg item}.",
    i = "Does {.arg trial} tell all lists apart? To ignore the names, use {.code item = NULL}."
  ), call)
  probes$item
}

#' Make a test of each condition's old probes with each kind of new probe of their list
#' @param tests List: the `keys` of each test list, and its `probes`.
#' @param conditions,lures Data frames: the user's columns, perhaps none.
#' @inheritParams decode_old_new
#' @return A list like `tests`, with a string that says what the tests have `shared`.
#' @noRd
split_tests <- function(tests, conditions, lures, rows, call) {
  if (length(conditions) + length(lures) == 0L) {
    return(tests)
  }
  old <- tests$probes$old
  if (length(lures) == 0L) check_foils_alike(conditions, rows, old, call)
  both <- names(lures) %in% names(conditions)
  names(lures)[both] <- paste0(names(lures)[both], "_lure")
  tests$probes$original <- seq_along(rows)
  split <- function(tests, columns, chosen, arg, what) {
    labels <- number_conditions(columns, rows[chosen], arg, what, call)
    probes <- tests$probes
    probes$condition <- replace(rep(NA_integer_, length(rows)), chosen, labels$id)[probes$original]
    parts <- trial_parts(probes)
    list(keys = part_keys(tests$keys, labels$keys, parts), probes = share_rows(probes, parts, call))
  }
  if (length(conditions)) tests <- split(tests, conditions, old, "condition", "old probe")
  if (length(lures)) tests <- split(tests, lures, !old, "lure", "new probe")
  shared <- c(if (length(conditions)) "foils", if (length(lures)) "targets")
  c(tests, shared = paste(shared, collapse = " and "))
}

#' Refuse a `condition` that names several kinds of new probe, which would be pooled in silence
#' @param is_old Logical vector with a value for each of `rows`.
#' @inheritParams split_tests
#' @noRd
check_foils_alike <- function(conditions, rows, is_old, call) {
  for (name in names(conditions)) {
    check_label_column(conditions[[name]], nrow(conditions), "condition", call)
    labels <- function(chosen) trim_labels(vctrs::vec_unique(conditions[[name]][rows[chosen]]))
    kinds <- setdiff(as.character(labels(!is_old)), c(as.character(labels(is_old)), NA))
    if (length(kinds) > 1L) {
      stop_input(c(
        "{.field {name}} names several kinds of new probe: {first_few(kinds)}.",
        i = "For a row for each kind, name it in {.arg lure}. {.arg condition} is for old probes.",
        i = "To pool them, give all the new probes one label."
      ), call)
    }
  }
}
