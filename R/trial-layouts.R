# The layouts of recall data. Each reader gives the same list:
#   keys      a data frame with a row for each trial
#   rows      the rows of the table that were used, and `trial`, the trial of each
#   studied   a data frame of `trial`, clean `item` and `cut`, as from `unpack_items()`
#   recalled  likewise
# Within a trial, items are in the order of study or of recall.

utils::globalVariables("trial_type")

#' Read a table with a row for each studied or recalled item
#' @param data Data frame.
#' @param columns List of quosures: `trial`, `item`, `type` and `position`.
#' @param call Environment of the user's call.
#' @noRd
read_long_recall <- function(data, columns, call) {
  keys <- select_trials(data, columns$trial, call)
  item <- select_column(data, columns$item, "item", call)
  type <- select_column(data, columns$type, "type", call)
  position <- optional_column(data, columns$position, "position", call)
  rows <- filled_rows(keys, list(item, type))
  trials <- number_trials(keys, rows, call)
  item <- take_rows(clean_items(item, "item", call, bare = TRUE), rows)
  is_study <- decode_words(
    take_rows(type, rows), c(study = TRUE, recall = FALSE), "type", rows,
    "\"study\" or \"recall\"", call
  )
  blank <- is.na(item)
  untyped <- if (anyNA(is_study)) which(is.na(is_study) & !blank)
  if (length(untyped)) {
    stop_input("{.arg type} is blank at {at_positions(rows[untyped], 'row')}.", call)
  }
  lost <- if (any(blank)) which(is_study & blank)
  if (length(lost)) {
    stop_input(c(
      "A studied item cannot be blank.",
      x = "See {at_positions(rows[lost], 'row')}, in {name_trials(trials$keys, trials$id[lost])}.",
      i = "If the word is \"NA\", read the file with {.code na.strings = \"\"}."
    ), call)
  }
  studies <- which(is_study)
  recalls <- which(!is_study & !blank)
  if (!is.null(position)) {
    position <- take_rows(as_numbers(position, "position", call), rows)
    studies <- order_studied(studies, trials$id, position)
    recalls <- recalls[order(trials$id[recalls], position[recalls])]
  }
  items <- function(chosen) {
    vctrs::data_frame(trial = trials$id[chosen], item = item[chosen], cut = "given")
  }
  list(
    keys = trials$keys, rows = rows, trial = trials$id,
    studied = items(studies), recalled = items(recalls)
  )
}

#' The columns that identify a trial. With dplyr's groups, none need be named.
#' @inheritParams select_column
#' @noRd
select_trials <- function(data, selection, call) {
  if (rlang::quo_is_missing(selection) && inherits(data, "grouped_df")) {
    selection <- rlang::quo(NULL)
  }
  select_groups(data, selection, "trial", call)
}

#' Put each trial's studied items in order of position
#'
#' A trial whose positions repeat or are missing keeps the order of its rows. Positions repeat when
#' several lists are recalled together at the end of a session.
#' @param studies Integer vector: the studied rows.
#' @param trial,position Vectors with a value for each row.
#' @noRd
order_studied <- function(studies, trial, position) {
  sorted <- studies[order(trial[studies], position[studies])]
  if (identical(sorted, studies)) {
    return(studies)
  }
  tied <- c(FALSE, diff(trial[sorted]) == 0L & diff(position[sorted]) == 0)
  unclear <- trial[sorted[tied | is.na(position[sorted])]]
  position[trial %in% unclear] <- 0
  studies[order(trial[studies], position[studies])]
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
#' @param pool List from `read_pool()`.
#' @param sep List from `read_separators()`.
#' @param call Environment of the user's call.
#' @noRd
read_wide_recall <- function(data, columns, pool, sep, call) {
  studied <- select_columns(data, columns$studied, "studied", call)
  recalled <- select_columns(data, columns$recalled, "recalled", call)
  if (length(studied) == 0L) stop_input("{.arg studied} must select a column.", call)
  if (rlang::quo_is_missing(columns$trial) || rlang::quo_is_null(columns$trial)) {
    rows <- filled_rows(studied, recalled)
    others <- setdiff(names(data), c(names(studied), names(recalled), score_names))
    keys <- vctrs::vec_slice(vctrs::new_data_frame(.subset(data, others), n = nrow(studied)), rows)
  } else {
    keys <- select_groups(data, columns$trial, "trial", call)
    rows <- filled_rows(keys, studied, recalled)
    keys <- distinct_trials(keys, rows, call)
  }
  if (length(keys) == 0L) keys$trial <- rows
  unpack <- function(cells, arg) unpack_items(take_rows(cells, rows), arg, sep[[arg]], call)
  items <- join_studied(unpack(studied, "studied"), pool$items$item %||% character())
  if (length(studied) == 1L && is.atomic(studied[[1L]])) {
    check_lists_split(items, pool, sep[["studied"]], call)
  }
  list(
    keys = keys, rows = rows, trial = seq_along(rows),
    studied = items, recalled = unpack(recalled, "recalled")
  )
}

#' The clean labels of rows that must each be a different trial
#' @inheritParams number_trials
#' @noRd
distinct_trials <- function(keys, rows, call) {
  if (length(keys) == 0L) {
    return(vctrs::vec_slice(keys, rows))
  }
  trials <- label_rows(keys, rows, "trial", call)
  keys <- vctrs::vec_slice(trials$keys, trials$id)
  twice <- which(duplicated(trials$id))
  if (length(twice)) {
    stop_input(c(
      "Each row must be a different trial.",
      x = "{.arg trial} repeats at {at_positions(rows[twice], 'row')}.",
      i = "See {name_trials(keys, twice)}."
    ), call)
  }
  keys
}
