# Reading a table of scored trials, which may have been filtered, bound or built by hand.

#' Read the counts and groups of a table of scores
#' @param scores The user's value.
#' @param by Quosure.
#' @param call Environment of the user's call.
#' @return List: `keys`, a data frame with a row for each group; `omitted`, each group's number of
#'   trials with no score; and `trials`, a data frame of the other trials' counts, whether each is
#'   `cued`, their `group` and their `row` in `scores`.
#' @noRd
read_trials <- function(scores, by, call) {
  check_table(scores, "scores", call)
  lost <- setdiff(count_names, names(scores))
  if (length(lost)) {
    stop_input(c(
      "{.arg scores} lacks the column{?s} {.field {lost}}.",
      i = "Score trials with {.fn score_recall}, {.fn score_cued} or {.fn score_recognition} first."
    ), call)
  }
  means <- if ("uncorrected" %in% names(scores)) scores[["trials"]]
  if (is.numeric(means) && any(means != 1, na.rm = TRUE)) {
    stop_input("Each row of {.arg scores} must be one trial, not a mean over several.", call)
  }
  keys <- select_groups(scores, by, "by", call)
  counts <- recycle_numbers(.subset(scores, count_names), call)
  rows <- filled_rows(counts, keys)
  counts$cued <- is_cued(scores)
  counts <- check_scores(counts, call, whole = TRUE)
  groups <- label_rows(keys, rows, "by", call)
  if (length(keys) == 0L) groups$keys <- vctrs::new_data_frame(n = 1L)
  trials <- vctrs::vec_slice(counts, rows)
  complete <- vctrs::vec_detect_complete(trials)
  # score_recognition() gives no bits where the answers that remain could carry none.
  if (!is.null(scores[["hit_rate"]]) && is.atomic(scores[["bits"]]) && anyNA(scores[["bits"]])) {
    ends <- score_range(trials)
    complete <- complete & !(is.na(scores[["bits"]][rows]) & ends$lowest == ends$highest)
  }
  trials$group <- groups$id
  trials$row <- rows
  list(
    keys = groups$keys, omitted = tabulate(groups$id[!complete], nrow(groups$keys)),
    trials = vctrs::vec_slice(trials, complete)
  )
}

#' Which rows of a table are cued or serial recall?
#' @param scores Data frame.
#' @noRd
is_cued <- function(scores) {
  rep_len(scores[["scored_as"]] %||% NA, nrow(scores)) %in% "cued recall"
}

#' Refuse trials whose number correct is not what their items give
#' @param correct Numeric vector: what the items give.
#' @inheritParams trial_lists
#' @noRd
check_counted <- function(correct, trials, call) {
  altered <- trials$row[correct != trials$correct]
  if (length(altered)) {
    stop_input("{.field correct} does not match the items in {at_positions(altered, 'row')}.", call)
  }
}

#' Refuse cued recall, for a measure that needs reports in free order
#' @param what String that names the measure.
#' @inheritParams trial_lists
#' @noRd
refuse_cued <- function(trials, what, call) {
  if (any(trials$cued)) {
    stop_input(c(
      "{what} is not for cued or serial recall, where each answer has its own place.",
      x = "See {at_positions(trials$row[trials$cued], 'row')} of {.arg scores}."
    ), call)
  }
}

#' Trials in the order that C++ expects: by group, class and score
#' @param trials Data frame from `read_trials()`.
#' @noRd
sort_trials <- function(trials) {
  columns <- unname(trials[intersect(c("group", "cued", count_names), names(trials))])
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
chosen_correction <- function(correction, scores, call) {
  made_with <- if (identical(as.character(unique(scores[["correction"]])), "paper")) "paper"
  check_choice(correction %||% made_with %||% "graded", c("graded", "paper"), "correction", call)
}

#' Estimate each group's bits a trial
#' @param trials Data frame of counts and `group`; for stage 1, `sent` and `received` too.
#' @param groups Integer: how many groups there are.
#' @param options List of the checked `stage`, `correction` and `level`, and perhaps `items`.
#' @param call Environment of the user's call.
#' @return List of columns with a value for each group.
#' @noRd
estimate_groups <- function(trials, groups, options, call) {
  sizes <- tabulate(trials$group, groups)
  estimate <- if (is.null(options[["items"]])) cpp_set_groups else cpp_rarefied_groups
  c(list(trials = sizes), estimate(
    table = sort_trials(trials), groups = group_bounds(sizes, options$level), options = options,
    runtime = runtime("Estimating", call)
  ))
}

#' Where each group's trials `start`, and Student's `quantile` for its interval
#' @param sizes Integer vector: the trials in each group.
#' @param level Number: the confidence level.
#' @noRd
group_bounds <- function(sizes, level) {
  quantile <- on_distinct(sizes, function(size) {
    stats::qt((1 - level) / 2, pmax(1, size - 1), lower.tail = FALSE)
  })
  list(start = run_starts(sizes), quantile = quantile)
}

#' Sums within groups, some of which may be empty
#' @param values Numeric vector.
#' @param group Integer vector: each value's group.
#' @param groups Integer: how many groups there are.
#' @noRd
sum_by <- function(values, group, groups) {
  replace(numeric(groups), unique(group), rowsum(as.double(values), group, reorder = FALSE))
}

#' Means within groups, `NA` where a group is empty
#' @inheritParams sum_by
#' @noRd
mean_by <- function(values, group, groups) {
  sizes <- tabulate(group, groups)
  sum_by(values, group, groups) / replace(sizes, sizes == 0L, NA)
}

#' Name groups in a message, such as "2 of 60 groups (subject A; subject C)"
#' @param keys Data frame with a row for each group.
#' @param chosen Integer vector of group numbers, perhaps repeated.
#' @noRd
name_groups <- function(keys, chosen) {
  if (length(keys) == 0L) {
    return("these data")
  }
  chosen <- sort(unique(chosen))
  labels <- as.character(group_labels(vctrs::vec_slice(keys, utils::head(chosen, 8L))))
  listed <- paste(c(labels, if (length(chosen) > 8L) "..."), collapse = "; ")
  sprintf("%s of %s groups (%s)", format_count(length(chosen)), format_count(nrow(keys)), listed)
}

#' Which trials of a table of scores are recognition tests?
#' @inheritParams trial_lists
#' @noRd
is_recognition <- function(scores, trials) {
  columns <- intersect(c("hit_rate", "foils", "ratings", "criterion"), names(scores))
  if (!"strays" %in% names(scores)) columns <- NULL
  filled <- lapply(columns, function(name) !is_blank(vctrs::vec_slice(scores[[name]], trials$row)))
  Reduce(`|`, filled, logical(nrow(trials)))
}
