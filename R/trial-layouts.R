# The layouts of recall data. Each reader gives the same list:
#   keys      a data frame with a row for each trial
#   rows      the rows of the table that were used, and `trial`, the trial of each
#   studied   a data frame of `trial` and clean `item`
#   recalled  likewise, in the order of recall within a trial

utils::globalVariables("trial_type")

#' Read a table with a row for each studied or recalled item
#' @param data Data frame.
#' @param columns List of quosures: `trial`, `item`, `type` and `position`.
#' @param call Environment of the user's call.
#' @noRd
read_long_recall <- function(data, columns, call) {
  keys <- select_groups(data, columns$trial, "trial", call)
  item <- select_column(data, columns$item, "item", call)
  type <- select_column(data, columns$type, "type", call)
  position <- optional_column(data, columns$position, "position", call)
  rows <- filled_rows(keys, list(item, type))
  trials <- number_trials(keys, rows, call)
  items <- vctrs::data_frame(trial = trials$id, item = clean_items(item, "item", call)[rows])
  is_study <- decode_words(
    vctrs::vec_slice(type, rows), c(study = TRUE, recall = FALSE), "type", rows,
    "\"study\" or \"recall\"", call
  )
  blank <- is.na(items$item)
  untyped <- which(is.na(is_study) & !blank)
  if (length(untyped)) {
    stop_input("{.arg type} is blank at {at_positions(rows[untyped], 'row')}.", call)
  }
  lost <- which(is_study & blank)
  if (length(lost)) {
    stop_input(c(
      "A studied item cannot be blank.",
      x = "See {at_positions(rows[lost], 'row')}, in {name_trials(trials$keys, trials$id[lost])}.",
      i = "If the word is \"NA\", read the file with {.code na.strings = \"\"}."
    ), call)
  }
  recalls <- which(!is_study & !blank)
  if (!is.null(position)) {
    recalls <- recalls[order(as_numbers(position, "position", call)[rows[recalls]])]
  }
  list(
    keys = trials$keys, rows = rows, trial = trials$id,
    studied = vctrs::vec_slice(items, which(is_study)), recalled = vctrs::vec_slice(items, recalls)
  )
}

#' One selected column, or `NULL` if none was selected
#' @inheritParams select_column
#' @noRd
optional_column <- function(data, selection, arg, call) {
  if (!rlang::quo_is_null(selection)) select_column(data, selection, arg, call)
}

#' Read a table with a row for each trial
#' @param data Data frame.
#' @param columns List of quosures: `trial`, `studied` and `recalled`.
#' @param known Character vector: the clean items of the pool, if given.
#' @param sep The user's option.
#' @param call Environment of the user's call.
#' @noRd
read_wide_recall <- function(data, columns, known, sep, call) {
  if (!is.null(sep) && (!rlang::is_string(sep) || !utf8::utf8_valid(sep))) {
    stop_input("{.arg sep} must be one string, not {describe(sep)}.", call)
  }
  studied <- select_columns(data, columns$studied, "studied", call)
  recalled <- select_columns(data, columns$recalled, "recalled", call)
  labelled <- !rlang::quo_is_missing(columns$trial) && !rlang::quo_is_null(columns$trial)
  keys <- if (labelled) {
    select_groups(data, columns$trial, "trial", call)
  } else {
    others <- setdiff(names(data), c(names(studied), names(recalled), score_names))
    vctrs::new_data_frame(.subset(data, others), n = nrow(studied))
  }
  rows <- filled_rows(keys, studied, recalled, list(rep(NA, nrow(keys))))
  keys <- vctrs::vec_slice(keys, rows)
  if (length(keys) == 0L) keys$trial <- rows
  trials <- number_groups(keys)
  twice <- which(labelled & duplicated(trials$id))
  if (length(twice)) {
    stop_input(c(
      "Each row must be a different trial.",
      x = "{.arg trial} repeats at {at_positions(rows[twice], 'row')}.",
      i = "See {name_trials(keys, twice)}."
    ), call)
  }
  unpack <- function(lists, arg, known) {
    items <- unpack_items(vctrs::vec_slice(lists, rows), arg, known, sep, call)
    stats::setNames(items, c("trial", "item"))
  }
  studied <- unpack(studied, "studied", known)
  list(
    keys = vctrs::vec_slice(trials$keys, trials$id), rows = rows, trial = seq_along(rows),
    studied = studied, recalled = unpack(recalled, "recalled", union(known, studied$item))
  )
}

#' Read the `pool` argument
#' @param data Data frame.
#' @param pool Quosure.
#' @param call Environment of the user's call.
#' @return List: the distinct `sizes`; `of_row`, which of them each row has, or `NULL` for one pool;
#'   and `items`, a data frame of `row` (which pool) and `item`, or `NULL` if only sizes are known.
#' @noRd
read_pool <- function(data, pool, call) {
  if (rlang::quo_is_missing(pool)) {
    stop_input("{.arg pool} is missing: give its size, its words or a column.", call)
  }
  value <- rethrow_input(
    rlang::eval_tidy(pool, data), "{.arg pool} must be a size, the words or a column.", call
  )
  named <- if (rlang::quo_is_symbol(pool)) rlang::as_name(pool)
  if (rlang::is_string(value) && !isTRUE(named %in% names(data))) named <- value
  if (isTRUE(named %in% names(data))) {
    return(read_pool_column(data[[named]], call))
  }
  if (is.data.frame(value) && length(value) == 1L) value <- value[[1L]]
  if (is_pool_column(value, nrow(data))) read_pool_column(value, call) else one_pool(value, call)
}

#' Is this a value for each row? The symbols of one pool would not repeat.
#' @param value The evaluated `pool`.
#' @param rows Integer: the rows of the table.
#' @noRd
is_pool_column <- function(value, rows) {
  length(value) == rows && (is.list(value) || (is.numeric(value) && anyDuplicated(value) > 0L))
}

#' @param value The evaluated `pool`: a size, or the items.
#' @inheritParams read_pool
#' @noRd
one_pool <- function(value, call) {
  if (length(value) > 1L) {
    items <- clean_items(value, "pool", call)
    items <- unique(items[!is.na(items)])
    return(list(sizes = length(items), items = vctrs::data_frame(row = 1L, item = items)))
  }
  if (rlang::is_string(value) && grepl("[,; ]\\D", value, useBytes = TRUE)) {
    return(read_pool_column(value, call)[c("sizes", "items")])
  }
  list(sizes = check_number(value, 1, largest_pool, whole = TRUE, arg = "pool", call = call))
}

#' @param column Vector or list: a size or the items, for each row.
#' @inheritParams read_pool
#' @noRd
read_pool_column <- function(column, call) {
  distinct <- vctrs::vec_unique(column)
  distinct <- vctrs::vec_slice(distinct, !is_blank(distinct))
  of_row <- vctrs::vec_match(column, distinct)
  if (!is.list(column) && !any(grepl("[^0-9][,; \n]|[,; \n][^0-9]", distinct, useBytes = TRUE))) {
    as_numbers(column, "pool", call)
    return(list(sizes = as_numbers(distinct, "pool", call), of_row = of_row))
  }
  lists <- vctrs::new_data_frame(list(pool = distinct), n = vctrs::vec_size(distinct))
  items <- vctrs::vec_unique(unpack_items(lists, "pool", NULL, NULL, call))
  list(sizes = tabulate(items$row, nrow(lists)), of_row = of_row, items = items)
}

#' Which of the pools each trial has
#' @param pool List from `read_pool()`.
#' @param lists List from a reader of recall.
#' @param call Environment of the user's call.
#' @noRd
pool_of_trials <- function(pool, lists, call) {
  if (is.null(pool$of_row)) {
    return(rep(1L, nrow(lists$keys)))
  }
  of_row <- pool$of_row[lists$rows]
  of_trial <- rep(NA_integer_, nrow(lists$keys))
  of_trial[lists$trial[!is.na(of_row)]] <- of_row[!is.na(of_row)]
  unclear <- c(which(is.na(of_trial)), lists$trial[which(of_row != of_trial[lists$trial])])
  if (length(unclear)) {
    stop_input(c(
      "Each trial must have one {.arg pool}.",
      x = "It is missing or changes in {name_trials(lists$keys, unclear)}."
    ), call)
  }
  of_trial
}
