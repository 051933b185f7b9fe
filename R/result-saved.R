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

#' Release 0.1.0 kept only the bins that ties had left, so the most of those stands for those asked
#' @param cells Data frame: rows with the same labels came from one call.
#' @inheritParams upgrade_first_release
#' @noRd
upgrade_bins_asked <- function(data, cells) {
  if (!all(c("bins", "binning") %in% names(data)) || nrow(data) == 0L) {
    return(data)
  }
  most <- stats::ave(data$bins, vctrs::vec_group_id(cells), FUN = max)
  asked <- data[["bins_asked"]] %||% rep(NA, nrow(data))
  data$bins_asked <- ifelse(is.na(asked) & data$binning != "symbols", most, asked)
  data
}

#' Release 0.1.0 kept no mean for each bin of a map, so its middle stands in
#' @param bins Data frame of the map's cells.
#' @noRd
saved_bin_means <- function(bins) {
  (bins$to_lower + bins$to_upper) / 2
}

#' Release 0.1.0 had no interval for a gain, so its results keep its rule for a clear one
#' @inheritParams upgrade_first_release
#' @noRd
saved_clear_gain <- function(data) {
  (data[["pairs_per_cell"]] %||% Inf) > 10 & data$gain > 3 * data$gain_se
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

# `methods_text()` for saved results. Only later releases record themselves in an attribute.

# Columns that came after release 0.2.0, and that it added to the classes of 0.1.0.
later_columns <- c("strata", "scored_as", "mean_correct", "clock_effect")
second_release_columns <- c(
  "within", "tables", "clock_bound", "hit_rate", "bits_per_item", "forward", "artefact_bound"
)

#' The release that made a result
#' @param result A result.
#' @param call Environment of the user's call.
#' @return List: its `version` in words, and whether it was `saved` by 0.2.0 or earlier.
#' @noRd
result_release <- function(result, call) {
  data <- as.data.frame(result)
  filled <- colMeans(!is.na(data[intersect(c(later_columns, "within", "tables"), names(data))]))
  if (any(filled > 0 & filled < 1, na.rm = TRUE)) {
    stop_input("These rows come from different releases. Describe each release's rows apart.", call)
  }
  version <- attr(result, "storedinfo_release")
  if (length(version) || any(filled[later_columns] > 0, na.rm = TRUE)) {
    return(list(version = version %||% "0.3.0 or later", saved = FALSE))
  }
  unchanged <- paste0("storedinfo_", c("set", "lstor2", "stopping", "assumptions"))
  version <- if (inherits(result, unchanged)) "0.2.0 or earlier" else "0.1.0"
  if (any(second_release_columns %in% names(data))) version <- "0.2.0"
  list(version = version, saved = TRUE)
}

#' Put an earlier release's method in the place of today's, wherever they differ
#' @param sentences Named character vector: today's sentences.
#' @param kind,version Strings: the result's class without its prefix, and the release.
#' @inheritParams upgrade_first_release
#' @noRd
saved_sentences <- function(sentences, kind, data, version) {
  first <- version == "0.1.0"
  changed <- switch(kind,
    lags = ,
    sweep = if (!first) saved_table_sentences(data),
    history = c(if (!first) saved_table_sentences(data), gain = if (first) {
      "The gain from each further step was the difference between two depths"
    } else {
      "The gain from each further step was the information in the oldest bin, given the others"
    }),
    test = if (first) {
      c(surrogates = sub(" between states finer than the bins", "", sentences[["surrogates"]]))
    } else if (data$within[[1L]] != "record") {
      c(strata = paste0(
        "The pairs were pooled in one table, after each long enough ", stratum_noun(data),
        " was binned by itself", saved_given_clause(data)
      ))
    } else {
      saved_table_sentences(data)["strata"]
    },
    knn = if (!first) saved_cloud_sentence(data),
    transitions = c(residuals = if (first) NA else "Residuals were adjusted for its margins"),
    cross = ,
    transfer = c(saved_table_sentences(data), saved_flow_sentences(data)),
    transfer_knn = c(saved_cloud_sentence(data), saved_flow_sentences(data)),
    event_transfer = saved_event_sentences(data),
    scores = c(scoring = if (all(is_blank(data[["repairs"]] %||% NA))) {
      "Each response counted as it was given, with no repair of spelling"
    } else {
      "A response that was one edit from a studied item, and no other item, counted as that item"
    }),
    order = c(correction = set_correction_clause(data, averaged = FALSE)),
    comparison = c(
      unit = sub(")", "), and any repeated rows were averaged", sentences[["unit"]], fixed = TRUE),
      clock = if (any(data$artefact_bound > 0)) {
        "The most that shorter sessions or a coarser clock in one condition could explain was taken
         off a difference before its test, and its interval was widened to match"
      }
    )
  )
  changed <- changed[names(changed) %in% c(names(sentences), "clock")]
  stats::na.omit(replace(sentences, names(changed), changed))
}

#' @inheritParams upgrade_first_release
#' @noRd
saved_given_clause <- function(data) {
  known <- c(if (length(data[["history"]])) "the target's past", stats::na.omit(data$given[[1L]]))
  if (length(known)) paste("; the result was conditional on", list_words(known))
}

#' @inheritParams upgrade_first_release
#' @noRd
saved_table_sentences <- function(data) {
  bounds <- unlist(data[intersect(c(saved_bounds, "clock_bound"), names(data))])
  c(
    strata = paste0(if (has_strata(data)) {
      paste(
        "Each", stratum_noun(data), "was estimated by itself, unless it was short enough to join",
        "its neighbours, and the estimates were averaged with their pairs as weights"
      )
    } else {
      "All the pairs of a series were pooled"
    }, saved_given_clause(data)),
    correction = paste0(
      "The bias of small counts was removed by the jackknife less its exact mean under ",
      "independence; intervals came from the variation between tables or blocks of events",
      if (any(bounds > 0, na.rm = TRUE)) ", widened for short sessions, clocks or binned conditions"
    )
  )
}

#' @inheritParams upgrade_first_release
#' @noRd
saved_cloud_sentence <- function(data) {
  c(strata = paste(
    "Values were ranked, with ties broken in an order that carries no information, and",
    if (has_strata(data)) {
      paste("the estimates from each long enough", stratum_noun(data), "were averaged")
    } else {
      "all the points formed one cloud"
    }
  ))
}

#' @inheritParams upgrade_first_release
#' @noRd
saved_flow_sentences <- function(data) {
  finer <- which(data[["past_bins"]] > data[["bins"]])
  c(
    bins = if (length(finer)) {
      paste0(
        "Measurements were sorted into ", bins_clause(data), ", and the target's last value into ",
        format_range(data$past_bins[finer])
      )
    } else if (length(data[["bins"]])) {
      bins_sentence(data)
    },
    test = if (was_tested(data)) {
      paste0(
        rotations_clause(data), " and from permutations among events alike in what was known",
        flow_adjustment_clause(data)
      )
    }
  )
}

#' @inheritParams upgrade_first_release
#' @noRd
saved_event_sentences <- function(data) {
  c(
    model = paste0(
      "The target's rate was first fitted without the source, from the time since its last event",
      " and its recent intervals",
      if (!is.na(data$given[[1L]])) paste(", and from the recent events of", data$given[[1L]]),
      if (data$within[[1L]] != "record") ", within sessions and windows"
    ),
    estimate = "The flow was the log likelihood gained from bins of the time since the source's last
                event, corrected by the jackknife and by four rotations of the source",
    test = if (was_tested(data)) {
      paste0(
        rotations_clause(data), " and as many redrawings of the target's events",
        flow_adjustment_clause(data)
      )
    }
  )
}
