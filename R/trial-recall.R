#' Score free recall in bits
#'
#' Takes a table of what was studied and what was recalled, and gives a row for each trial with its
#' counts and its information. `bits` says how far the report narrows down which list was shown:
#' each bit halves the number of possible lists. Correct reports raise it, wrong ones lower it, and
#' guessing gives about 0. Nine words of 16, from a pool of 1,600 and with no errors, are about 64
#' bits.
#'
#' The order of recall earns nothing here; [order_information()] measures it. Do not use this
#' function if a list can hold the same item twice. One trial says little about a person, so go on
#' to [series_information()] for means.
#'
#' @details
#' # Two layouts
#' * **A row for each item.** `type` says `"study"` or `"recall"`, and `item` holds the word. The
#'   default column names are those of the Python package psifr.
#' * **A row for each trial.** `studied` and `recalled` are each a column of text such as
#'   `"cat, dog, pen"`, a list column, or several columns with an item in each.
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
#' * A slip of the keyboard is repaired. A response of four or more letters counts as a studied item
#'   if it is one edit from exactly one item of its trial. An edit adds, drops or changes a letter,
#'   or swaps two neighbours. A response is left alone if it is itself in the pool or studied
#'   anywhere in the table. Items with digits, strings of consonants and text of over 100
#'   characters are never repaired.
#' * **Use `typos = 0` for transcribed speech**, where a near miss is a real error, and for nonwords
#'   whose exact spelling is what is tested.
#' * A repeated response counts once. A blank, `"n/a"` or a lone `"?"` is no response. Nor is
#'   `"none"`, `"nothing"`, `"NA"`, `"NaN"` or `"null"`, if it is all that a trial holds and is no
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
#'   in the result, so include any condition that you will compare. dplyr's groups count too. With
#'   a row for each trial, the default keeps all other columns.
#' @param item,type Columns of the layout with a row for each item: the word, and `"study"` or
#'   `"recall"`.
#' @param position Column of numbers that gives the order of study and of recall in that layout. If
#'   it is `NULL`, or the default column is absent, the rows give the order.
#' @param studied,recalled Columns of the layout with a row for each trial.
#' @param sep String that separates the items in a cell, or `NULL` for the rules below. `""` makes
#'   each character an item, as in digit span. To set the two columns apart, name them:
#'   `c(studied = ";", recalled = " ")`. A column that is not named follows the rules.
#' @param typos Number: 1 repairs slips of one edit, and 0 matches spelling exactly.
#' @param intrusion_code Vector of codes that stand for any wrong word, or `NULL`. Each use of such
#'   a code is a new report and not a repeat, unless the code is itself a studied item.
#' @param outside What to do with responses that are not in the pool. `"count"` makes them wrong
#'   reports. `"drop"` leaves them out of `reported`, and needs the pool's words.
#' @return A data frame with a row for each trial, in order of appearance:
#'   * the `trial` columns;
#'   * `pool`, `shown`, `reported`, `correct`: the counts;
#'   * `repeats`: responses that had already been given;
#'   * `outside`: different responses that are not in the pool; `NA` if only its size is known;
#'   * `bits` and the other columns of [set_information()];
#'   * `studied`, `recalled`: text that lists the items studied and reported, in order;
#'   * `repairs`: text that lists each slip with the item that it was taken for;
#'   * `strays`: text that lists the responses that match no studied item of the trial;
#'   * `outside_items`: those of them that are not in the pool;
#'   * the other columns of [score_recognition()], empty, so that `rbind()` can join the two tasks.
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
#' @export
score_recall <- function(data, pool, trial, ..., item = item, type = trial_type,
                         position = "position", studied = NULL, recalled = NULL, sep = NULL,
                         typos = 1, intrusion_code = -1, outside = "count", correction = "graded",
                         level = 0.95) {
  call <- current_env()
  check_dots()
  check_table(data)
  outside <- check_choice(outside, c("count", "drop"))
  typos <- check_number(typos, 0, 1, whole = TRUE)
  sep <- read_separators(sep, call)
  codes <- clean_items(intrusion_code %||% character(), "intrusion_code", call, bare = TRUE)
  columns <- list(
    trial = enquo(trial), item = enquo(item), type = enquo(type), position = enquo(position),
    studied = enquo(studied), recalled = enquo(recalled)
  )
  defaulted <- c(missing(item), missing(type), missing(position))
  absent <- setdiff(c("item", "trial_type", "position")[defaulted], names(data))
  pool <- read_pool(data, enquo(pool), call)
  lists <- read_recall(data, columns, absent, pool, sep, call)
  pool <- settle_pool(pool, lists$studied, call)
  if (outside == "drop" && is.null(pool$items)) {
    stop_input("{.code outside = \"drop\"} needs the words of {.arg pool}, not its size.", call)
  }
  pool$of_trial <- pool_of_trials(pool, lists, call)
  check_studied(lists, pool, call)
  words <- pool$items$item %||% character()
  lists$recalled <- match_responses(lists$recalled, lists$studied, words, codes, typos)
  counts <- count_recall(lists, pool, codes, outside, call)
  hint <- c(i = "Check {.arg pool}, or give its words and use {.code outside = \"drop\"}.")
  new_scores(lists$keys, counts, correction, level, call, hint)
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

#' Refuse studied lists that are empty, repeat an item or leave the pool
#' @param lists List from a reader of recall.
#' @param pool List from `read_pool()`, with `of_trial`: which pool each trial has.
#' @param call Environment of the user's call.
#' @noRd
check_studied <- function(lists, pool, call) {
  studied <- lists$studied
  empty <- which(tabulate(studied$trial, nrow(lists$keys)) == 0L)
  if (length(empty)) stop_input("Nothing was studied in {name_trials(lists$keys, empty)}.", call)
  refuse_items(vctrs::vec_slice(studied, is_repeat(studied)), lists$keys, c(
    "A list holds an item twice, and the method needs distinct items.",
    i = "If the items belong to different lists, add what tells those apart to {.arg trial}."
  ), call)
  refuse_items(
    vctrs::vec_slice(studied, !in_pool(studied, pool)), lists$keys,
    "Every studied item must be in {.arg pool}.", call
  )
}

#' Is each item in its trial's pool? All are, if only its size is known.
#' @param items Data frame of `trial` and `item`.
#' @inheritParams check_studied
#' @noRd
in_pool <- function(items, pool) {
  if (is.null(pool$items)) {
    return(rep(TRUE, nrow(items)))
  }
  if (length(pool$sizes) == 1L) {
    return(vctrs::vec_in(items$item, pool$items$item))
  }
  in_list(pool$of_trial[items$trial], items$item, pool$items$row, pool$items$item)
}

#' The counts and items of each trial, for `new_scores()`
#' @param lists List from a reader of recall, with `recalled` from `match_responses()`.
#' @param codes Character vector: the clean codes for intrusions.
#' @param outside `"count"` or `"drop"`.
#' @inheritParams check_studied
#' @noRd
count_recall <- function(lists, pool, codes, outside, call) {
  size <- nrow(lists$keys)
  studied <- lists$studied
  responses <- lists$recalled
  coded <- responses$item %in% codes
  if (any(coded)) coded <- coded & !responses$item %in% intersect(codes, studied$item)
  if (!any(responses$studied)) {
    check_anything_matches(vctrs::vec_slice(responses, !coded), studied, pool, call)
  }
  new <- !is_repeat(responses) | coded
  wrong <- which(new & !responses$studied)
  foreign <- wrong[coded[wrong] | !in_pool(vctrs::vec_slice(responses, wrong), pool)]
  reported <- if (outside == "drop") replace(new, foreign, FALSE) else new
  repaired <- which(!is.na(responses$slip))
  repairs <- paste(responses$slip[repaired], "->", responses$item[repaired], recycle0 = TRUE)

  count <- function(chosen) tabulate(responses$trial[chosen], size)
  items <- function(chosen, escape = TRUE) {
    by_trial(responses$item[chosen], responses$trial[chosen], size, escape)
  }
  list(
    pool = pool$sizes[pool$of_trial], shown = tabulate(studied$trial, size),
    reported = count(reported), correct = count(new & responses$studied), repeats = count(!new),
    outside = if (is.null(pool$items)) NA else count(foreign), missing = 0,
    studied = by_trial(studied$item, studied$trial, size), recalled = items(reported),
    repairs = by_trial(repairs, responses$trial[repaired], size, escape = FALSE),
    strays = items(wrong, escape = FALSE), outside_items = items(foreign)
  )
}
