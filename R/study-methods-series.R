# The sentences of `methods_text()` for one series. In each function, `data` is a plain data frame
# of rows that share their settings. Each gives sentences without their full stops, or a clause.

#' @noRd
lag_sentences <- function(data) {
  c(measure = stored_sentence(data, "estimated"), table_sentences(data))
}

#' @noRd
table_sentences <- function(data) {
  c(
    bins = bins_sentence(data), strata = strata_sentence(data),
    correction = correction_sentence(data, own_past = TRUE)
  )
}

#' @noRd
history_sentences <- function(data) {
  gain <- if (!startsWith(as.character(data$binning[[1L]]), "quantile")) {
    "given the more recent values"
  } else {
    "less its linear forecast from the more recent values, among events that were matched on what
     those forecast"
  }
  c(
    measure = paste(
      "The information that the last few values stored about the next, an extension of stored",
      "information (Pevey, McDowell & Kessel, 1992), was estimated for histories of",
      counted(list_numbers(data$depth), "value")
    ),
    table_sentences(data),
    gain = if (any(data$depth > 1)) {
      paste("The gain from each further step was the information in the oldest value,", gain)
    }
  )
}

#' @noRd
test_sentences <- function(data) {
  null <- data$null[[1L]]
  surrogates <- switch(null,
    independent = paste("shuffled the values within each", stratum_noun(data)),
    drift = paste(
      "allowed for a drifting rate by reordering values only within windows of",
      format_range(data$window), "events"
    ),
    markov = paste0(
      "allowed for one step of memory by keeping each ", stratum_noun(data),
      "'s counts of transitions",
      if (data$binning[[1L]] != "symbols") " between states finer than the bins"
    )
  )
  c(
    measure = stored_sentence(data, "tested"), bins = bins_sentence(data),
    strata = strata_sentence(data, given_clause(data, set_size = 4)),
    surrogates = paste0(
      "The ", format_range(data$surrogates), " surrogate series ", surrogates,
      if (!is.na(data$given[[1L]])) ", among events that were alike in the conditions"
    ),
    test = statistic_sentence(data, null == "independent" && !all(is.na(data[["correlation"]])))
  )
}

#' @param correlation Logical: did the test look at the correlation too?
#' @noRd
statistic_sentence <- function(data, correlation) {
  paste0(
    "The statistic was the uncorrected information",
    if (any(data[["clock_bound"]] > 0, na.rm = TRUE)) {
      " beyond what the clock's coarse ticks could produce"
    },
    if (correlation) " or the two values' correlation, whichever was the more unusual",
    adjustment_clause(data, "lags")
  )
}

#' @noRd
neighbour_sentences <- function(data) {
  c(
    measure = stored_sentence(data, "estimated"),
    strata = paste(ranks_clause(data), "and all the pairs then formed one cloud of points"),
    estimate = neighbours_sentence(data, conditional = !is.na(data$given[[1L]]))
  )
}

#' @noRd
transition_sentences <- function(data) {
  c(
    measure = paste(
      "The transitions between values (Pevey, McDowell & Kessel, 1992) were counted",
      at_lags(data$lag)
    ),
    bins = bins_sentence(data),
    probabilities = "The pairs of all sessions formed one table, whose rows gave the probabilities",
    residuals = "Adjusted residuals compared each count with what the sessions' own margins would
                 give by chance"
  )
}

#' @noRd
iterated_sentences <- function(data) {
  c(
    measure = paste(
      "The stored information that one step of memory would leave (Pevey, McDowell & Kessel, 1992)",
      "was computed", at_lags(data$lag)
    ),
    bins = bins_sentence(data),
    map = "The transition matrix at lag 1, from one table for all sessions, was raised to the power
           of each lag",
    correction = "The observed information, which was not corrected, was compared with that
                  prediction plus the estimated bias"
  )
}

#' @noRd
lstor2_sentences <- function(data) {
  c(
    measure = stored_sentence(data, "computed"),
    bins = "The calculation followed that paper's program LSTOR2, which uses bins of equal width and
            leaves out the values beyond them",
    correction = "The result was not corrected for bias, and the uncertainty that LSTOR2 reports is
                  not a standard error"
  )
}

#' @param verb String.
#' @noRd
stored_sentence <- function(data, verb) {
  paste(
    "Stored information, the mutual information between a value and a later one (Pevey, McDowell &",
    "Kessel, 1992), was", verb, at_lags(data$lag)
  )
}

#' @param count String: the number of bins.
#' @noRd
bins_sentence <- function(data, count = format_range(data$bins)) {
  sorted <- if (data$binning[[1L]] == "symbols") {
    "Values were taken as categories"
  } else {
    paste("Measurements were sorted into", bins_clause(data, count))
  }
  paste0(sorted, ", and each estimate rested on ", format_range(data$pairs), " pairs of values")
}

#' Such as "8 bins of equal width from 0 to 5"
#' @inheritParams bins_sentence
#' @noRd
bins_clause <- function(data, count = format_range(data$bins)) {
  binning <- strsplit(kind_of_bins(as.character(data$binning[[1L]])), ", ", fixed = TRUE)[[1L]]
  kinds <- c(
    quantile = "quantile bins", linear = "bins of equal width",
    log = "bins of equal logarithmic width", custom = "bins with fixed edges"
  )
  paste(collapse = " ", c(
    count, kinds[[binning[[1L]]]], sprintf("from %s", binning[-1L]),
    if (any(data[["out_of_range"]] > 0, na.rm = TRUE)) "(leaving out any beyond them)"
  ))
}

#' What keeps its own level: "session", or such as "window of about 200 events"
#' @noRd
stratum_noun <- function(data) {
  within <- data$within[[1L]]
  if (within %in% c("session", "record")) "session" else paste("window of about", within, "events")
}

#' @noRd
has_strata <- function(data) {
  data$within[[1L]] != "record" && any(data[["strata"]] > 1, na.rm = TRUE)
}

#' @param known String: a clause on what else was taken as known, or `NULL`.
#' @noRd
strata_sentence <- function(data, known = given_clause(data)) {
  strata <- if (has_strata(data)) {
    paste0(
      "The information was the gain in log likelihood when one shared pattern of association was ",
      "added to a log-linear model in which each ", stratum_noun(data), " kept its own margins, ",
      "so that differences between them did not count"
    )
  } else if (data$within[[1L]] == "record") {
    "All sessions were pooled, so that any differences between them counted as information"
  } else {
    "Each series was analysed as a single session"
  }
  paste(c(strata, known), collapse = "; ")
}

#' @param set_size Number: the events that are matched on a measured condition.
#' @noRd
given_clause <- function(data, set_size = 8) {
  if (is.na(data$given[[1L]])) {
    return(NULL)
  }
  paste0(
    "the result was conditional on ", data$given[[1L]], ", as events were compared only within ",
    if (any(data[["tables"]] > 1, na.rm = TRUE)) "each category or, for a measurement, within ",
    "sets of about ", set_size, " that were alike in it"
  )
}

#' @param own_past Logical: was the series measured against its own past?
#' @param rotated Logical: was the mean under rotation taken off?
#' @noRd
correction_sentence <- function(data, own_past = FALSE, rotated = FALSE) {
  clock <- any(c(data[["clock_bound"]], data[["clock_loss"]]) > 0, na.rm = TRUE)
  paste0(
    "The bias of small counts was removed by the jackknife less its exact mean under independence",
    if (own_past && has_strata(data)) {
      ", and the result was rescaled for the memory that those separate margins absorb"
    },
    if (rotated) ", and the mean over 15 evenly spaced rotations of the source was subtracted",
    "; ", format_levels(data$conf_level), " intervals came from the variation between ",
    if (rotated) "those rotations or ", "consecutive blocks of events",
    if (clock) ", widened for what the clock's coarse ticks could add or hide"
  )
}

#' @noRd
ranks_clause <- function(data) {
  paste0(
    "Values were ranked", if (has_strata(data)) paste(" within each", stratum_noun(data)),
    ", with ties broken in an order that carries no information,"
  )
}

#' @param conditional Logical: was anything taken as known?
#' @noRd
neighbours_sentence <- function(data, conditional) {
  paste0(
    "The information was estimated from each point's ",
    counted(format_range(data$neighbours), "nearest neighbour"),
    " (Kraskov, St\u00f6gbauer & Grassberger, 2004",
    if (conditional) "; Frenzel & Pompe, 2007", ")",
    if (!is.na(data$given[[1L]])) paste(", conditional on", data$given[[1L]])
  )
}

#' @param family String: a group's tests in words.
#' @noRd
adjustment_clause <- function(data, family) {
  if (data$.adjusted[[1L]]) {
    paste(
      "; p-values were adjusted over each group's", family, "by the largest standardised statistic",
      "(Westfall & Young, 1993)"
    )
  }
}
