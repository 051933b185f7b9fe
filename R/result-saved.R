# What exists only so that results saved by earlier releases still print, plot and compare.

#' Give a comparison from release 0.2.0 the newer columns
#' @param data Data frame.
#' @noRd
upgrade_comparison <- function(data) {
  if ("artefact_bound" %in% names(data)) {
    data$clock_effect <- data[["clock_effect"]] %||% rep(0, nrow(data))
    data$averaged <- data[["averaged"]] %||% rep(NA_character_, nrow(data))
  }
  data
}

#' Explain a test that release 0.2.0 shifted by what the recording alone could contribute
#' @inheritParams upgrade_comparison
#' @noRd
saved_artefact_note <- function(data) {
  bounded <- data[["artefact_bound"]] > 0
  if (any(bounded, na.rm = TRUE)) {
    paste0(
      "! Shorter sessions or a coarser clock in one condition could explain up to ",
      format_bound(data$artefact_bound), " bit",
      in_rows(bounded), " (artefact_bound). The test and its interval allow for that."
    )
  }
}

#' Warn before comparing estimates that release 0.2.0 made from short sessions
#' @param result The user's data frame.
#' @noRd
warn_saved_short_sessions <- function(result) {
  biased <- any(result[["short_bound"]] > result[["se"]], na.rm = TRUE)
  if (biased && is.null(attr(result, "storedinfo_release"))) {
    warn_input(c(
      "Release 0.2.0 made these estimates, and short sessions could move them by up to
       {format_bound(result$short_bound)} bit.",
      i = "The test does not allow for that. Estimate them again from the intervals."
    ))
  }
}

# Release 0.2.0 counted the stretches of an event flow that had an estimate of their own.
saved_event_columns <- "tables"

#' Fill in what release 0.1.0 left unsaid: it made one table for the record, given nothing
#'
#' Its rows have none of the newer columns, or `NA` in them if they were bound to newer rows.
#' @param data Data frame.
#' @noRd
upgrade_first_release <- function(data) {
  newer <- c("within", "given", "tables", "pairs_per_cell", "clock_bound", "bins_asked")
  old <- rowSums(!is.na(data[intersect(newer, names(data))])) == 0L & !is.na(data[["pairs"]])
  if (!any(old)) {
    return(data)
  }
  known <- list(within = "record", given = NA_character_)
  if ("bins" %in% names(data)) known$pairs_per_cell <- data$pairs / as.double(data$bins)^2
  if (all(c("bins", "histories") %in% names(data))) {
    known$pairs_per_cell <- data$pairs / (as.double(data$histories) * data$bins)
  }
  for (name in names(known)) data[[name]] <- ifelse(old, known[[name]], data[[name]] %||% NA)
  data
}

# Columns that only release 0.2.0 made.
saved_bounds <- c("leak_bound", "short_bound")

#' Give a result about series the newer columns
#' @inheritParams upgrade_first_release
#' @noRd
upgrade_sequence <- function(data) {
  upgrade_sessions(upgrade_first_release(data))
}

#' Mark the rows in which release 0.2.0 averaged a table for each session
#'
#' That is another quantity than the one table of later releases, so the two are not compared.
#' @inheritParams upgrade_first_release
#' @noRd
upgrade_sessions <- function(data) {
  old <- is.na(data[["strata"]] %||% rep(NA, nrow(data)))
  if (!any(old) || !all(c("tables", "within") %in% names(data))) {
    return(data)
  }
  data$strata <- ifelse(old, data$tables, data[["strata"]] %||% NA)
  if (any(data$tables[old] > 1, na.rm = TRUE)) {
    data$estimator <- ifelse(old, "a table for each session (0.2.0)", "one table")
  }
  if ("history" %in% names(data)) {
    data$history_asked <- ifelse(old, data$history, data[["history_asked"]] %||% NA)
  }
  data
}

#' Say what release 0.2.0 did differently
#' @inheritParams upgrade_first_release
#' @noRd
saved_estimator_note <- function(data) {
  bounds <- unlist(data[intersect(saved_bounds, names(data))])
  c(
    if (any(data[["estimator"]] != "one table", na.rm = TRUE)) {
      "Made by release 0.2.0, which gave each session or window a table of its own."
    },
    if (any(bounds > (data[["se"]] %||% 0), na.rm = TRUE) && is.null(data[["seconds"]])) {
      paste0(
        "! Short sessions or binned conditions may have moved the estimate by up to ",
        format_bound(bounds), " bit (short_bound, leak_bound). The interval allows for that."
      )
    }
  )
}

#' The column that lists the responses outside the pool, which was `strays` in release 0.1.0
#' @param scores The user's table.
#' @noRd
saved_outside_column <- function(scores) {
  if (is.null(scores[["outside_items"]])) "strays" else "outside_items"
}
