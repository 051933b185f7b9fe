# What all tasks share: telling trials apart, and the table of scores.

#' The rows of a table that are not blank in all the columns that are used
#' @param ... Data frames or lists of columns.
#' @return Integer vector of row numbers.
#' @noRd
filled_rows <- function(...) {
  columns <- c(...)
  rows <- seq_len(vctrs::vec_size(columns[[1L]]))
  blank <- blank_rows(columns)
  if (length(blank)) rows[-blank] else rows
}

#' Some rows of a vector or data frame, with no copy if they are all of its rows
#' @param x Vector or data frame.
#' @param rows Integer vector from `filled_rows()`.
#' @noRd
take_rows <- function(x, rows) {
  if (length(rows) < vctrs::vec_size(x)) vctrs::vec_slice(x, rows) else x
}

#' Number the trials of a table that has several rows for each, in order of appearance
#' @param keys Data frame: the columns that identify a trial.
#' @param rows Integer vector: the rows to use.
#' @param call Environment of the user's call.
#' @param shared Logical vector: which of `rows` would conditions share? `NULL` if there are none.
#' @param what String: what those rows are, such as "new probe".
#' @return List: the `id` of each of `rows`, and the `keys` of each trial.
#' @noRd
number_trials <- function(keys, rows, call, shared = NULL, what = NULL) {
  trials <- label_rows(keys, rows, "trial", call)
  if (length(shared)) check_shared_labelled(trials, rows, shared, what, call)
  check_labelled(trials, rows, c(
    "Every row must say which trial it belongs to.",
    i = "Fill labels down if the file gives each only once."
  ), call)
  in_order_of_appearance(trials)
}

#' @param groups List from `label_groups()`.
#' @noRd
in_order_of_appearance <- function(groups) {
  seen <- vctrs::vec_unique(groups$id)
  list(id = order(seen)[groups$id], keys = vctrs::vec_slice(groups$keys, seen))
}

condition_hint <- "If only the studied items have a condition, name its column in {.arg condition}
                   and not in {.arg trial}."

#' Refuse a trial label that is blank only in rows that conditions would share
#' @param trials List from `label_groups()`.
#' @inheritParams number_trials
#' @noRd
check_shared_labelled <- function(trials, rows, shared, what, call) {
  for (name in names(trials$keys)[vapply(trials$keys, anyNA, NA)]) {
    blank <- is.na(trials$keys[[name]])[trials$id]
    if (all(shared[blank])) {
      stop_input(c(
        "{.field {name}} is blank for {if (all(blank[shared])) 'every' else 'a'} {what}.",
        x = "See {at_positions(rows[blank], 'row')}.", i = condition_hint
      ), call)
    }
  }
}

#' `label_groups()` for some rows of the user's columns
#' @param arg String that names the columns.
#' @inheritParams number_trials
#' @noRd
label_rows <- function(keys, rows, arg, call) {
  for (column in keys) check_label_column(column, nrow(keys), arg, call)
  if (length(keys) == 0L) {
    return(label_groups(take_rows(keys, rows), call))
  }
  # A trial's rows are usually together, so only the first of each run needs a label.
  runs <- vctrs::vec_unrep(take_rows(keys, rows))
  groups <- label_groups(runs$key, call)
  list(id = rep.int(groups$id, runs$times), keys = groups$keys)
}

#' Refuse blank labels
#' @param groups List from `label_groups()`.
#' @param message Character: cli bullets.
#' @inheritParams number_trials
#' @noRd
check_labelled <- function(groups, rows, message, call) {
  for (name in names(groups$keys)) {
    blank <- which(is.na(groups$keys[[name]]))
    if (length(blank)) {
      detail <- "{.field {name}} is blank at {at_positions(rows[groups$id %in% blank], 'row')}."
      stop_input(c(message[1L], x = detail, message[-1L]), call)
    }
  }
}

#' Name trials in a message, such as "trial (subject A, list 2) and 3 more"
#' @param keys Data frame with a row for each trial.
#' @param trials Integer vector of trial numbers, perhaps repeated.
#' @noRd
name_trials <- function(keys, trials) {
  trials <- unique(trials)
  label <- as.character(group_labels(vctrs::vec_slice(keys, trials[[1L]])))
  paste0(
    if (nzchar(label)) paste0("trial (", label, ")") else "the trial",
    if (length(trials) > 1L) paste(" and", format_count(length(trials) - 1L), "more")
  )
}

#' Refuse some items, naming their trials
#' @param items Data frame of the bad `trial` and `item`, perhaps with no rows.
#' @param keys Data frame with a row for each trial.
#' @param message Character: cli bullets.
#' @param call Environment of the user's call.
#' @noRd
refuse_items <- function(items, keys, message, call) {
  if (nrow(items) > 0L) {
    detail <- "See {first_few(items$item[[1L]])} in {name_trials(keys, items$trial)}."
    stop_input(c(message[1L], x = detail, message[-1L]), call)
  }
}

#' Each trial's items as one string, which unlike a list column survives being saved as a table
#' @param items Character or double vector.
#' @param trial Integer vector: each item's trial.
#' @param size Integer: the number of trials.
#' @param escape Logical: hide the commas within items, so that `trial_lists()` can read the string?
#' @noRd
by_trial <- function(items, trial, size, escape = TRUE) {
  if (is.unsorted(trial)) items <- items[order(trial)]
  cpp_join_items(values = items, sizes = tabulate(trial, size), escape = escape)
}

count_names <- c("pool", "shown", "reported", "correct")
tally_names <- c("repeats", "outside", "missing")
detection_names <- c("hit_rate", "false_alarm_rate", "d_prime", "auc", "rating_bits", "criterion")
list_names <- c("studied", "recalled", "repairs", "strays", "outside_items", "foils", "ratings")
record_counts <- c("other_items", "own_repairs")
record_names <- c("scored_as", "dictionary", "rows_share", "unscored")
score_names <- c(
  count_names, tally_names, information_names, detection_names, list_names, record_counts,
  record_names
)

#' The table of scores. All tasks give the same columns, so that their rows can be bound together.
#' @param keys Data frame with a row for each trial.
#' @param columns Named list: the counts, and whichever other columns this task has.
#' @param task String: `"free recall"`, `"cued recall"` or `"recognition"`.
#' @param correction,level The user's options.
#' @param call Environment of the user's call.
#' @param hint Character: cli bullets for a trial with more errors than the pool allows.
#' @noRd
new_scores <- function(keys, columns, task, correction, level, call, hint = NULL) {
  columns$scored_as <- task
  counts <- vctrs::new_data_frame(lapply(columns[count_names], as.double))
  counts$cued <- rep(task == "cued recall", nrow(counts))
  counts <- check_scores(counts, call, where = function(rows) name_trials(keys, rows), hint = hint)
  counts$trials <- rep(1, nrow(counts))
  # The pool's size may be one of the conditions that tell trials apart.
  pools <- counts$pool + (columns$other_items %||% 0)
  if (is.numeric(keys[["pool"]]) && identical(as_numbers(keys$pool, "pool", call), pools)) {
    keys$pool <- NULL
  }
  filled <- function(names, convert, absent = NA) {
    lapply(stats::setNames(nm = names), function(name) {
      rep_len(convert(columns[[name]] %||% absent), nrow(keys))
    })
  }
  new_result(c(
    counts[count_names], filled(tally_names, as.double),
    information_columns(counts, correction, level, call),
    filled(detection_names, as.double), filled(list_names, as.character),
    filled(record_counts, as.double, 0), filled(record_names, as.character)
  ), "storedinfo_scores", keys, call)
}

#' @export
declaration.storedinfo_scores <- function(x) { # nolint: object_name_linter. An S3 method.
  measured <- Filter(function(name) !all(is.na(x[[name]])), c("d_prime", "auc", "rating_bits"))
  new_declaration(
    estimate = c("Information (bits)" = "bits"), interval = c("lower", "upper"),
    values = c(count_names, measured), settings = "correction",
    details = setdiff(score_names, c(count_names, measured, "bits", "lower", "upper")),
    text = c("correction", list_names, record_names),
    needs = c(count_names, tally_names, information_names),
    title = function(data) {
      trials <- paste("each of", format_count(nrow(data)), "trials")
      paste0("Information in ", if (nrow(data) == 1L) "one trial" else trials, ", in bits")
    },
    notes = function(data) c(information_notes(data), tally_notes(data)), plot = plot_scores
  )
}

#' @param data A table of scores.
#' @noRd
tally_notes <- function(data) {
  totals <- c(
    "Slips repaired (see repairs):" = sum(count_repairs(data[["repairs"]])),
    "Repeats, counted once:" = sum(data$repeats, na.rm = TRUE),
    "Responses outside the pool:" = sum(data$outside, na.rm = TRUE),
    "Unanswered probes:" = sum(data$missing[!is_cued(data)], na.rm = TRUE),
    "Blank answers:" = sum(data$missing[is_cued(data)], na.rm = TRUE)
  )
  c(
    paste0(names(totals), " ", format_count(totals), ".")[totals > 0],
    "See names() for more columns, and series_information() for means."
  )
}

#' @param repairs The column of that name, or `NULL`.
#' @noRd
count_repairs <- function(repairs) {
  repairs <- as.character(repairs[!is_blank(repairs)])
  lengths(strsplit(repairs, " -> ", fixed = TRUE)) - 1L
}

#' Trials that one label tells apart run along the axis. Several labels get the default plot.
#' @inheritParams default_plot
#' @noRd
plot_scores <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  labels <- varying_names(result, result_groups(result))
  if (all(lengths(chosen) == 0L) && length(labels) == 1L) chosen$along <- labels
  default_plot(result, chosen, call)
}
