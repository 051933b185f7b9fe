# The layouts of recall data. Each reader gives the same list:
#   keys      a data frame with a row for each trial
#   rows      the rows of the table that were used, and `trial`, the trial of each
#   studied   a data frame of `trial`, clean `item` and `cut`, as from `unpack_items()`
#   recalled  likewise
# With conditions, `studied` numbers each item's `condition`, and `conditions` holds their labels.
# Within a trial, items are in the order of study or of recall.

utils::globalVariables("trial_type")

#' Read a table with a row for each studied or recalled item
#' @param data Data frame.
#' @param columns List of quosures: `trial`, `item`, `type`, `position` and `condition`.
#' @param call Environment of the user's call.
#' @noRd
read_long_recall <- function(data, columns, call) {
  conditions <- select_columns(data, columns$condition, "condition", call)
  keys <- select_trials(data, columns$trial, call)
  keys <- keys[!names(keys) %in% names(conditions)]
  item <- select_column(data, columns$item, "item", call)
  type <- select_column(data, columns$type, "type", call)
  position <- optional_column(data, columns$position, "position", call)
  rows <- filled_rows(keys, list(item, type))
  item <- take_rows(clean_items(item, "item", call, bare = TRUE), rows)
  is_study <- decode_words(
    take_rows(type, rows), c(study = TRUE, recall = FALSE), "type", rows,
    "\"study\" or \"recall\"", call
  )
  trials <- number_trials(keys, rows, call, !is.na(is_study) & !is_study, "response")
  check_long_rows(item, is_study, rows, trials, call)
  studies <- which(is_study)
  recalls <- which(!is_study & !is.na(item))
  if (!is.null(position)) {
    position <- take_rows(as_numbers(position, "position", call), rows)
    studies <- order_studied(studies, trials$id, position)
    recalls <- recalls[order(trials$id[recalls], position[recalls])]
    if (length(conditions)) {
      # A report may have been copied under each condition.
      responses <- vctrs::data_frame(trial = trials$id, position = position, item = item)
      copy <- vctrs::vec_duplicate_id(vctrs::vec_slice(responses, recalls)) != seq_along(recalls)
      recalls <- recalls[!copy | is.na(position[recalls])]
    }
  }
  items <- function(chosen) {
    vctrs::data_frame(trial = trials$id[chosen], item = item[chosen], cut = "given")
  }
  lists <- list(
    keys = trials$keys, rows = rows, trial = trials$id,
    studied = items(studies), recalled = items(recalls)
  )
  if (length(conditions)) {
    labels <- number_conditions(conditions, rows[studies], "condition", "studied item", call)
    lists$studied$condition <- labels$id
    lists$conditions <- labels$keys
  }
  lists
}

#' Refuse an item that has no type, and a studied item that is blank
#' @param item,is_study Character and logical vectors with a value for each of `rows`.
#' @param trials List from `number_trials()`.
#' @inheritParams number_trials
#' @noRd
check_long_rows <- function(item, is_study, rows, trials, call) {
  untyped <- if (anyNA(is_study)) which(is.na(is_study) & !is.na(item))
  if (length(untyped)) {
    stop_input("{.arg type} is blank at {at_positions(rows[untyped], 'row')}.", call)
  }
  lost <- if (anyNA(item)) which(is_study & is.na(item))
  if (length(lost)) {
    stop_input(c(
      "A studied item cannot be blank.",
      x = "See {at_positions(rows[lost], 'row')}, in {name_trials(trials$keys, trials$id[lost])}.",
      i = "If the word is \"NA\", read the file with {.code na.strings = \"\"}."
    ), call)
  }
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

#' Read a table with a row for each trial, or for each condition of a trial
#' @param data Data frame.
#' @param columns List of quosures: `trial`, `studied`, `recalled` and, in free recall, `condition`.
#' @param pool List from `read_pool()`.
#' @param sep List from `read_separators()`.
#' @param call Environment of the user's call.
#' @noRd
read_wide_recall <- function(data, columns, pool, sep, call) {
  conditions <- select_columns(data, columns$condition, "condition", call)
  table <- read_cell_table(data, columns, call, unused = names(conditions))
  cells <- table$cells
  repeated <- which(duplicated(table$trial))
  if (length(conditions) == 0L) refuse_repeated_trials(table, repeated, call)
  unpack <- function(arg) unpack_items(cells[[arg]], arg, sep[[arg]], call)
  studied <- join_studied(unpack("studied"), pool, table$rows)
  if (is_one_column(cells$studied)) check_lists_split(studied, pool, sep[["studied"]], call)
  recalled <- unpack("recalled")
  lists <- table[c("keys", "rows", "trial")]
  if (length(conditions)) {
    labels <- cell_conditions(
      take_rows(conditions, table$rows),
      parallel = length(conditions) > 1L && length(conditions) == length(cells$studied),
      tabulate(studied$trial, length(table$rows)), table$rows, sep[["studied"]], call
    )
    studied$condition <- labels$id
    lists$conditions <- labels$keys
  }
  if (length(repeated)) {
    # The rows of one trial hold different conditions, and a report that they repeat counts once.
    parts <- trial_parts(studied)
    again <- is_repeat(list(trial = table$trial[parts$trial], item = parts$condition))
    refuse_repeated_trials(table, parts$trial[again], call)
    copy <- is_repeat(list(trial = table$trial, item = cells$recalled))
    recalled <- vctrs::vec_slice(recalled, !copy[recalled$trial])
    studied$trial <- table$trial[studied$trial]
    recalled$trial <- table$trial[recalled$trial]
  }
  c(lists, list(studied = studied, recalled = recalled))
}

#' The trials and cells of a table that has the columns `studied` and `recalled`
#' @param unused Character vector: columns that are no labels of trials.
#' @inheritParams read_wide_recall
#' @return List: `keys`, `rows` and `trial`, as from a reader of recall, and those rows' `cells`.
#' @noRd
read_cell_table <- function(data, columns, call, unused = NULL) {
  studied <- select_columns(data, columns$studied, "studied", call)
  recalled <- select_columns(data, columns$recalled, "recalled", call)
  if (length(studied) == 0L) stop_input("{.arg studied} must select a column.", call)
  named <- !rlang::quo_is_missing(columns$trial) && !rlang::quo_is_null(columns$trial)
  keys <- if (named) {
    select_groups(data, columns$trial, "trial", call)
  } else {
    others <- setdiff(names(data), c(names(studied), names(recalled), score_names))
    vctrs::new_data_frame(.subset(data, others), n = nrow(studied))
  }
  keys <- keys[!names(keys) %in% unused]
  rows <- filled_rows(if (named) keys, studied, recalled)
  trials <- if (named && length(keys)) {
    in_order_of_appearance(label_rows(keys, rows, "trial", call))
  } else {
    list(id = seq_along(rows), keys = vctrs::vec_slice(keys, rows))
  }
  if (anyDuplicated(trials$id)) trials <- number_trials(keys, rows, call)
  if (length(keys) == 0L) trials$keys$trial <- rows
  list(
    keys = trials$keys, rows = rows, trial = trials$id,
    cells = list(studied = take_rows(studied, rows), recalled = take_rows(recalled, rows))
  )
}

#' @param table List from `read_cell_table()`.
#' @param twice Integer vector, perhaps empty: its rows that repeat a trial.
#' @param call Environment of the user's call.
#' @noRd
refuse_repeated_trials <- function(table, twice, call) {
  if (length(twice)) {
    stop_input(c(
      "Each row must be a different trial.",
      x = "{.arg trial} repeats at {at_positions(table$rows[unique(twice)], 'row')}.",
      i = "See {name_trials(table$keys, table$trial[twice])}."
    ), call)
  }
}
