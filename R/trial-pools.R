# The `pool` of a table of recall: a size or the items, for all trials or for each.

#' Read the `pool` argument
#' @param data Data frame.
#' @param pool Quosure.
#' @param call Environment of the user's call.
#' @return List: the distinct `sizes`; `of_row`, which of them each row has, or `NULL` for one pool;
#'   and `items`, a data frame of `row` (which pool) and `item`, or `NULL` if only sizes are known.
#'   `numbers` is there if `settle_pool()` has yet to decide what was meant.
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
  read_pool_value(value, per_row = length(value) == nrow(data), call)
}

#' @param value The evaluated `pool`, which names no column.
#' @param per_row Logical: does it have as many values as the table has rows?
#' @inheritParams read_pool
#' @noRd
read_pool_value <- function(value, per_row, call) {
  if (per_row && is.list(value)) {
    return(read_pool_column(value, call))
  }
  pool <- one_pool(value, call)
  if (per_row && is.numeric(value) && length(value) > 1L) pool$numbers <- value
  pool
}

#' The pool of each trial
#'
#' Numbers, one for each row, are the pool's items if they all differ and most studied items are
#' among them. Otherwise they are each row's size of pool.
#' @inheritParams pool_of_trials
#' @return `pool`, with `of_trial`: which of the pools each trial has.
#' @noRd
settle_pool <- function(pool, lists, call) {
  if (!is.null(pool$numbers)) {
    known <- mean(lists$studied$item %in% pool$items$item)
    are_items <- !anyDuplicated(pool$numbers) && isTRUE(known > 0.5)
    if (!are_items) pool <- read_pool_column(pool$numbers, call)
  }
  pool$of_trial <- pool_of_trials(pool, lists, call)
  pool
}

#' Is each item among the words of its trial's pool? None is, if only its size is known.
#' @param items List of the vectors `trial` and `item`.
#' @param pool List from `settle_pool()`.
#' @noRd
is_pool_word <- function(items, pool) {
  if (is.null(pool$items)) {
    return(logical(length(items$item)))
  }
  if (length(pool$sizes) == 1L) {
    return(vctrs::vec_in(items$item, pool$items$item))
  }
  in_list(pool$of_trial[items$trial], items$item, pool$items$row, pool$items$item)
}

#' Can each item be in its trial's pool? All can, if only its size is known.
#' @inheritParams is_pool_word
#' @noRd
in_pool <- function(items, pool) {
  is.null(pool$items) | is_pool_word(items, pool)
}

#' @param value The evaluated `pool`: a size, or the items.
#' @inheritParams read_pool
#' @noRd
one_pool <- function(value, call) {
  if (length(value) > 1L) {
    items <- clean_items(value, "pool", call, bare = TRUE)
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
  items <- unpack_items(lists, "pool", NULL, call)
  items <- vctrs::vec_unique(vctrs::data_frame(row = items$trial, item = items$item))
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
