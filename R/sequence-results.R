# What the results of the sequence functions share: lags, group labels and warnings.

most_lags <- 10000L
most_result_rows <- 5e6

# As `kFewestApart` in C++: the pairs that the average session needs if sessions cannot be joined.
fewest_apart <- 8

#' @param lags The user's lags.
#' @param arg String that names them.
#' @param most,least Numbers: the largest and smallest allowed.
#' @param call Environment of the user's call.
#' @return Integer vector.
#' @noRd
check_lags <- function(lags, arg = "lags", most = .Machine$integer.max, least = 1,
                       call = parent.frame()) {
  if (length(lags) > most_lags) {
    stop_input("{.arg {arg}} may hold at most {format_count(most_lags)} values.", call)
  }
  plain <- is.integer(lags) && is.null(attributes(lags)) && length(lags) && !anyNA(lags)
  if (plain && min(lags) >= least && max(lags) <= most) {
    return(lags)
  }
  as.integer(check_numbers(lags, least, most, whole = TRUE, arg = arg, call = call))
}

#' One lag
#' @inheritParams check_lags
#' @noRd
check_lag <- function(lag, call = parent.frame()) {
  as.integer(check_number(lag, 1, .Machine$integer.max, whole = TRUE, arg = "lag", call = call))
}

#' Refuse a result that would not fit in memory
#' @param input An input from `new_input()`.
#' @param each Number: the rows for each group.
#' @inheritParams check_lags
#' @noRd
check_result_size <- function(input, each, call) {
  rows <- as.double(length(input$begins)) * each
  if (rows > most_result_rows) {
    stop_input(c(
      "The result would have {format_count(rows)} rows, over the limit of
       {format_count(most_result_rows)}.",
      i = "Analyse fewer groups at a time."
    ), call)
  }
}

#' The settings that every binned result records
#' @param bins List from `resolve_bins()`.
#' @param within List from `check_within()`.
#' @inheritParams check_result_size
#' @noRd
binned_settings <- function(bins, within, input) {
  c(
    list(binning = bins$label, bins_asked = if (bins$label == "symbols") NA_integer_ else bins$n),
    context_settings(within, names(input$given))
  )
}

#' Those that results without bins record too
#' @param given Character vector: the names of what is taken as known.
#' @inheritParams binned_settings
#' @noRd
context_settings <- function(within, given) {
  list(within = within$label, given = if (length(given)) toString(given) else NA_character_)
}

#' Label the columns from C++, which hold the same steps for each group in turn
#' @param steps Named list of vectors of one length: the lags or depths, after any other labels.
#' @param columns Named list of columns.
#' @param settings Named list of single values, which become the last columns.
#' @param class String: the result's class.
#' @param estimate String: the column that is `NA` where there are too few pairs.
#' @param variables Numeric vector: for each step, the variables in its table apart from conditions.
#'   Leave it out if other bins would not help.
#' @inheritParams check_result_size
#' @noRd
sequence_result <- function(steps, columns, settings, input, class, call, estimate = "bits",
                            variables = numeric()) {
  size <- length(columns[[1L]])
  keys <- input$keys
  if (!is.null(keys)) {
    keys <- vctrs::vec_rep_each(keys, length(steps[[1L]]))
    steps <- lapply(steps, rep, length.out = size)
  }
  if (anyNA(columns[[estimate]])) {
    tables <- if (estimate == "bits") columns[["tables"]] %||% 1 else 1
    warn_too_few(
      is.na(columns[[estimate]]), keys, steps, columns[["pairs"]], tables,
      variables + length(input$given)
    )
  }
  new_result(c(steps, columns, cpp_recycle(settings, size)), class, keys, call)
}

#' One warning for all that could not be estimated
#' @param lacking Logical vector.
#' @param keys Data frame of group labels with a row for each of `lacking`, or `NULL`.
#' @param steps Named list of vectors as long as `lacking`. The last is named in the warning.
#' @param pairs,tables,variables Numeric vectors: each row's pairs, the tables that they are in, and
#'   the variables of a table. `variables` is empty if other bins would not help.
#' @noRd
warn_too_few <- function(lacking, keys, steps, pairs, tables, variables) {
  groups <- if (length(keys)) levels(group_labels(vctrs::vec_slice(keys, lacking)))
  step <- steps[length(steps)]
  each <- pairs / tables
  apart <- lacking & tables > 1 & each < fewest_apart
  # The most bins that leave a pair for each cell, in the rows that other bins would rescue.
  supported <- (each^(1 / variables))[lacking & each >= 4 & !apart]
  supported <- supported[!is.na(supported)]
  # A plain message, because formatting one with cli takes as long as a million events do.
  warning(warningCondition(class = "storedinfo_warning", paste0(
    "Too few pairs for an estimate at ", at_positions(unique(step[[1L]][lacking]), names(step)),
    ", so the result there is NA.",
    if (length(groups)) paste0("\nGroups: ", first_few(groups), "."),
    if (any(apart, na.rm = TRUE)) {
      paste(
        "\nThe sessions or windows have under", fewest_apart, "pairs each, and differ too much to",
        'be joined. `within = "record"` joins them, but counts their differences as information.'
      )
    },
    if (length(supported)) {
      paste0(
        "\nThe default bins need one pair for each cell of a table. To get an estimate, give ",
        "`bins = ", max(2, floor(min(supported) + 1e-9)), "`."
      )
    }
  )))
}

#' The same warning for an analysis of one lag whose result has no row for each group
#' @param lacking Logical vector, with a value for each group.
#' @param pairs,tables Numeric vectors: each group's pairs, and the tables that they are in.
#' @param lag Integer.
#' @inheritParams check_result_size
#' @noRd
warn_groups <- function(lacking, pairs, input, lag, tables = 1) {
  if (any(lacking)) {
    steps <- list(lag = rep(lag, length(pairs)))
    warn_too_few(lacking, input$keys, steps, pairs, tables, 2 + length(input$given))
  }
}
