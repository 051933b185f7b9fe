# What the results of the sequence functions share: lags, group labels and warnings.

most_lags <- 10000L
most_result_rows <- 5e6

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
#' @param columns Named list of columns. `lack` says why a row has no estimate, and is dropped.
#' @param settings Named list of single values, which become the last columns.
#' @param class String: the result's class.
#' @param variables Numeric vector: for each step, how many of its table's variables are in bins.
#' @inheritParams check_result_size
#' @noRd
sequence_result <- function(steps, columns, settings, input, class, call, variables = 2) {
  size <- length(columns[[1L]])
  keys <- input$keys
  if (!is.null(keys)) {
    keys <- vctrs::vec_rep_each(keys, length(steps[[1L]]))
    steps <- lapply(steps, rep, length.out = size)
  }
  if (any(columns$lack > 0L)) warn_lacking(columns, keys, steps[length(steps)], variables)
  columns$lack <- NULL
  new_result(c(steps, columns, cpp_recycle(settings, size)), class, keys, call)
}

# Why an estimate is NA, in the order of `Lack` in C++.
causes_of_lack <- c(
  pairs = "Too few pairs for an estimate",
  cells = "Too few pairs for these bins, which need one for each cell of the table,",
  short = "Sessions or windows with under 6 values on average are too short for an estimate",
  states = "Too many states to count",
  same = "A source that is the same in every trial cannot be told from the target's own course",
  unmatched = "Sessions or windows with under 16 pairs cannot be matched on the numbers in `given`"
)

#' One warning for all that could not be estimated
#' @param columns Named list with `lack`, and with `bins` and `pairs_per_cell` if there are bins.
#' @param keys Data frame of group labels with a row for each of those, or `NULL`.
#' @param step Named list of one vector as long: the lags or depths.
#' @inheritParams sequence_result
#' @noRd
warn_lacking <- function(columns, keys, step, variables = 2) {
  lines <- lapply(sort(unique(columns$lack[columns$lack > 0L])), function(cause) {
    rows <- columns$lack == cause
    groups <- if (length(keys)) levels(group_labels(vctrs::vec_slice(keys, rows)))
    c(
      paste0(
        causes_of_lack[[cause]], " at ", at_positions(unique(step[[1L]][rows]), names(step)),
        ", so the result there is NA."
      ),
      if (length(groups)) paste0("Groups: ", first_few(groups), "."),
      switch(names(causes_of_lack)[[cause]],
        cells = serving_bins((columns$bins * columns$pairs_per_cell^(1 / variables))[rows]),
        short = '`within = "record"` joins them, but counts their differences as information.',
        states = "Use a shorter history, fewer bins or fewer conditions.",
        same = "If the sessions are not trials on one time course, give `aligned = FALSE`.",
        unmatched = "Give those conditions as factors, with a few levels each."
      )
    )
  })
  # A plain message, because formatting one with cli takes as long as a million events do.
  warning(warningCondition(paste(unlist(lines), collapse = "\n"), class = "storedinfo_warning"))
}

#' Advise bins that leave a pair for each cell
#' @param supported Numeric vector: the most such bins in each row, perhaps fractional.
#' @noRd
serving_bins <- function(supported) {
  bins <- floor(min(supported) + 1e-9)
  if (bins >= 2) {
    paste0("`bins = ", bins, "` would serve every group.")
  } else {
    "Even 2 bins are too many. Use more data, a shorter history or fewer conditions."
  }
}

#' The same warning for an analysis of one lag whose result has no row for each group
#' @param groups Named list of columns with a row for each group, as in `warn_lacking()`.
#' @param lag Integer.
#' @inheritParams check_result_size
#' @noRd
warn_groups <- function(groups, input, lag) {
  if (any(groups$lack > 0L)) {
    warn_lacking(groups, input$keys, list(lag = rep(lag, length(groups$lack))))
  }
}
