# The sentences of `methods_text()` for two series, in the form of `R/study-methods-series.R`.

flow_needs <- c("lag", "history", "history_asked", "aligned")

#' @noRd
cross_sentences <- function(data) {
  c(
    measure = paste(
      "The mutual information between the values of a source and those of a target was estimated",
      at_lags(data$lag)
    ),
    bins = pair_bins_sentence(data), strata = strata_sentence(data),
    correction = correction_sentence(data, rotated = TRUE), test = flow_test_sentence(data)
  )
}

#' A result counts the bins of only one of its two series, so this gives the number asked for
#' @noRd
pair_bins_sentence <- function(data) {
  bins_sentence(data, paste("at most", format_range(data$bins_asked)))
}

#' @noRd
transfer_sentences <- function(data) {
  kinds <- strsplit(data[["kinds"]][1L] %||% "", " to ", fixed = TRUE)[[1L]][1:2]
  if (all(kinds %in% "symbols")) data$binning <- "symbols"
  quantiles <- startsWith(as.character(data$binning[[1L]]), "quantile")
  measured <- stats::setNames(quantiles & kinds %in% "measurements", c("source", "target"))
  past <- if (measured[["target"]]) {
    "events were compared only within sets of about 8 that had nearly the same linear forecast and
     the same class of the target's last value"
  } else {
    "each state of the target's past had its own table"
  }
  c(
    measure = transfer_sentence(data, chosen = measured[["target"]]),
    bins = classes_sentence(data, measured),
    strata = strata_sentence(data, paste0(past, known_clause(data))),
    correction = correction_sentence(data), test = flow_test_sentence(data)
  )
}

#' @noRd
neighbour_flow_sentences <- function(data) {
  smooth <- any(data[["theiler_window"]] > 0, na.rm = TRUE)
  c(
    measure = transfer_sentence(data, chosen = TRUE),
    strata = paste0(
      ranks_clause(data), " whatever was known was regressed out of the source and the target, ",
      "and all events formed one cloud of points", known_clause(data)
    ),
    estimate = neighbours_sentence(data, conditional = TRUE),
    smooth = if (smooth) {
      paste(
        "Where both series were smooth, points up to", format_count(max(data$theiler_window)),
        "events apart did not count as neighbours, and the mean over three rotations of the source",
        "was subtracted"
      )
    },
    test = flow_test_sentence(data, "closeness among neighbours")
  )
}

#' @param chosen Logical: would a history that was left open have been chosen from the data?
#' @noRd
transfer_sentence <- function(data, chosen) {
  paste0(
    "Transfer entropy, the information that a source's past adds to a target's own (Schreiber, ",
    "2000), was estimated ", at_lags(data$lag), ", from ",
    counted(format_range(data[["source_history"]] %||% 1), "past value"), " of the source and ",
    format_range(data$history), " of the target",
    if (chosen && anyNA(data$history_asked)) " (the order of autoregression that BIC preferred)",
    ","
  )
}

#' @param measured Logical vector: were the `source` and the `target` turned into normal scores?
#' @noRd
classes_sentence <- function(data, measured) {
  if (!any(measured)) {
    return(pair_bins_sentence(data))
  }
  paste0(
    "Measurements were turned into normal scores and sorted into at most ",
    format_range(data$bins_asked), " quantile classes",
    if (measured[["source"]]) {
      ", after whatever was known had been regressed out of any source with more values than that"
    },
    if (!all(measured)) paste(", while the", names(which(!measured)), "kept its categories")
  )
}

#' What a flow took as known besides the target's past
#' @noRd
known_clause <- function(data) {
  known <- c(
    if (!is.na(data$given[[1L]])) data$given[[1L]],
    if (isTRUE(data[["aligned"]][1L])) "each series' mean course over the aligned trials"
  )
  if (length(known)) paste0(", with ", list_words(known), " also taken as known")
}

#' @param statistic String: the first of the test's statistics.
#' @noRd
flow_test_sentence <- function(data, statistic = "the whole table") {
  if (!was_tested(data)) {
    return(NULL)
  }
  paste0(
    rotations_clause(data), " and as many permutations among nearby events that were alike in ",
    "what was known, and used the most unusual of ", statistic,
    " and any simple trends of the target with the source",
    flow_adjustment_clause(data)
  )
}

#' @noRd
rotations_clause <- function(data) {
  count <- format_range(data$surrogates)
  paste("Each p-value was the larger of two, from", count, "rotations of the source")
}

#' @noRd
was_tested <- function(data) {
  all(c("surrogates", "p_value", "p_adjusted") %in% names(data))
}

#' @noRd
flow_adjustment_clause <- function(data) {
  adjustment_clause(data, if ("lag" %in% names(data)) "pairs and lags" else "pairs")
}

#' @noRd
event_flow_sentences <- function(data) {
  c(
    measure = "Transfer entropy between trains of events in continuous time (Spinney, Prokopenko &
               Lizier, 2017) was estimated",
    model = rate_model_sentence(data),
    estimate = paste0(
      "The flow was the penalised log likelihood gained when a factor for ", source_age(data),
      " joined that model, less the gain's mean by chance"
    ),
    interval = paste0(
      "The ", format_levels(data$conf_level), " intervals came from the variation between ",
      "consecutive blocks of time",
      if (!is.na(data$given[[1L]])) ", and allowed for a small misfit of the given trains"
    ),
    test = if (was_tested(data)) {
      paste0(
        rotations_clause(data), " within windows and as many Poisson draws of the target, and ",
        "used the more unusual of the whole gain and the largest gain in a run of delays",
        flow_adjustment_clause(data)
      )
    }
  )
}

#' @noRd
event_response_sentences <- function(data) {
  c(
    measure = "The change in the target's rate after each event of the source was estimated",
    model = rate_model_sentence(data),
    estimate = paste0(
      "Rate ratios were that model's further factor for ", source_age(data),
      ", measured against the time when the source was longest past"
    ),
    interval = paste(
      "The", format_levels(data$conf_level), "intervals were exact for a ratio of Poisson rates,",
      "took the rest of the model as known, and were not adjusted for the number of bins"
    )
  )
}

#' @noRd
rate_model_sentence <- function(data) {
  within <- data$within[[1L]]
  levels <- paste(
    "a level for each window of about", if (within == "session") "25" else within,
    "of its events, or longer if the source was rare"
  )
  terms <- c(
    "the time since its last event", "its recent intervals",
    if (!is.na(data$given[[1L]])) paste("the recent events of", data$given[[1L]]),
    if (within == "record") "one level for the whole record" else levels
  )
  paste("The target's rate was fitted by one Poisson log-linear model, with", list_words(terms))
}

#' @noRd
source_age <- function(data) {
  delays <- stats::na.omit(data[["delays"]][1L])
  paste0("the time since the source's last event", if (length(delays)) paste0(" (", delays, ")"))
}
