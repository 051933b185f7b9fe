#' Score cued and serial recall in bits
#'
#' Scores tasks in which an answer is right only in its own place: paired associates, serial recall
#' and digit span. It gives a row for each trial with its counts and its information. `bits` says
#' how much the answers tell about which item went with which cue or position. A right answer among
#' others that are all right is worth `log2(pool)` bits, a blank is worth nothing, and wrong answers
#' cost some. Guessing gives about 0.
#'
#' Go on to [series_information()] for means, and to [position_information()] for the serial
#' position curve. For recall in any order, use [score_recall()].
#'
#' @details
#' # Two layouts
#' * **A row for each cue.** `studied` holds the right answer and `recalled` the one given. The rows
#'   that share their `trial` make one trial.
#' * **A row for each trial.** `studied` and `recalled` are each a column of text such as
#'   `"4, 7, 4, 1"`, a list column, or several columns with an item in each. The first answer is
#'   compared with the first item, and so on. Answers past the end of the list are not counted.
#'
#' The cells are read as lists if most hold several items. If most right answers are phrases, give
#' them as `pool`, or give a `sep` that none of them holds.
#'
#' A blank keeps its place: `"4,,4,1"`, `"4 - 4 1"` and `"4 ? 4 1"` all leave out the second item.
#' So do words such as `"blank"`, `"pass"` and `"don't know"`, unless they are items. Items may
#' repeat. Text is split, and responses are matched with the trial's items, as in [score_recall()].
#'
#' # The measure
#' A guess is right with a chance of 1 in `pool`, so by chance the number correct is binomial. The
#' rest is as in [set_information()]. The right item in the wrong place counts as a wrong answer and
#' earns nothing. If the person knows that no item repeats, and the pool is little larger than the
#' list, later answers can be found by elimination and the bits are too high.
#'
#' @inheritParams score_recall
#' @param pool The items that an answer could be, such as the ten digits: their number, the items as
#'   a vector, or a column of `data` that holds either.
#' @param trial Columns that together identify a trial, such as `c(subject, list)`. They are kept in
#'   the result. Include any condition that you will compare, even one that varies within a list.
#'   dplyr's groups count too. By default each row is a trial, and keeps all other columns.
#' @param studied,recalled Columns that hold the right answers, and the answers given.
#' @param position Column of numbers that puts a trial's cues in the order of study. If it is
#'   `NULL`, or the default column is absent, the rows give the order.
#' @return A data frame with a row for each trial, and the columns of [score_recall()]. Here `shown`
#'   counts the cues, `reported` the answers, and `missing` the blanks, which `recalled` lists as
#'   `_`.
#' @family sets
#' @examples
#' pairs <- data.frame(
#'   list = rep(1:2, each = 3),
#'   cue = c("king", "moon", "fork", "lamp", "road", "coat"),
#'   target = c("garden", "pencil", "horse", "river", "table", "ice cream"),
#'   answer = c("gardn", "", "pencil", "river", "table", "icecream")
#' )
#' score_cued(pairs, pool = 500, trial = list, studied = target, recalled = answer)
#'
#' span <- data.frame(digits = c("4741", "58326", "917735"), typed = c("4741", "58236", "91--35"))
#' score_cued(span, pool = 10, studied = digits, recalled = typed, sep = "")
#' @export
score_cued <- function(data, pool, trial, ..., studied = "studied", recalled = "recalled",
                       position = "position", sep = NULL, typos = 1, dictionary = "en_US",
                       corrections = NULL, correction = "graded", level = 0.95) {
  call <- current_env()
  check_dots()
  check_table(data)
  matching <- read_matching(typos, dictionary, corrections, NULL, call)
  columns <- list(trial = enquo(trial), studied = enquo(studied), recalled = enquo(recalled))
  if (missing(trial) && inherits(data, "grouped_df")) columns$trial <- rlang::quo(c())
  position <- if (missing(position)) {
    data[["position"]]
  } else {
    optional_column(data, enquo(position), "position", call)
  }
  pool <- read_pool(data, enquo(pool), call)
  lists <- read_cued(data, columns, position, pool, read_separators(sep, call), call)
  pool <- settle_pool(pool, lists, call)
  check_cues(lists, pool, call)
  answers <- match_answers(lists, pool, matching)
  counts <- c(count_cued(lists, answers, pool, call), dictionary = matching$dictionary$name)
  new_scores(lists$keys, counts, "cued recall", correction, level, call)
}

#' Read a table of cued or serial recall
#' @param position The user's column, or `NULL`.
#' @inheritParams read_wide_recall
#' @return The list that a reader of recall gives. Blank answers keep their place, as `no_answer`.
#' @noRd
read_cued <- function(data, columns, position, pool, sep, call) {
  table <- read_cell_table(data, columns, call)
  cells <- table$cells
  repeated <- anyDuplicated(table$trial) > 0L
  unpack <- function(arg) unpack_items(cells[[arg]], arg, sep[[arg]], call, in_place = TRUE)
  studied <- if (may_hold_lists(cells$studied, sep[["studied"]])) {
    join_studied(unpack("studied"), pool, table$rows)
  }
  if (length(studied) && holds_lists(cells$studied, studied, sep[["studied"]], repeated)) {
    refuse_repeated_trials(table, which(duplicated(table$trial)), call)
    recalled <- unpack("recalled")
    # Cutting a phrase into its words would move every later answer.
    recalled$cut[recalled$cut == "marks"] <- "given"
    studied <- drop_trailing_blanks(studied)
  } else {
    sorted <- order(table$trial)
    if (repeated && !is.null(position)) {
      position <- take_rows(as_numbers(position, "position", call), table$rows)
      sorted <- order_studied(sorted, table$trial, position)
    }
    whole <- function(arg) whole_cells(cells[[arg]], table$trial, sorted, arg, call)
    studied <- whole("studied")
    recalled <- whole("recalled")
    if (is.null(sep[["studied"]])) {
      check_lists_split(list(trial = sorted, item = studied$item), pool, NULL, call)
    }
  }
  recalled$item[is.na(recalled$item)] <- no_answer
  c(table[c("keys", "rows", "trial")], list(studied = studied, recalled = recalled))
}

#' Could most cells hold several items? If not, splitting them would double the time for nothing.
#' @inheritParams holds_lists
#' @noRd
may_hold_lists <- function(cells, sep) {
  signed <- function(values) grepl("[^a-zA-Z0-9]", item_text(values), perl = TRUE, useBytes = TRUE)
  !is_one_column(cells) || !is.null(sep) || isTRUE(mean(on_distinct(cells[[1L]], signed)) > 0.5)
}

#' Do the studied cells hold lists, rather than one answer each?
#' @param cells Data frame: the user's columns.
#' @param items Data frame from `unpack_items()`.
#' @param sep String that separates the items, or `NULL`.
#' @param repeated Logical: has any trial several rows? Two words in a cell are then one answer.
#' @noRd
holds_lists <- function(cells, items, sep, repeated) {
  sizes <- tabulate(items$trial, nrow(cells))
  if (!is_one_column(cells) || !is.null(sep)) {
    return(any(sizes > 1L) || !is_one_column(cells))
  }
  isTRUE(mean(sizes > 1L + repeated) > 0.5)
}

#' A column with one item in each cell, in the form of `unpack_items()`
#' @param cells Data frame: the user's columns.
#' @param trial Integer vector: each row's trial.
#' @param sorted Integer vector: the rows, in the order to take them.
#' @inheritParams unpack_items
#' @noRd
whole_cells <- function(cells, trial, sorted, arg, call) {
  if (!is_one_column(cells)) {
    stop_input("With a row for each cue, {.arg {arg}} must be one column of items.", call)
  }
  item <- clean_items(cells[[1L]], arg, call, bare = TRUE)
  vctrs::data_frame(trial = trial[sorted], item = item[sorted], cut = "given")
}

#' Leave out the blanks after each trial's last item, as in short lists in a wide table
#' @param items Data frame of `trial` and `item`, sorted by trial.
#' @noRd
drop_trailing_blanks <- function(items) {
  filled <- which(!is.na(items$item))
  last <- integer(max(0L, items$trial))
  last[items$trial[filled]] <- filled
  vctrs::vec_slice(items, seq_len(nrow(items)) <= last[items$trial])
}

#' Refuse lists that are empty, have a blank item or do not fit the pool
#' @inheritParams check_studied
#' @noRd
check_cues <- function(lists, pool, call) {
  studied <- lists$studied
  blank <- studied$trial[is.na(studied$item)]
  if (length(blank)) {
    stop_input("A studied item is blank in {name_trials(lists$keys, blank)}.", call)
  }
  check_studied(lists, pool, call)
  distinct <- tabulate(studied$trial[!is_repeat(studied)], nrow(lists$keys))
  crowded <- which(distinct > pool$sizes[pool$of_trial])
  if (length(crowded)) {
    stop_input(
      "There are more different items than {.arg pool} in {name_trials(lists$keys, crowded)}.", call
    )
  }
}

#' Match the answers with their trials' items, and find each one's place
#' @inheritParams match_responses
#' @return Data frame from `match_responses()`, with `target`: the row of the studied item in the
#'   same place, or `NA` past the end of the list.
#' @noRd
match_answers <- function(lists, pool, matching) {
  answers <- match_responses(lists, pool, matching)
  blank <- is_mark(answers, pool) | says_nothing(answers, pool)
  answers$item[blank] <- no_answer
  answers$slip[blank] <- NA
  answers$target <- same_place(answers$trial, lists$studied$trial)
  answers
}

#' For each answer, the studied item in the same place of the same trial, or `NA`
#' @param answered,studied Sorted integer vectors: the trial of each answer, and of each item.
#' @noRd
same_place <- function(answered, studied) {
  sizes <- tabulate(studied)
  place <- place_in_run(answered)
  replace(run_starts(sizes)[answered] + place, place > sizes[answered], NA)
}

#' The counts and items of each trial, for `new_scores()`
#' @param answers Data frame from `match_answers()`.
#' @inheritParams check_studied
#' @noRd
count_cued <- function(lists, answers, pool, call) {
  size <- nrow(lists$keys)
  studied <- lists$studied
  given <- answers$item != no_answer
  if (!any(answers$studied)) {
    check_anything_matches(vctrs::vec_slice(answers, given), studied, pool, call)
  }
  counted <- which(given & !is.na(answers$target))
  in_place <- replace(rep(no_answer, nrow(studied)), answers$target[counted], answers$item[counted])
  strays <- which(given & !answers$studied)
  foreign <- strays[!in_pool(vctrs::vec_slice(answers, strays), pool)]
  shown <- tabulate(studied$trial, size)
  reported <- tabulate(answers$trial[counted], size)
  c(unmatched_columns(answers, strays, foreign, pool, size), list(
    pool = pool$sizes[pool$of_trial], shown = shown, reported = reported,
    correct = tabulate(studied$trial[in_place == studied$item], size),
    repeats = 0, missing = shown - reported,
    studied = by_trial(studied$item, studied$trial, size),
    recalled = by_trial(in_place, studied$trial, size)
  ))
}
