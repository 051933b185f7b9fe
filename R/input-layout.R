# The one layout of rows into groups and sessions. It applies to any number of columns.

# Labels that recur may cut away this share of the pairs before their meaning is in doubt.
most_pairs_cut <- 0.2

#' Lay rows out group by group, and mark where neighbouring rows must not be paired
#'
#' A row whose values and labels are all blank is an empty row of a spreadsheet, and is left out.
#' Without labels, nothing tells such a row from a missing value, so it stays.
#' @param columns List of vectors of one length: the values that the call names.
#' @param sessions,groups Named lists of label vectors, perhaps empty.
#' @param call Environment of the user's call.
#' @param streams Logical. `TRUE` if groups are streams that share a log, whose rows follow each
#'   other whatever lies between. `FALSE` if only adjacent rows are neighbours.
#' @param skipped Numeric vector: rows to leave out.
#' @return A list. Its places count along the rows as laid out.
#'   * `size`: the number of rows in the input;
#'   * `rows`: the input's row at each place, or `NULL` if none has moved;
#'   * `begins`, `ends`: each group's first and last place, with the groups in natural order;
#'   * `keys`: a data frame of each group's labels, or `NULL` without groups;
#'   * `sessions`: the ascending places where a group or a session starts;
#'   * `breaks`: those, and any other place whose row did not follow the one before.
#' @noRd
row_layout <- function(columns, sessions, groups, call, streams = FALSE, skipped = integer()) {
  size <- length(columns[[1L]])
  if (size == 0L || length(sessions) + length(groups) + length(skipped) == 0L) {
    return(one_stretch(size))
  }
  runs <- label_runs(c(sessions, groups), size)
  dropped <- c(skipped, empty_rows(columns, runs))
  kept <- if (length(dropped)) seq_len(size)[-dropped]
  if (length(kept)) runs <- label_runs(slice_labels(c(sessions, groups), kept), length(kept))
  layout <- arrange_runs(runs, length(sessions), streams, call)
  if (length(kept)) layout$rows <- if (is.null(layout$rows)) kept else kept[layout$rows]
  layout$size <- size
  layout
}

#' The layout of rows that have no labels
#' @param size Number of rows.
#' @noRd
one_stretch <- function(size) {
  list(size = size, begins = 1, ends = size, sessions = 1L, breaks = 1L)
}

#' A column in the order of a layout
#' @param column Vector as long as the input.
#' @param layout List from `row_layout()`.
#' @noRd
arrange_rows <- function(column, layout) {
  if (is.null(layout$rows)) column else column[layout$rows]
}

#' Values for the places of a layout, back in the input's order, with `NA` in rows left out
#' @param values Double vector.
#' @inheritParams arrange_rows
#' @noRd
restore_rows <- function(values, layout) {
  if (is.null(layout$rows)) values else replace(rep(NA_real_, layout$size), layout$rows, values)
}

#' The input's rows at some places, for messages
#' @inheritParams arrange_rows
#' @param places Numeric vector.
#' @noRd
input_rows <- function(layout, places) {
  if (is.null(layout$rows)) places else sort(layout$rows[places])
}

#' Runs of rows whose labels are stored alike. All later steps work on runs, which are few.
#' @param labels Named list of vectors, perhaps empty.
#' @param size Number of rows.
#' @return List: each run's first row in `starts` and its labels in `heads`, and `size`.
#' @noRd
label_runs <- function(labels, size) {
  starts <- lapply(labels, function(column) {
    plain <- typeof(column) %in% c("logical", "integer", "double", "character")
    cpp_run_starts(if (plain) column else vctrs::vec_group_id(column))
  })
  starts <- if (length(starts) == 1L) {
    starts[[1L]]
  } else {
    sort.int(unique(c(1L, unlist(starts, FALSE, FALSE))), method = "radix")
  }
  list(starts = starts, heads = slice_labels(labels, starts), size = size)
}

#' @param runs List from `label_runs()`.
#' @noRd
run_lengths <- function(runs) {
  c(runs$starts[-1L], runs$size + 1L) - runs$starts
}

#' The rows that are blank in every label and every value
#' @inheritParams row_layout
#' @inheritParams run_lengths
#' @noRd
empty_rows <- function(columns, runs) {
  unlabelled <- if (length(runs$heads)) blank_rows(runs$heads)
  if (length(unlabelled) == 0L) {
    return(integer())
  }
  rows <- sequence(run_lengths(runs)[unlabelled], runs$starts[unlabelled])
  rows[blank_rows(lapply(columns, function(column) column[rows]))]
}

#' Put the runs of each group together
#' @param session_columns Integer: how many of the runs' labels, from the first, are of sessions.
#' @inheritParams row_layout
#' @inheritParams run_lengths
#' @noRd
arrange_runs <- function(runs, session_columns, streams, call) {
  count <- length(runs$starts)
  heads <- unclass(runs$heads)
  of_session <- seq_along(heads) <= session_columns
  session <- clean_keys(new_data_frame(heads[of_session], n = count), call)
  if (all(of_session)) {
    # Integers that are stored differently are different labels.
    exact <- length(session) && all(vapply(heads, function(x) is.integer(x) && !is.object(x), NA))
    starts <- if (exact) runs$starts else runs$starts[label_changes(session)]
    check_recurrence(length(starts), session, runs$size, "session", streams, call)
    return(list(begins = 1, ends = runs$size, sessions = starts, breaks = starts))
  }
  groups <- label_groups(new_data_frame(heads[!of_session], n = count), call)
  labels <- new_data_frame(c(list(group = groups$id), session))
  new_break <- label_changes(labels)
  layout <- list(keys = groups$keys)
  starts <- runs$starts
  new_group <- label_changes(labels[1L])
  scattered <- sum(new_group) > nrow(groups$keys)
  new_session <- new_break
  if (scattered) {
    order <- order(groups$id, method = "radix")
    lengths <- run_lengths(runs)[order]
    layout$rows <- sequence(lengths, starts[order])
    starts <- cumsum(lengths) - lengths + 1L
    labels <- vctrs::vec_slice(labels, order)
    new_group <- label_changes(labels[1L])
    new_session <- label_changes(labels)
    # Groups that take turns leave next to no pairs of adjacent rows, so they can only be streams.
    in_turns <- sum(new_break) > (1 - most_pairs_cut) * runs$size
    new_break <- if (streams || in_turns) new_session else new_break[order]
  }
  culprit <- if (sum(new_break) > sum(new_session)) "by" else "session"
  check_recurrence(sum(new_break), labels, runs$size, culprit, streams, call)
  natural <- order(labels[[1L]][new_group])
  begins <- starts[new_group]
  c(layout, list(
    begins = begins[natural], ends = c(begins[-1L] - 1L, runs$size)[natural],
    sessions = starts[new_session], breaks = starts[new_break]
  ))
}

#' The rows whose labels differ from those of the row before
#' @param labels Data frame, perhaps with no columns.
#' @return Logical vector.
#' @noRd
label_changes <- function(labels) {
  size <- .row_names_info(labels, 2L)
  changed <- logical(size)
  changed[[1L]] <- TRUE
  for (column in labels) {
    plain <- !is.object(column) && (is.integer(column) || is.logical(column))
    changed[cpp_run_starts(if (plain) column else vctrs::vec_group_id(column))] <- TRUE
  }
  changed
}

#' Refuse labels that recur so often that they may mean streams as well as stretches of one stream
#' @param stretches Number: how many unbroken stretches the labels cut the rows into.
#' @param labels Data frame of the runs' clean labels.
#' @param size Number of rows.
#' @param arg String: `"session"` or `"by"`, whichever recurs.
#' @inheritParams row_layout
#' @noRd
check_recurrence <- function(stretches, labels, size, arg, streams, call) {
  if (stretches <= max(1, most_pairs_cut * size)) {
    return(invisible())
  }
  distinct <- vctrs::vec_unique_count(labels)
  share <- (stretches - distinct) / max(1, size - distinct)
  if (share <= most_pairs_cut) {
    return(invisible())
  }
  as_streams <- if (streams) {
    "give them as {.arg by}"
  } else if (arg == "by") {
    "sort the rows by {.arg by} first, keeping each stream in time order"
  } else {
    "sort the rows by those labels first, keeping each stream in time order, and give them as
     {.arg by}"
  }
  stop_input(c(
    "The labels in {.arg {arg}} keep recurring, so it is unclear which rows follow each other.",
    x = "Breaking at each change of label would cut away {round(100 * share)}% of the pairs.",
    i = paste0("If they name streams that share one log, such as boxes, ", as_streams, "."),
    i = "If each stretch stands alone, as a trial does, give {.arg session} a label that never
         recurs, such as a running number."
  ), call)
}
