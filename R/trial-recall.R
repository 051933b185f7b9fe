#' Score free recall in bits
#'
#' Takes a table of what was studied and what was recalled, and gives a row for each trial with its
#' counts and its information. `bits` says how far the report narrows down which list was shown:
#' each bit halves the number of possible lists. Correct reports raise it, wrong ones lower it, and
#' guessing gives about 0. Nine words of 16, from a pool of 1,600 and with no errors, are about 64
#' bits.
#'
#' The order of recall earns nothing here; [order_information()] measures it. For cued or serial
#' recall, or lists that repeat an item, use [score_cued()]. One trial says little about a person,
#' so go on to [series_information()] for means.
#'
#' @details
#' # Two layouts
#' * **A row for each item.** `type` says `"study"` or `"recall"`, and `item` holds the word. The
#'   default column names are those of the Python package psifr.
#' * **A row for each trial.** `studied` and `recalled` are each a column of text such as
#'   `"cat, dog, pen"`, a list column, or several columns with an item in each.
#'
#' # Conditions within one list
#' If a list mixes kinds of item, such as emotional and neutral words, name their column in
#' `condition` and not in `trial`. Each condition then gets a row of its own. The other conditions'
#' items leave both its report and its pool, and all the list's intrusions count in every row. Keep
#' those rows apart in later summaries.
#'
#' With a row for each item, only the studied rows need a condition. With a row for each trial,
#' `condition` lists a label for each item, just as `studied` lists the items. A list can also have
#' a row for each condition, with one label in it.
#'
#' # How text is split
#' A cell is split at commas, semicolons, bars, tabs and line breaks. If none of those lies between
#' its words, it is split at spaces. So a studied item of several words needs commas around it,
#' unless it is among the words of `pool`. Cells saved as JSON or Python lists are read as lists,
#' and the bullets or numbers of a list (`"1. cat 2. dog"`) are ignored.
#'
#' People are less tidy, so a typed response is also split at spaces, full stops, slashes and
#' hyphens. A studied item of several words is looked for first, with or without its space or
#' hyphen. A phrase between commas that holds no studied item is one wrong report. The words
#' "a", "an", "and" and "the" are no reports, unless they are items or the list is of letters.
#'
#' `sep` replaces these rules: the cell is split at that string alone.
#'
#' # How responses are matched
#' * Letter case, spare spaces and the punctuation around a word do not matter. Digits are compared
#'   as text, so `"007"` is not `"7"`.
#' * Your own `corrections` come first.
#' * The English plural or singular of a studied word counts for it, and so does a spelling without
#'   its accents, such as "rio" or "Baer".
#' * Any other real word is left alone, so "snail" never counts for "sail". The `dictionary` says
#'   what is real, and the words of the pool are real too.
#' * What is no word may be a slip of the keyboard. It counts as a studied item if it is one edit
#'   from exactly one item of its trial. An edit adds, drops or changes a letter, or swaps two
#'   neighbours. A slip needs four letters, or three if the item is a real word. Items with digits,
#'   strings of consonants and text of over 100 characters are never repaired.
#' * **Use `typos = 0` for transcribed speech**, where a near miss is a real error, and for nonwords
#'   whose exact spelling is what is tested.
#' * A repeated response counts once. A blank, `"n/a"` or a lone `"?"` is no response. Nor is a
#'   word such as `"none"`, `"pass"`, `"NA"` or `"null"`, if it is all that a trial holds and is no
#'   item. A trial with no response has 0 bits.
#'
#' Read the columns `repairs` and `strays` before you go on. One misspelt word can cost 14 bits.
#'
#' # Choosing the pool
#' The pool is what the lists were drawn from, so far as the person could know it. Each correct
#' report gains about one bit when the pool doubles, so state the pool with your results. If its
#' size is a guess, give several sizes to [series_information()] to see whether the choice matters.
#'
#' @inheritParams set_information
#' @param data Data frame of trials.
#' @param pool The pool's size; its words, as a vector; or a column of `data` that holds either.
#' @param trial Columns that together identify a trial, such as `c(subject, list)`. They are kept
#'   in the result, so include any condition that applies to whole lists. dplyr's groups count too.
#'   With a row for each trial, the default keeps all other columns.
#' @param item,type Columns of the layout with a row for each item: the word, and `"study"` or
#'   `"recall"`.
#' @param position Column of numbers that gives the order of study and of recall in that layout. If
#'   it is `NULL`, or the default column is absent, the rows give the order.
#' @param studied,recalled Columns of the layout with a row for each trial.
#' @param condition Columns that give the condition of each studied item, or `NULL`.
#' @param sep String that separates the items in a cell, or `NULL` for the usual rules. `""` makes
#'   each character an item, as in digit span. To set the two columns apart, name them:
#'   `c(studied = ";", recalled = " ")`. A column that is not named follows the rules.
#' @param typos Number: 1 accepts plurals, lost accents and slips, and 0 matches spelling exactly.
#' @param dictionary The real words, which are never taken for slips: a language or dictionary of
#'   [hunspell::dictionary()], a vector of two or more words, or `NULL` for none. English comes with
#'   hunspell. If most studied words are not in the language, there is a warning.
#' @param corrections Named vector of your own decisions, such as `c(sofa = "couch")`, or `NULL`.
#'   Each name is replaced by its value in all responses. `c(bare = "bare")` keeps a response from
#'   being repaired, and `c("no idea" = "")` removes it.
#' @param intrusion_code Vector of codes that stand for any wrong word, or `NULL`. Each use of such
#'   a code is a new report and not a repeat, unless the code is itself a studied item.
#' @param outside What to do with responses that are not in the pool. `"count"` makes them wrong
#'   reports. `"drop"` leaves them out of `reported`, and needs the pool's words.
#' @return A data frame with a row for each trial and condition, with trials in order of appearance:
#'   * the `trial` and `condition` columns;
#'   * `pool`, `shown`, `reported`, `correct`: the counts;
#'   * `repeats`: responses that had already been given;
#'   * `outside`: different responses that are not in the pool; `NA` if only its size is known;
#'   * `bits` and the other columns of [set_information()];
#'   * `studied`, `recalled`: text that lists the items studied and reported, in order;
#'   * `repairs`: text that lists each repair with the item that it was taken for;
#'   * `own_repairs`: how many of those came from `corrections`;
#'   * `strays`: text that lists the responses that match no studied item of the trial;
#'   * `outside_items`: those of them that are not in the pool;
#'   * `other_items`: the items of the list's other conditions, which have left `pool`;
#'   * `scored_as`, `dictionary`, `rows_share`, `unscored`: a record of the method. They give the
#'     task; the dictionary, or `NA` if spelling had to be exact; what conditions have in common;
#'     and the kind of response that was left out;
#'   * the other columns of [score_recognition()], empty, so that `rbind()` can join the tasks.
#'
#'   `plot()` shows each trial with its interval.
#' @family sets
#' @examples
#' typed <- data.frame(
#'   list = 1:3,
#'   shown = c("table, ice cream, pen, cup", "hat, garden, map, key", "jam, owl, bed, fig"),
#'   typed = c("Tabel icecream pen.", "key, garden, hat, cup", "")
#' )
#' scores <- score_recall(typed, pool = 500, trial = list, studied = shown, recalled = typed)
#' scores
#' scores[c("list", "repairs", "strays")]
#'
#' long <- data.frame(
#'   list = 1,
#'   trial_type = rep(c("study", "recall"), each = 3),
#'   item = c("b", "k", "q", "q", "b", "7")
#' )
#' score_recall(long, pool = letters, trial = list, outside = "drop")
#'
#' mixed <- data.frame(
#'   studied = "grief, table, panic, spoon", valence = "emotional, neutral, emotional, neutral",
#'   recalled = "panic grief spoon"
#' )
#' score_recall(mixed, pool = 500, condition = valence)
#' @export
score_recall <- function(data, pool, trial, ..., item = item, type = trial_type,
                         position = "position", studied = NULL, recalled = NULL, condition = NULL,
                         sep = NULL, typos = 1, dictionary = "en_US", corrections = NULL,
                         intrusion_code = -1, outside = "count", correction = "graded",
                         level = 0.95) {
  call <- current_env()
  check_dots()
  check_table(data)
  outside <- check_choice(outside, c("count", "drop"))
  matching <- read_matching(typos, dictionary, corrections, intrusion_code, call)
  sep <- read_separators(sep, call)
  columns <- list(
    trial = enquo(trial), item = enquo(item), type = enquo(type), position = enquo(position),
    studied = enquo(studied), recalled = enquo(recalled), condition = enquo(condition)
  )
  defaulted <- c(missing(item), missing(type), missing(position))
  absent <- setdiff(c("item", "trial_type", "position")[defaulted], names(data))
  pool <- read_pool(data, enquo(pool), call)
  lists <- read_recall(data, columns, absent, pool, sep, call)
  pool <- settle_pool(pool, lists, call)
  if (outside == "drop" && is.null(pool$items)) {
    stop_input("{.code outside = \"drop\"} needs the words of {.arg pool}, not its size.", call)
  }
  check_studied(lists, pool, call)
  check_items_differ(lists, call)
  lists$recalled <- judge_responses(lists, pool, matching, call)
  shared <- !is.null(lists$conditions)
  if (shared) {
    lists <- share_intrusions(lists, call)
    pool$of_trial <- pool$of_trial[lists$list]
  }
  counts <- c(
    count_recall(lists, pool, outside),
    dictionary = matching$dictionary$name, rows_share = if (shared) "intrusions",
    unscored = if (outside == "drop") "outside"
  )
  hint <- c(i = "Check {.arg pool}, or give its words and use {.code outside = \"drop\"}.")
  new_scores(lists$keys, counts, "free recall", correction, level, call, hint)
}

#' Read recall in whichever layout the arguments ask for
#' @param absent Character vector: default columns that the table lacks.
#' @inheritParams read_wide_recall
#' @noRd
read_recall <- function(data, columns, absent, pool, sep, call) {
  if (!rlang::quo_is_null(columns$studied) || !rlang::quo_is_null(columns$recalled)) {
    return(read_wide_recall(data, columns, pool, sep, call))
  }
  if ("position" %in% absent) columns$position <- rlang::quo(NULL)
  absent <- absent[absent != "position"]
  if (length(absent) == 0L) {
    return(read_long_recall(data, columns, call))
  }
  if (!all(c("studied", "recalled") %in% names(data))) {
    stop_input(c(
      "The table has no column{?s} called {.field {absent}}.",
      i = "Its columns are {first_few(names(data), 12L)}.",
      i = if (length(data) == 1L) "Was the file read with the right separator and header row?",
      i = "Give {.arg item} and {.arg type}, or {.arg studied} and {.arg recalled}."
    ), call)
  }
  columns[c("studied", "recalled")] <- rlang::quos("studied", "recalled")
  read_wide_recall(data, columns, pool, sep, call)
}

#' Refuse studied lists that are empty or leave the pool
#' @param lists List from a reader of recall.
#' @param pool List from `settle_pool()`.
#' @param call Environment of the user's call.
#' @noRd
check_studied <- function(lists, pool, call) {
  studied <- lists$studied
  empty <- which(tabulate(studied$trial, nrow(lists$keys)) == 0L)
  if (length(empty)) stop_input("Nothing was studied in {name_trials(lists$keys, empty)}.", call)
  refuse_items(
    vctrs::vec_slice(studied, !in_pool(studied, pool)), lists$keys,
    "Every studied item must be in {.arg pool}.", call
  )
}

#' @inheritParams check_studied
#' @noRd
check_items_differ <- function(lists, call) {
  refuse_items(vctrs::vec_slice(lists$studied, is_repeat(lists$studied)), lists$keys, c(
    "A list holds an item twice, and the method needs distinct items.",
    i = "If the items belong to different lists, add what tells those apart to {.arg trial}.",
    i = "If an answer counts only in its own position, use {.fn score_cued}."
  ), call)
}

#' Match the responses, and mark those that are `new` to their trial and those outside the pool
#' @inheritParams check_studied
#' @inheritParams match_responses
#' @return Data frame from `match_responses()`, with the logical columns `new` and `foreign`.
#' @noRd
judge_responses <- function(lists, pool, matching, call) {
  responses <- drop_non_answers(match_responses(lists, pool, matching), pool, matching$codes)
  coded <- is_loose(responses, pool, function(items) items %in% matching$codes)
  if (!any(responses$studied)) {
    check_anything_matches(vctrs::vec_slice(responses, !coded), lists$studied, pool, call)
  }
  check_lists_whole(lists, responses, pool$sizes[pool$of_trial], call)
  responses$new <- !is_repeat(responses) | coded
  wrong <- which(responses$new & !responses$studied)
  responses$foreign <- replace(
    coded, wrong, coded[wrong] | !in_pool(vctrs::vec_slice(responses, wrong), pool)
  )
  responses
}

#' The counts and items of each trial, for `new_scores()`
#' @param lists List from a reader of recall or from `share_intrusions()`, with `recalled` judged.
#' @param outside `"count"` or `"drop"`.
#' @inheritParams check_studied
#' @noRd
count_recall <- function(lists, pool, outside) {
  size <- nrow(lists$keys)
  studied <- lists$studied
  responses <- lists$recalled
  new <- responses$new
  reported <- if (outside == "drop") new & !responses$foreign else new
  count <- function(chosen) tabulate(responses$trial[chosen], size)
  other_items <- lists$other_items %||% 0
  c(unmatched_columns(responses, new & !responses$studied, responses$foreign, pool, size), list(
    pool = pool$sizes[pool$of_trial] - other_items, shown = tabulate(studied$trial, size),
    reported = count(reported), correct = count(new & responses$studied), repeats = count(!new),
    missing = 0, other_items = other_items, studied = by_trial(studied$item, studied$trial, size),
    recalled = by_trial(responses$item[reported], responses$trial[reported], size)
  ))
}

#' The columns that account for the responses which were not a studied item as they stood
#' @param responses Data frame from `match_responses()`.
#' @param strays,foreign Its rows that match no studied item, and those of them outside the pool.
#' @param size Integer: the number of trials.
#' @inheritParams check_studied
#' @noRd
unmatched_columns <- function(responses, strays, foreign, pool, size) {
  trial <- responses$trial
  repaired <- which(!is.na(responses$slip))
  repairs <- paste(responses$slip[repaired], "->", responses$item[repaired], recycle0 = TRUE)
  list(
    outside = if (is.null(pool$items)) NA else tabulate(trial[foreign], size),
    own_repairs = tabulate(trial[repaired[responses$decided[repaired]]], size),
    repairs = by_trial(repairs, trial[repaired], size, escape = FALSE),
    strays = by_trial(responses$item[strays], trial[strays], size, escape = FALSE),
    outside_items = by_trial(responses$item[foreign], trial[foreign], size)
  )
}
