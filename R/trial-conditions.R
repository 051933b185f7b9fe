# Conditions within one list. Each gets a row, and the rows share what belongs to none.

most_shared_rows <- 5e7

#' Number the conditions of some rows, refusing blanks
#' @param conditions Data frame: the user's columns.
#' @param rows Integer vector: the rows that must have a condition.
#' @param arg String that names the columns.
#' @param what String: what each of `rows` is, such as "old probe".
#' @param call Environment of the user's call.
#' @return List from `label_groups()`.
#' @noRd
number_conditions <- function(conditions, rows, arg, what, call) {
  labels <- label_rows(conditions, rows, arg, call)
  check_labelled(labels, rows, paste0("Every ", what, " must have a {.arg ", arg, "}."), call)
  labels
}

#' The parts into which conditions cut some trials
#' @param rows List of the integer vectors `trial` and `condition`, which is `NA` for none.
#' @return Data frame of `trial` and `condition`, sorted.
#' @noRd
trial_parts <- function(rows) {
  parts <- vctrs::vec_unique(vctrs::data_frame(trial = rows$trial, condition = rows$condition))
  vctrs::vec_sort(vctrs::vec_slice(parts, !is.na(parts$condition)))
}

#' Give each row to the part of its condition or, if it has none, to every part of its trial
#' @param rows Data frame with `trial` and `condition`.
#' @param parts Data frame from `trial_parts()`.
#' @param call Environment of the user's call.
#' @return `rows` in their order within each part, with the part's number as `trial`.
#' @noRd
share_rows <- function(rows, parts, call) {
  shared <- is.na(rows$condition)
  in_trial <- tabulate(parts$trial)
  copies <- replace(in_trial[rows$trial], !shared, 1L)
  if (sum(as.double(copies[shared])) > most_shared_rows) {
    stop_input(c(
      "Conditions times the rows that they share can be at most {format_count(most_shared_rows)}.",
      i = "Does {.arg condition} or {.arg lure} have a different value for each item?"
    ), call)
  }
  first <- run_starts(in_trial)[rows$trial] + 1L
  first[!shared] <- vctrs::vec_match(vctrs::vec_slice(rows[names(parts)], !shared), parts)
  part <- sequence(copies, first)
  sorted <- order(part)
  rows <- vctrs::vec_slice(rows, rep(seq_along(copies), copies)[sorted])
  rows$trial <- part[sorted]
  rows
}

#' The labels of each part: those of its trial, and then those of its condition
#' @param keys,conditions Data frames with a row for each trial, and for each condition.
#' @inheritParams share_rows
#' @noRd
part_keys <- function(keys, conditions, parts) {
  vctrs::vec_cbind(
    vctrs::vec_slice(keys, parts$trial), vctrs::vec_slice(conditions, parts$condition)
  )
}

#' Make a trial of each condition's studied items, their reports, and all the list's intrusions
#' @param lists List from a reader of recall, with `conditions`, and with `recalled` matched.
#' @param call Environment of the user's call.
#' @return `lists`, with each new trial's `list`, and the number of `other_items` in that list.
#' @noRd
share_intrusions <- function(lists, call) {
  studied <- lists$studied
  recalled <- lists$recalled
  place <- match_in_list(recalled$trial, recalled$item, studied$trial, studied$item)
  recalled$condition <- studied$condition[place]
  parts <- trial_parts(studied)
  own <- share_rows(studied, parts, call)
  list(
    keys = part_keys(lists$keys, lists$conditions, parts), list = parts$trial, studied = own,
    recalled = share_rows(recalled, parts, call),
    other_items = tabulate(studied$trial)[parts$trial] - tabulate(own$trial)
  )
}

#' The conditions of the studied items of a table that has a list in each row
#' @param columns Data frame: the rows in use of the user's `condition` columns.
#' @param parallel Logical: is there one of those for each column of studied items?
#' @param sizes Integer vector: the number of items in each row.
#' @param rows Integer vector: each row's number in the user's table.
#' @param sep String that separates the studied items, or `NULL`.
#' @param call Environment of the user's call.
#' @return List from `label_groups()`, with an `id` for each item.
#' @noRd
cell_conditions <- function(columns, parallel, sizes, rows, sep, call) {
  sets <- if (parallel) list(condition = columns) else split.default(columns, names(columns))
  labels <- lapply(sets[if (parallel) 1L else names(columns)], item_labels, sizes, rows, sep, call)
  label_rows(vctrs::new_data_frame(labels, n = sum(sizes)), seq_len(sum(sizes)), "condition", call)
}

#' A label for each item, from cells that hold one for each item or one for them all
#' @param columns Data frame of one column of cells, or with a column for each item.
#' @inheritParams cell_conditions
#' @noRd
item_labels <- function(columns, sizes, rows, sep, call) {
  pieces <- split_cells(columns, "condition", sep, call, as_text = item_text)
  pieces <- vctrs::vec_slice(pieces, !is_blank(pieces$item))
  counts <- tabulate(pieces$trial, length(sizes))
  cells <- if (is_one_column(columns)) columns[[1L]]
  # One label can have several words, but not a comma or the same word twice.
  listed <- grepl("[,;|]", cells) | tabulate(pieces$trial[is_repeat(pieces)], length(sizes)) > 0L
  each <- counts == sizes & (sizes > 1L | is.null(cells))
  single <- !each & if (is.null(cells)) counts == 1L else counts > 0L & !listed
  if (!all(each | single)) {
    stop_input(c(
      "{.arg condition} must give one label for each studied item, or one for the whole row.",
      x = "See {at_positions(rows[!each & !single], 'row')}."
    ), call)
  }
  if (!is.null(cells) && all(single)) {
    return(vctrs::vec_rep_each(cells, sizes))
  }
  firsts <- run_starts(counts)[seq_along(sizes)] + 1L
  if (!is.null(cells)) pieces$item[firsts[single]] <- item_text(cells[single])
  gsub("^[\"']|[\"']$", "", trimws(pieces$item))[sequence(sizes, firsts, by = as.integer(each))]
}

#' Refuse one list that was entered as a trial for each of its conditions
#' @param lists List from a reader of recall.
#' @param matched Data frame from `match_responses()`.
#' @param pools Numeric vector: the size of each trial's pool.
#' @param call Environment of the user's call.
#' @noRd
check_lists_whole <- function(lists, matched, pools, call) {
  right <- tabulate(matched$trial[matched$studied], length(pools))
  responses <- tabulate(matched$trial, length(pools))
  mixed <- right > 0L & right < responses
  if (!any(mixed)) {
    return(invisible())
  }
  parts <- c(
    with_copied_report(lists, mixed, responses * log(pools)),
    with_joint_report(lists$studied, matched, mixed, silent = responses == 0L)
  )
  if (length(parts)) {
    stop_input(c(
      "One report holds the words of several lists, so each list's correct words would count as
       intrusions in the others.",
      x = "See {name_trials(lists$keys, parts)}.",
      i = "If they are conditions within one list, name their column in {.arg condition}, and
           name the whole list in {.arg trial}."
    ), call)
  }
}

# A report is taken to have been entered twice if chance would repeat it less often than this.
rarest_coincidence <- 0.01

#' The trials that have the same report as another, and no studied item in common with it
#' @param mixed Logical vector: which trials have both right and wrong reports?
#' @param surprise Numeric vector: minus the log of the chance of guessing each trial's report.
#' @inheritParams check_lists_whole
#' @noRd
with_copied_report <- function(lists, mixed, surprise) {
  typed <- vctrs::vec_slice(lists$recalled, mixed[lists$recalled$trial])
  report <- vctrs::vec_group_id(by_trial(typed$item, typed$trial, length(mixed)))
  twins <- mixed & vctrs::vec_duplicate_detect(report)
  if (!any(twins)) {
    return(integer())
  }
  studied <- vctrs::vec_slice(lists$studied, twins[lists$studied$trial])
  studied$trial <- report[studied$trial]
  apart <- !report %in% studied$trial[is_repeat(studied)]
  which(twins & apart & lchoose(length(mixed), 2) - surprise < log(rarest_coincidence))
}

# Real intrusions from the next or the last list make up far less of a study's responses than this.
most_from_next_list <- 0.2

#' The trials that hold the report of a neighbour which has none, if a table is full of them
#' @param studied Data frame of `trial` and `item`.
#' @param silent Logical vector: which trials have no report?
#' @inheritParams with_copied_report
#' @inheritParams check_lists_whole
#' @noRd
with_joint_report <- function(studied, matched, mixed, silent) {
  if (!any(silent)) {
    return(integer())
  }
  unreported <- vctrs::vec_slice(studied, silent[studied$trial])
  in_neighbour <- function(items) {
    in_list(items$trial - 1L, items$item, unreported$trial, unreported$item) |
      in_list(items$trial + 1L, items$item, unreported$trial, unreported$item)
  }
  strays <- vctrs::vec_slice(matched, mixed[matched$trial] & !matched$studied)
  borrowed <- strays$trial[in_neighbour(strays)]
  # Lists from a small pool overlap, and their strays are in any list by chance.
  own <- vctrs::vec_slice(studied, studied$trial %in% borrowed)
  borrowed <- borrowed[!borrowed %in% own$trial[in_neighbour(own)]]
  if (length(borrowed) > max(2, most_from_next_list * nrow(matched))) borrowed
}
