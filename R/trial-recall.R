#' Score free recall in bits
#'
#' Turns a table of studied and recalled items into a row for each trial, with its counts and the
#' information that the report carries. See [set_information()] for the formula.
#'
#' @details
#' # Layouts
#' * **A row for each item**, as psifr keeps it: `type` says `"study"` or `"recall"`, and `item`
#'   holds the word.
#' * **A row for each trial**: `studied` and `recalled` are each a list column, typed text such as
#'   `"cat, dog; pen"`, or several columns with an item in each. Commas, semicolons, bars, tabs and
#'   line breaks separate typed items. A cell with none of them is split at spaces if it holds two
#'   known items, or if no cell of its column has such a mark, unless it is itself a known item.
#'   Give `sep` to split at that string alone.
#'
#' # Rules
#' * Letter case, spare spaces and Unicode composition do not matter. Accents and spelling do.
#'   Digit strings are text, so `"007"` is not `"7"`.
#' * A repeated response counts once. A blank response is none, and blank rows are skipped.
#' * A list with no recall keeps its row, with 0 bits.
#' * A studied item that is repeated, or is not in the pool, is an error that names the trial.
#'
#' # Choosing the pool
#' The pool is what the lists were drawn from, so far as the person could know it. Each correct
#' report gains about one bit when the pool doubles, so state the pool with your results. The limits
#' of [set_information()] hold here too.
#'
#' @inheritParams set_information
#' @param data Data frame of trials.
#' @param pool The pool's size; its words, as a vector; or a column of `data` that holds either.
#' @param trial Columns that together identify a trial, such as `c(subject, list)`. They are kept
#'   in the result, so include any condition that you will compare. dplyr's groups count too. With
#'   a row for each trial, the default keeps all other columns.
#' @param item,type Columns of the long layout: the word, and `"study"` or `"recall"`.
#' @param position Column of numbers that orders each trial's recalls in the long layout, for
#'   [stopping_curve()]. If it is `NULL`, or the default column is absent, the rows give the order.
#' @param studied,recalled Columns of the layout with a row for each trial.
#' @param sep String that separates typed items, or `NULL` for the rules under Layouts.
#' @param outside What to do with responses that are not in the pool. `"count"` makes them wrong
#'   reports. `"drop"` leaves them out of `reported`, and needs the pool's words.
#' @return A data frame with a row for each trial, in order of appearance:
#'   * the `trial` columns;
#'   * `pool`, `shown`, `reported`, `correct`: the counts;
#'   * `repeats`: responses that had already been given;
#'   * `outside`: different responses that are not in the pool; `NA` if only its size is known;
#'   * `bits` and the other columns of [set_information()];
#'   * `studied`, `recalled`, `strays`: text that lists the items studied, reported and outside the
#'     pool. Look in `strays` for misspellings;
#'   * `missing`, `criterion`, `foils`, `ratings`: used by [score_recognition()], and present so
#'     that `rbind()` can join the two tasks.
#'
#'   `plot()` shows each trial with its interval.
#' @family sets
#' @examples
#' typed <- data.frame(
#'   list = 1:3,
#'   shown = c("cat, dog, pen, cup", "hat, sun, map, key", "jam, owl, bed, fig"),
#'   typed = c("CAT, dog; cat", "key, sun, hat, cup", "")
#' )
#' score_recall(typed, pool = 500, trial = list, studied = shown, recalled = typed)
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
                         outside = "count", correction = "graded", level = 0.95) {
  check_dots()
  check_table(data)
  call <- current_env()
  outside <- check_choice(outside, c("count", "drop"))
  columns <- list(
    trial = enquo(trial), item = enquo(item), type = enquo(type), position = enquo(position),
    studied = enquo(studied), recalled = enquo(recalled)
  )
  defaulted <- c(missing(item), missing(type), missing(position))
  absent <- setdiff(c("item", "trial_type", "position")[defaulted], names(data))
  pool <- read_pool(data, enquo(pool), call)
  if (outside == "drop" && is.null(pool$items)) {
    stop_input("{.code outside = \"drop\"} needs the words of {.arg pool}, not its size.", call)
  }
  lists <- read_recall(data, columns, absent, pool$items$item, sep, call)
  hint <- c(i = "Check {.arg pool}, or give its words and use {.code outside = \"drop\"}.")
  new_scores(lists$keys, count_recall(lists, pool, outside, call), correction, level, call, hint)
}

#' Read recall in whichever layout the arguments ask for
#' @param absent Character vector: default columns that the table lacks.
#' @inheritParams read_wide_recall
#' @noRd
read_recall <- function(data, columns, absent, known, sep, call) {
  if (!rlang::quo_is_null(columns$studied) || !rlang::quo_is_null(columns$recalled)) {
    return(read_wide_recall(data, columns, known, sep, call))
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
  read_wide_recall(data, columns, known, sep, call)
}

#' The counts and items of each trial, for `new_scores()`
#' @param lists List from a reader of recall.
#' @param pool List from `read_pool()`.
#' @param outside `"count"` or `"drop"`.
#' @param call Environment of the user's call.
#' @noRd
count_recall <- function(lists, pool, outside, call) {
  size <- nrow(lists$keys)
  studied <- lists$studied
  shown <- tabulate(studied$trial, size)
  if (any(shown == 0L)) {
    stop_input("Nothing was studied in {name_trials(lists$keys, which(shown == 0L))}.", call)
  }
  pools <- pool_of_trials(pool, lists, call)
  in_pool <- function(items) {
    if (is.null(pool$items)) {
      return(rep(TRUE, nrow(items)))
    }
    in_list(pools[items$trial], items$item, pool$items$row, pool$items$item)
  }
  refuse_items(
    vctrs::vec_slice(studied, is_repeat(studied)), lists$keys,
    c("A list cannot hold an item twice.", i = "Does {.arg trial} tell all lists apart?"), call
  )
  refuse_items(
    vctrs::vec_slice(studied, !in_pool(studied)), lists$keys,
    "Every studied item must be in {.arg pool}.", call
  )

  repeated <- is_repeat(lists$recalled)
  recalled <- vctrs::vec_slice(lists$recalled, !repeated)
  inside <- in_pool(recalled)
  strays <- vctrs::vec_slice(recalled, !inside)
  if (outside == "drop") recalled <- vctrs::vec_slice(recalled, inside)
  list(
    pool = pool$sizes[pools], shown = shown, reported = tabulate(recalled$trial, size),
    correct = tabulate(recalled$trial[vctrs::vec_in(recalled, studied)], size),
    repeats = tabulate(lists$recalled$trial[repeated], size),
    outside = if (is.null(pool$items)) NA else tabulate(strays$trial, size),
    missing = 0, criterion = rep(NA_real_, size),
    studied = by_trial(studied$item, studied$trial, size),
    recalled = by_trial(recalled$item, recalled$trial, size),
    strays = by_trial(strays$item, strays$trial, size),
    foils = by_trial(NULL, size = size), ratings = by_trial(NULL, size = size)
  )
}
