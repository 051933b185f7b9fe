# The declarations of the sequence results: their columns, titles and plots.
# nolint start: object_name_linter. These are S3 methods.

#' Declare a result that was estimated from a series, or from two
#' @param ... Passed to `new_declaration()`.
#' @param settings,details,text Character vectors, added to those that all such results have.
#' @param upgrade As in `new_declaration()`.
#' @noRd
sequence_declaration <- function(..., settings = NULL, details = NULL, text = NULL,
                                 upgrade = upgrade_sequence) {
  new_declaration(
    ...,
    counts = "pairs", upgrade = upgrade,
    settings = c(settings, "bins_asked", "binning", "within", "given", "estimator"),
    details = c(
      details, "bins", "missing", "out_of_range", "strata", "tables", "pairs_per_cell",
      "clock_bound", "clock_loss", "conf_level", saved_bounds
    ),
    text = c(text, "binning", "within", "given", "estimator")
  )
}

binned_needs <- c("pairs", "bins", "missing", "out_of_range", "binning")
lag_step <- c("Lag (events)" = "lag")
stored_bits <- c("Stored information (bits)" = "bits")

#' @param x Data frame with `conf_level`.
#' @noRd
with_intervals <- function(x) {
  paste("with", format_levels(x$conf_level), "intervals")
}

#' @export
declaration.storedinfo_lags <- function(x) {
  sequence_declaration(
    steps = lag_step, estimate = stored_bits, interval = c("lower", "upper"),
    values = c("se", "correlation", "plugin"), details = "normalized",
    needs = c(binned_needs, "conf_level"),
    title = function(data) paste("Stored information in bits,", with_intervals(data)),
    notes = function(data) estimate_notes(data, declaration(x))
  )
}

#' @export
declaration.storedinfo_history <- function(x) {
  sequence_declaration(
    steps = c("Depth of history (events)" = "depth"), estimate = c("Information (bits)" = "bits"),
    interval = c("lower", "upper"), values = c("gain", "gain_lower", "entropy_rate"),
    details = c("se", "plugin", "gain_se", "gain_upper", "histories"),
    lines = c("Whole history" = "bits", "Gain from its last step" = "gain"),
    needs = c(binned_needs, "depth", "bits", "lower", "gain", "gain_se", "conf_level"),
    title = function(data) {
      paste("Bits that a history tells about the next value,", with_intervals(data))
    },
    notes = function(data) {
      c(estimate_notes(data, declaration(x)), depth_notes(data, declaration(x)))
    }
  )
}

#' @export
declaration.storedinfo_iterated <- function(x) {
  sequence_declaration(
    steps = lag_step, estimate = c("Information that the map predicts (bits)" = "bits"),
    values = c("with_bias", "plugin"),
    lines = c(
      "Observed (plug-in)" = "plugin", "Map plus bias" = "with_bias", "Iterated map" = "bits"
    ),
    needs = binned_needs,
    title = function(data) "Bits that the lag-1 map predicts, beside the observed plug-in value",
    notes = function(data) c(binning_notes(data, declaration(x)), plain_formula_note(data)),
    panel_plot = function(data, declared, call) {
      profile_plot(data, declared) + ggplot2::labs(y = names(stored_bits))
    }
  )
}

#' @export
declaration.storedinfo_knn <- function(x) {
  sequence_declaration(
    steps = lag_step, estimate = stored_bits, settings = "neighbours", needs = "neighbours",
    title = function(data) {
      paste("Stored information in bits, from", first_few(unique(data$neighbours)), "neighbours")
    },
    notes = function(data) c(within_notes(data), clock_note(data), saved_estimator_note(data))
  )
}

#' @export
declaration.storedinfo_lstor2 <- function(x) {
  new_declaration(
    steps = lag_step, estimate = c("LSTOR2 info (bits)" = "info"),
    values = "siginfo", counts = c("nlo", "nhi"), needs = c("info", "siginfo"),
    title = function(data) "Stored information in bits, as LSTOR2 computes it",
    notes = function(data) "info is not corrected for bias, and siginfo is no standard error.",
    panel_plot = function(data, declared, call) {
      checked_table(x, "siginfo", "The plot", call)
      data[c("lower", "upper")] <- list(data$info - data$siginfo, data$info + data$siginfo)
      declared$interval <- c("lower", "upper")
      profile_plot(data, declared) + ggplot2::labs(y = "LSTOR2 info \u00b1 siginfo (bits)")
    }
  )
}

#' @export
declaration.storedinfo_sweep <- function(x) {
  declared <- sequence_declaration(
    steps = c("Number of bins" = "bins"), estimate = stored_bits, interval = c("lower", "upper"),
    values = c("se", "correlation", "plugin"), settings = "lag",
    lines = c("Corrected" = "bits", "Plug-in" = "plugin"),
    needs = c(binned_needs, "conf_level", "lag"),
    title = function(data) {
      paste(
        "Stored information in bits at", at_positions(unique(data$lag), "lag"),
        "by number of bins,", with_intervals(data)
      )
    },
    notes = function(data) estimate_notes(data, declaration(x)),
    panel_plot = function(data, declared, call) {
      checked_table(x, "pairs", "The plot", call)
      sweep_plot(data, declared)
    }
  )
  # Here the number of bins is the step, and no setting.
  declared$details <- c(setdiff(declared$details, "bins"), "bins_asked")
  declared$settings <- setdiff(declared$settings, "bins_asked")
  declared
}

#' @export
declaration.storedinfo_test <- function(x) {
  band <- c("null_mean", "null_lower", "null_upper", "p_adjusted", "null", "window")
  sequence_declaration(
    steps = lag_step, estimate = c("Plug-in information (bits)" = "plugin"),
    values = c("null_mean", "null_upper", "correlation"),
    p_values = c("p_value", "p_adjusted"),
    settings = c("null", "window"), details = c("null_lower", "excess", "surrogates"),
    text = "null",
    needs = c(binned_needs, "null", "surrogates", "window"),
    title = function(data) {
      paste0(
        "Stored information in bits against ", null_words(data), ", with ",
        format_range(data$surrogates), " surrogates"
      )
    },
    notes = function(data) {
      c(within_notes(data), binning_notes(data, declaration(x)), clock_note(data))
    },
    panel_plot = function(data, declared, call) {
      checked_table(x, band, "The plot", call)
      null_band_plot(data, declared, null_words(data))
    }
  )
}
# nolint end

#' A test's null hypotheses, in words
#' @param data Data frame with `null` and `window`.
#' @noRd
null_words <- function(data) {
  drift <- data$null %in% "drift"
  words <- c(independent = "independence", markov = "one-step memory")
  if (any(drift)) {
    words[["drift"]] <- paste0("drift (windows of ", format_range(data$window[drift]), " events)")
  }
  paste(words[intersect(data$null, names(words))], collapse = " and ")
}

#' A sweep's profiles, with the most bins that the plain formula can bear
#' @inheritParams profile_plot
#' @noRd
sweep_plot <- function(data, declared) {
  limits <- data[!is.na(data$bits), ]
  limits <- limits[!duplicated(limits$.panel), ]
  limits$limit <- sqrt(limits$pairs / pmax(limits[["tables"]] %||% 1, 1, na.rm = TRUE) / 10)
  # A limit far beyond the sizes tried would squeeze them into a corner.
  limits <- limits[which(limits$limit <= 1.5 * max(data$bins, 0, na.rm = TRUE)), ]
  marks <- ggplot2::geom_vline(ggplot2::aes(xintercept = .data$limit), limits, linetype = 2)
  profile_plot(data, declared, marks) + ggplot2::labs(caption = if (nrow(limits)) {
    "Dashed: 10 pairs a cell, the least that the 1992 paper allows the plug-in value (its Eq. 16)"
  })
}
