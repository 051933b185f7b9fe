# The order in which trials were run.

#' Each trial's place in time, with ties where `order` has them
#' @param scores The user's table.
#' @param selection Quosure: the user's `order`.
#' @param trials Data frame from `read_trials()`.
#' @param call Environment of the user's call.
#' @noRd
trial_times <- function(scores, selection, trials, call) {
  columns <- select_columns(scores, selection, "order", call)
  if (length(columns) == 0L) {
    return(row_times(scores, trials))
  }
  for (column in columns) check_label_column(column, nrow(columns), "order", call)
  columns <- slice_labels(columns, trials$row)
  columns[] <- Map(time_labels, columns, names(columns), list(call))
  times <- label_groups(columns, call)
  check_labelled(times, trials$row, "{.arg order} is missing for some trials.", call)
  as.double(times$id)
}

#' Labels whose natural order is their order in time
#'
#' Levels that R sorted as text, such as 1, 10, 2, are no order that the user chose.
#' @param labels Vector.
#' @param name String: the column.
#' @inheritParams trial_times
#' @noRd
time_labels <- function(labels, name, call) {
  if (is.factor(labels) && is_numbered(levels(labels)) && !is.unsorted(levels(labels))) {
    labels <- as.character(labels)
  }
  if (is.character(labels) && !is_numbered(unique(labels[!is_blank(labels)]))) {
    stop_input(c(
      "{.field {name}} holds text whose order in time is unclear: {first_few(unique(labels))}.",
      i = "Make it a factor with its levels in order, or convert dates with {.fn as.POSIXct}."
    ), call)
  }
  labels
}

#' Do these labels differ only in their numbers, as "s2" and "s10" do?
#'
#' Dates that do not start with the year are not numbered in this sense.
#' @param labels Character vector.
#' @noRd
is_numbered <- function(labels) {
  labels <- trimws(valid_text(labels))
  !anyNA(suppressWarnings(as.numeric(labels))) ||
    (length(unique(gsub("[0-9]+", "0", labels))) <= 1L &&
      !any(grepl("^[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]", labels)))
}

#' The order of the rows, with any labels that were sorted as text put back in numeric order
#'
#' Files that are read in order of name bring sessions as 1, 10, 11, 2.
#' @inheritParams trial_times
#' @noRd
row_times <- function(scores, trials) {
  leading <- cumsum(names(scores) %in% score_names) == 0L
  times <- trials$row
  block <- trials$group
  for (column in .subset(scores, leading)) {
    if (!is.atomic(column) || !is.null(dim(column))) next
    text <- on_distinct(column[trials$row], function(labels) valid_text(item_text(labels)))
    sorted <- order(block, times)
    within <- which(diff(block[sorted]) == 0L)
    ascends <- function(ranks) isTRUE(all(diff(ranks[sorted])[within] >= 0))
    natural <- natural_ranks(text)
    if (!ascends(natural)) {
      if (!is_numbered(unique(text)) || !ascends(vctrs::vec_rank(text, ties = "min"))) next
      times[order(block, natural, times)] <- times[sorted]
    }
    block <- vctrs::vec_group_id(vctrs::data_frame(block, natural, .name_repair = "minimal"))
  }
  as.double(times)
}
