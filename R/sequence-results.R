# What the results of the sequence functions share: lags, group labels and warnings.

most_lags <- 10000L
most_result_rows <- 5e6

#' @param lags The user's lags.
#' @param arg String that names them.
#' @param most Number: the largest allowed.
#' @param call Environment of the user's call.
#' @return Integer vector.
#' @noRd
check_lags <- function(lags, arg = "lags", most = .Machine$integer.max, call = parent.frame()) {
  if (length(lags) > most_lags) {
    stop_input("{.arg {arg}} may hold at most {format_count(most_lags)} values.", call)
  }
  as.integer(check_numbers(lags, 1, most, whole = TRUE, arg = arg, call = call))
}

#' One lag
#' @inheritParams check_lags
#' @noRd
check_lag <- function(lag, call = parent.frame()) {
  as.integer(check_number(lag, 1, .Machine$integer.max, whole = TRUE, arg = "lag", call = call))
}

#' Refuse a result that would not fit in memory
#' @param series A series.
#' @param each Number: the rows for each group.
#' @inheritParams check_lags
#' @noRd
check_result_size <- function(series, each, call = parent.frame()) {
  rows <- as.double(length(series$begins)) * each
  if (rows > most_result_rows) {
    stop_input(c(
      "The result would have {format_count(rows)} rows, over the limit of
       {format_count(most_result_rows)}.",
      i = "Analyse fewer groups at a time."
    ), call)
  }
}

#' Label the columns from C++, which hold the same steps for each group in turn
#' @param steps Named list of one vector: the lags or depths.
#' @param columns Named list of columns.
#' @param settings Named list of single values, which become the last columns.
#' @param series A series.
#' @param class String: the result's class.
#' @param estimate String: the column that is `NA` where there are too few pairs.
#' @inheritParams check_lags
#' @noRd
sequence_result <- function(steps, columns, settings, series, class, estimate = "bits",
                            call = parent.frame()) {
  size <- length(columns[[1L]])
  keys <- series$keys
  if (!is.null(keys)) {
    keys <- vctrs::vec_rep_each(keys, length(steps[[1L]]))
    steps[[1L]] <- rep_len(steps[[1L]], size)
  }
  for (i in seq_along(settings)) settings[[i]] <- rep_len(settings[[i]], size)
  if (anyNA(columns[[estimate]])) warn_too_few(is.na(columns[[estimate]]), keys, steps)
  new_result(c(steps, columns, settings), class, keys, call)
}

#' One warning for all that could not be estimated
#' @param lacking Logical vector.
#' @param keys Data frame of group labels with a row for each of `lacking`, or `NULL`.
#' @param steps Named list of one vector as long as `lacking`.
#' @noRd
warn_too_few <- function(lacking, keys, steps) {
  groups <- if (length(keys)) levels(group_labels(vctrs::vec_slice(keys, lacking)))
  # A plain message, because formatting one with cli takes as long as a million events do.
  warning(warningCondition(class = "storedinfo_warning", paste0(
    "Too few pairs for an estimate at ", at_positions(unique(steps[[1L]][lacking]), names(steps)),
    ", so the result there is NA.", if (length(groups)) paste0("\nGroups: ", first_few(groups), ".")
  )))
}

#' @param pairs Numeric vector: each group's pairs.
#' @param series A series.
#' @param lag Integer.
#' @noRd
warn_no_pairs <- function(pairs, series, lag) {
  if (any(pairs == 0)) warn_too_few(pairs == 0, series$keys, list(lag = rep(lag, length(pairs))))
}
