# The sentences of `methods_text()` for sets, in the form of `R/study-methods-series.R`.

#' @noRd
set_sentences <- function(data) {
  averaged <- any(data[["trials"]] > 1, na.rm = TRUE)
  c(
    measure = report_sentence(data), model = chance_sentence(data, data$shown, data$pool),
    correction = paste0(
      set_correction_clause(data, averaged), ", and the ", format_levels(data$conf_level),
      " intervals were exact under that model"
    )
  )
}

#' @noRd
score_sentences <- function(data) {
  recognition <- identical(data[["scored_as"]][1L], "recognition")
  shared <- unique(stats::na.omit(data[["rows_share"]]))
  sentences <- set_sentences(data)
  c(
    sentences[1L],
    scoring = if (recognition) recognition_sentence(data) else matching_sentence(data),
    sentences[-1L],
    conditions = if (length(shared)) {
      paste("The conditions of one list were scored apart, and shared its", list_words(shared))
    }
  )
}

#' @noRd
matching_sentence <- function(data) {
  dictionary <- data[["dictionary"]][1L] %||% NA
  real <- switch(as.character(dictionary),
    none = "were not in the pool",
    "own words" = "were not in our list of words",
    paste("were not in the", dictionary, "dictionary")
  )
  paste0(
    "Responses were matched with the studied items",
    if (is_cued_result(data)) ", each at its own cue or position",
    if (is.na(dictionary)) {
      ", by exact spelling"
    } else {
      paste0(", accepting plurals, lost accents, and slips of one edit that ", real)
    },
    if (any(data[["own_repairs"]] > 0, na.rm = TRUE)) ", after our own corrections",
    if ("outside" %in% data[["unscored"]]) "; responses outside the pool were left out"
  )
}

#' @noRd
recognition_sentence <- function(data) {
  criteria <- unique(stats::na.omit(data[["criterion"]]))
  unanswered <- if ("unanswered" %in% data$unscored) "were left out" else "counted as called new"
  paste0(
    "A test's probes were the pool, the old probes were the items shown, and those called old",
    if (length(criteria)) paste0(" (rated at least ", paste(criteria, collapse = " or "), ")"),
    " were the report",
    if (any(data[["missing"]] > 0, na.rm = TRUE)) paste("; unanswered probes", unanswered)
  )
}

#' @noRd
stage_sentences <- function(data) {
  stage <- data$stage[[1L]]
  items <- data[["rarefied_to"]][1L] %||% NA
  pools <- data[["mean_pool"]] %||% data[["pool"]]
  c(
    measure = report_sentence(data),
    model = if (stage > 1) chance_sentence(data, data[["mean_shown"]], pools),
    stage = paste0(
      stage_clause(stage),
      if (!is.na(items)) {
        paste(", as the mean over all the lists of", items, "items that could be drawn from it")
      }
    ),
    correction = if (stage > 2) {
      set_correction_clause(data, averaged = stage == 3)
    } else {
      "Bias was removed by the jackknife, less the bias that it would keep under stage 3's model"
    },
    interval = trials_interval_sentence(data)
  )
}

#' @param stage Number from 1 to 4.
#' @noRd
stage_clause <- function(stage) {
  used <- c(
    "the joint frequencies of the shown and the reported sets", "the distribution of the scores",
    "the mean score", "each trial's own score"
  )
  paste0(
    "It was found at Judd and Sutherland's stage ", stage, ", from ", used[[stage]],
    if (stage < 4) " of the trials that shared a pool and their numbers shown and reported"
  )
}

#' @noRd
order_sentences <- function(data) {
  score <- if (data$stage[[1L]] == 4) {
    "Each trial was judged by its own score"
  } else {
    "Trials with the same number correct were judged by their mean score"
  }
  c(
    measure = "The information in the order of the correct reports, by an extension of the method
               for unordered reports (Judd & Sutherland, 1959), was estimated",
    model = "A trial's score was its number of pairs in the studied order, and the information was
             the least that would move that score from its distribution under random order",
    stage = score,
    correction = "The correction for bias was scaled so that random orders averaged 0",
    interval = trials_interval_sentence(data)
  )
}

#' @noRd
position_sentences <- function(data) {
  c(
    measure = "Accuracy, and the information in the answer (after Judd & Sutherland, 1959), were
               estimated at each serial position",
    model = paste(
      "The information was the least that would give the observed accuracy if a guess was right",
      "once in", format_range(data$mean_pool), "answers"
    ),
    correction = set_correction_clause(data, averaged = TRUE),
    interval = paste0(trials_interval_sentence(data), ", and those of accuracy were exact binomial")
  )
}

#' @noRd
stopping_sentences <- function(data) {
  stage <- data[["stage"]][1L]
  c(
    measure = "The information that reports would have carried (Judd & Sutherland, 1959), had they
               stopped at each earlier response or other criterion, was estimated",
    stage = if (length(stage)) stage_clause(stage),
    correction = set_correction_clause(data, averaged = isTRUE(stage == 3)),
    interval = trials_interval_sentence(data),
    best = "The best stop was the first with the most bits, and was chosen after seeing the data"
  )
}

#' @noRd
assumption_sentences <- function(data) {
  tests <- c(
    "4" = "A trend over trials was tested by the rank correlation of their order with their bits",
    "5" = "Whether some items were reported more readily than others was tested against simulated
           reports with the same scores",
    "8" = "The spread of the scores was tested against simulated scores with the same total"
  )
  c(
    measure = "The assumptions behind the information in a report (Judd & Sutherland, 1959) were
               tested",
    tests[names(tests) %in% data$assumption],
    adjustment = "The p-values were not adjusted for the number of tests"
  )
}

#' @noRd
is_cued_result <- function(data) {
  identical(data[["scored_as"]][1L], "cued recall")
}

#' @noRd
report_sentence <- function(data) {
  task <- setdiff(data[["scored_as"]][1L], c(NA, "mixed"))
  paste0(
    "The information that each report carried about the studied items",
    if (length(task)) paste(" in", task), " (", if (is_cued_result(data)) "after ",
    "Judd & Sutherland, 1959) was estimated"
  )
}

#' @param shown,pool Numeric vectors, or `NULL` if the result does not hold them.
#' @noRd
chance_sentence <- function(data, shown, pool) {
  chance <- switch(as.character(data[["scored_as"]][1L] %||% NA),
    "cued recall" = "binomial",
    mixed = "hypergeometric or, in cued recall, binomial",
    "hypergeometric"
  )
  sizes <- c(
    if (length(shown)) paste(counted(format_range(shown), "item"), "shown"),
    if (length(pool)) paste("a pool of", format_range(pool))
  )
  paste0(
    "The information was the least that would give the observed numbers correct, measured from ",
    "their ", chance, " distribution under guessing",
    if (length(sizes)) paste(", with", list_words(sizes))
  )
}

#' @param averaged Logical: was the score a mean over trials?
#' @noRd
set_correction_clause <- function(data, averaged) {
  if (is.null(data[["correction"]])) {
    return("The estimate was corrected for its upward bias")
  }
  amount <- if (data$correction[[1L]] == "paper") {
    "half a nat"
  } else {
    "half a nat (0.125 at an end of the range of scores, and 0.9 one step from an end)"
  }
  paste0("Bias was corrected by subtracting ", amount, if (averaged) " from the trials' total")
}

#' @noRd
trials_interval_sentence <- function(data) {
  paste0(
    "The ", format_levels(data$conf_level), " intervals ",
    if (identical(unique(as.double(data[["trials"]])), 1)) {
      "were exact under the model"
    } else {
      "came from the spread between trials, widened for errors too rare to have been seen"
    }
  )
}
