# The notes under a sequence result. In each, `data` is the result as a plain data frame, and
# `declared` is its declaration. Each gives a character vector, or NULL if there is nothing to say.

#' All the notes for a corrected estimate from binned values
#' @noRd
estimate_notes <- function(data, declared) {
  c(
    within_notes(data), binning_notes(data, declared), sparse_note(data), short_note(data),
    clock_note(data), leak_note(data)
  )
}

#' Say whether differences between sessions count, and what was taken as known
#' @param tested Logical: is this a test, whose value is not a mean of separate estimates?
#' @noRd
within_notes <- function(data, tested = FALSE) {
  kinds <- unique(stats::na.omit(as.character(data[["within"]])))
  given <- unique(stats::na.omit(as.character(data[["given"]])))
  lines <- vapply(kinds, function(kind) {
    if (kind == "record") {
      return("Over the whole record: any differences between sessions count as information.")
    }
    tables <- data[["tables"]][data$within %in% kind]
    averaged <- if (!tested && any(tables > 1, na.rm = TRUE)) {
      paste0(" (the mean of ", format_range(tables[tables > 0]), ")")
    }
    # Someone who forgot to name the sessions must not be told that they were allowed for.
    if (kind == "session" && max(0, tables, na.rm = TRUE) == 1) {
      return("Analysed as one session. If there are several, name them in `session`.")
    }
    if (kind == "session") {
      return(paste0("Within sessions", averaged, ": differences between them do not count."))
    }
    paste0("Within windows of about ", kind, " events", averaged, ": slower changes do not count.")
  }, "", USE.NAMES = FALSE)
  c(lines, if (length(given)) paste0("Given as known: ", paste(given, collapse = "; "), "."))
}

#' Say how the series was binned, and what was left out
#' @noRd
binning_notes <- function(data, declared) {
  if (!all(c("bins", "binning") %in% names(data))) {
    return(NULL)
  }
  binning <- as.character(data$binning)
  fewer <- grepl(fewer_bins_suffix, binning, fixed = TRUE)
  kinds <- vapply(split(data$bins, kind_of_bins(binning)), format_range, "")
  c(
    paste0("Bins: ", paste0(kinds, " (", names(kinds), ")", collapse = "; "), "."),
    if (any(fewer)) {
      paste0(
        "! The data are too few for the default bins, so fewer were used", in_rows(fewer),
        ". Compare only with results that have as many."
      )
    },
    left_out_note(data, declared)
  )
}

fewer_bins_suffix <- ", fewer than the default"

#' The kind of bins, whether they were asked for or the default fell back to them
#' @param binning Character vector: a result's column.
#' @noRd
kind_of_bins <- function(binning) {
  sub(fewer_bins_suffix, "", binning, fixed = TRUE)
}

#' Count the values that were left out, if any were
#' @noRd
left_out_note <- function(data, declared) {
  reasons <- intersect(c("missing", "out_of_range"), names(data))
  # Each pair of series repeats the counts of its columns, so those cannot be added up.
  if (length(declared$labels)) {
    counts <- vapply(data[reasons], format_range, "")
  } else {
    groups <- vctrs::vec_unique(data[c(result_groups(data, declared), reasons)])
    counts <- format_count(colSums(groups[reasons], na.rm = TRUE))
  }
  if (any(data[reasons] > 0, na.rm = TRUE)) {
    paste0("Values left out: ", toString(paste(counts, gsub("_", " ", reasons))), ".")
  }
}

#' Flag tables that are too sparse for the corrected estimate
#' @noRd
sparse_note <- function(data) {
  sparse <- data[["pairs_per_cell"]] < 2 & data$pairs > 0 & !is.na(data[["bits"]] %||% 0)
  if (any(sparse, na.rm = TRUE)) {
    paste0(
      "! The tables have under 2 pairs a cell", in_rows(sparse),
      ", so bits may read low. Fewer bins would be safer."
    )
  }
}

#' Flag sessions so short that their biases outweigh the noise
#' @noRd
short_note <- function(data) {
  short <- data[["tables"]] > 1 & data[["pairs"]] < 32 * data[["tables"]] & !is.na(data[["bits"]])
  biased <- data[["short_bound"]] > 2 * data[["se"]]
  if (any(short, na.rm = TRUE)) {
    paste0(
      "! The sessions or windows are short, and differ too much to be joined", in_rows(short),
      ", so real memory reads low. The interval allows for that."
    )
  } else if (any(biased, na.rm = TRUE)) {
    paste0(
      "! The sessions or windows are short", in_rows(biased), ", which may move the estimate by ",
      "up to ", format_bound(data$short_bound), " bit (short_bound). The interval allows for that."
    )
  }
}

#' The largest of some bounds, to two figures
#' @param bounds Numeric vector.
#' @noRd
format_bound <- function(bounds) {
  formatC(max(bounds, na.rm = TRUE), digits = 2, format = "fg")
}

#' Flag tables that are too sparse for counts that are used with no correction
#' @noRd
plain_formula_note <- function(data) {
  sparse <- data$pairs > 0 & data$pairs <= 10 * as.double(data$bins)^2
  if (!any(sparse, na.rm = TRUE)) {
    return(NULL)
  }
  supported <- ceiling(sqrt(min(data$pairs[which(sparse)]) / 10)) - 1
  paste0(
    "! Uncorrected counts need more than 10 pairs a cell (Eq. 16 of the 1992 paper), and have ",
    "fewer", in_rows(sparse), ".",
    if (supported >= 2) paste0(" These data support ", supported, " bins.")
  )
}

#' State what a coarse clock alone could produce
#' @noRd
clock_note <- function(data) {
  coarse <- data[["clock_bound"]] > 0
  if (any(coarse, na.rm = TRUE)) {
    paste0(
      "! The clock is coarse", in_rows(coarse), ": its ticks alone could produce up to ",
      format_bound(data$clock_bound),
      " bit (clock_bound). Only more than that is evidence of memory.",
      if (any(data[["bins"]][coarse] <= 3, na.rm = TRUE)) " If the values are codes, give a factor."
    )
  }
}

#' Explain an interval that reaches far down because what is known had to be binned
#' @noRd
leak_note <- function(data) {
  leaky <- data[["leak_bound"]] > (data[["se"]] %||% 0.005)
  if (any(leaky, na.rm = TRUE) && is.null(data[["seconds"]])) {
    paste0(
      "! The tables are too coarse for what is taken as known", in_rows(leaky), ": up to ",
      format_bound(data$leak_bound),
      " bit (leak_bound) may come from what they hide. Only more than that is evidence."
    )
  }
}

#' Name the depth that each group's data support
#' @noRd
depth_notes <- function(data, declared) {
  # Results of release 0.1.0 have no interval for the gain, and keep that release's rule.
  dense <- (data[["pairs_per_cell"]] %||% Inf) > 10
  clear <- (data[["gain_lower"]] %||% rep(NA, nrow(data))) > 0
  clear <- ifelse(is.na(clear), dense & data$gain > 3 * data$gain_se, clear)
  group <- group_labels(data[result_groups(data, declared)])
  estimated <- which(!is.na(data$bits))
  verdicts <- vapply(split(estimated, group[estimated], drop = TRUE), function(rows) {
    gained <- data$depth[rows[which(clear[rows])]]
    informed <- data$depth[rows[which(data$lower[rows] > 0)]]
    if (length(gained) || length(informed) == 0L) {
      return(paste("The data support depth", max(0L, gained)))
    }
    paste0("A history of ", min(informed), " tells something, but no one step's gain is clear")
  }, "")
  groups <- split(names(verdicts), verdicts)
  among <- paste(format_count(lengths(groups)), "of", format_count(nlevels(group)), "groups")
  named <- vapply(groups, first_few, "")
  where <- if (nlevels(group) > 1L) paste(" in", ifelse(lengths(groups) > 3L, among, named))
  paste0(names(groups), where, ".")[seq_along(groups)]
}
