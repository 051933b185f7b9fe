# The door for tables of scored trials, which may have been filtered, bound or built by hand.

#' Read the counts and groups of a table of scores
#' @param scores The user's value.
#' @param by Quosure.
#' @param call Environment of the user's call.
#' @return List: `keys`, a data frame with a row for each group; `omitted`, each group's number of
#'   trials with a missing count; and `trials`, a data frame of the other trials' counts, their
#'   `group` and their `row` in `scores`.
#' @noRd
read_trials <- function(scores, by, call) {
  check_table(scores, "scores", call)
  lost <- setdiff(count_names, names(scores))
  if (length(lost)) {
    stop_input(c(
      "{.arg scores} lacks the column{?s} {.field {lost}}.",
      i = "Score trials with {.fn score_recall} or {.fn score_recognition} first."
    ), call)
  }
  means <- if ("uncorrected" %in% names(scores)) scores[["trials"]]
  if (is.numeric(means) && any(means != 1, na.rm = TRUE)) {
    stop_input("Each row of {.arg scores} must be one trial, not a mean over several.", call)
  }
  keys <- select_groups(scores, by, "by", call)
  counts <- check_scores(recycle_numbers(.subset(scores, count_names), call), call, whole = TRUE)
  rows <- filled_rows(counts, keys)
  groups <- number_groups(vctrs::vec_slice(keys, rows))
  if (length(keys) == 0L) groups$keys <- vctrs::new_data_frame(n = 1L)
  trials <- vctrs::vec_slice(counts, rows)
  complete <- vctrs::vec_detect_complete(trials)
  trials$group <- groups$id
  trials$row <- rows
  list(
    keys = groups$keys, omitted = tabulate(groups$id[!complete], nrow(groups$keys)),
    trials = vctrs::vec_slice(trials, complete)
  )
}

#' Trials in the order that C++ expects: by group, class and score
#' @param trials Data frame from `read_trials()`.
#' @noRd
sort_trials <- function(trials) {
  columns <- unname(trials[c("group", count_names)])
  vctrs::vec_slice(trials, do.call(order, c(columns, method = "radix")))
}

#' Where each run starts, counting from 0, and then where the last ends
#' @param sizes Integer vector.
#' @noRd
run_starts <- function(sizes) {
  c(0L, cumsum(sizes))
}

#' The lists in one text column of the scores, as `by_trial()` wrote them
#' @param scores The user's table.
#' @param name String: the column.
#' @param trials Data frame from `read_trials()`.
#' @param sizes Numeric vector: the length that each trial's list must have, or `NULL` for any.
#' @param call Environment of the user's call.
#' @return List: the character `values`; `trial`, the row of `trials` that owns each; and `present`,
#'   whether each trial has such a list.
#' @noRd
trial_lists <- function(scores, name, trials, sizes, call) {
  column <- scores[[name]]
  # A table built by hand may use the name for a count.
  usable <- is.character(column) || is.factor(column)
  if (is.numeric(column)) usable <- "strays" %in% names(scores)
  text <- if (usable) item_text(column[trials$row]) else rep(NA_character_, nrow(trials))
  present <- !is.na(text) & utf8::utf8_valid(text)
  text[!present] <- ""
  cells <- strsplit(text, ", ", fixed = TRUE)
  if (!is.null(sizes)) {
    present <- present | sizes == 0
    altered <- present & lengths(cells) != sizes
    if (any(altered)) {
      stop_input(c(
        "The column {.field {name}} does not match the counts.",
        x = "See {at_positions(sort(trials$row[altered]), 'row')} of {.arg scores}."
      ), call)
    }
  }
  list(
    values = as.character(unlist(cells)), trial = rep(seq_along(cells), lengths(cells)),
    present = present
  )
}

#' The correction to apply: the user's choice, or else the one that the scores were made with
#' @param correction The user's option.
#' @param scores The user's table.
#' @param call Environment of the user's call.
#' @noRd
series_correction <- function(correction, scores, call) {
  made_with <- if (identical(as.character(unique(scores[["correction"]])), "paper")) "paper"
  check_choice(correction %||% made_with %||% "graded", c("graded", "paper"), "correction", call)
}

#' Estimate each group's bits a trial
#' @param trials Data frame of counts and `group`; for stage 1, `sent` and `received` too.
#' @param groups Integer: how many groups there are.
#' @param stage,correction,level Checked options.
#' @param call Environment of the user's call.
#' @return List of columns with a value for each group.
#' @noRd
estimate_groups <- function(trials, groups, stage, correction, level, call) {
  sizes <- tabulate(trials$group, groups)
  distinct <- unique(sizes)
  quantiles <- stats::qt((1 - level) / 2, pmax(1, distinct - 1), lower.tail = FALSE)
  c(list(trials = sizes), cpp_series_information(
    sort_trials(trials), run_starts(sizes), quantiles[match(sizes, distinct)], stage,
    correction == "graded", level, runtime("Estimating", call)
  ))
}

#' Name groups in a message, such as "2 of 60 groups (first: subject A)"
#' @param keys Data frame with a row for each group.
#' @param chosen Logical vector.
#' @noRd
name_groups <- function(keys, chosen) {
  if (length(keys) == 0L) {
    return("these data")
  }
  first <- group_labels(vctrs::vec_slice(keys, which(chosen)[[1L]]))
  sprintf("%s of %s groups (first: %s)", format_count(sum(chosen)), format_count(nrow(keys)), first)
}
