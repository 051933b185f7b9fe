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
