# The notes under a sequence result. In each, `data` is the result as a plain data frame, and
# `declared` is its declaration. Each gives a character vector, or NULL if there is nothing to say.

#' All the notes for a corrected estimate from binned values
#' @noRd
estimate_notes <- function(data, declared) {
  c(
    within_notes(data), binning_notes(data, declared), sparse_note(data), clock_note(data),
    saved_estimator_note(data)
  )
}

#' Say whether differences between sessions count, and what was taken as known
#' @noRd
within_notes <- function(data) {
  kinds <- unique(stats::na.omit(as.character(data[["within"]])))
  given <- unique(stats::na.omit(as.character(data[["given"]])))
  lines <- vapply(kinds, function(kind) {
    if (kind == "record") {
      return("Over the whole record: any differences between sessions count as information.")
    }
    strata <- (data[["strata"]] %||% data[["tables"]])[data$within %in% kind]
    counted <- if (any(strata > 1, na.rm = TRUE)) paste0(format_range(strata[strata > 0]), " ")
    # Someone who forgot to name the sessions must not be told that they were allowed for.
    if (kind == "session" && max(0, strata, na.rm = TRUE) == 1) {
      return("Analysed as one session. If there are several, name them in `session`.")
    }
    if (kind == "session") {
      return(paste0("Within ", counted, "sessions: differences between them do not count."))
    }
    paste0("Within ", counted, "windows of about ", kind, " events: slower changes do not count.")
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
    coarser <- any(data[["bins"]][sparse] > 2 & data$binning[sparse] != "symbols", na.rm = TRUE)
    deep <- any(c(data[["depth"]][sparse], data[["history"]][sparse]) > 1, na.rm = TRUE)
    remedies <- c(if (coarser) "fewer bins", if (deep) "a shorter history", "more data")
    paste0(
      "! The tables have under 2 pairs a cell", in_rows(sparse), ", so bits may be biased. Use ",
      paste(remedies, collapse = " or "), "."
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

#' State what a coarse clock could have done
#' @noRd
clock_note <- function(data) {
  # The intervals allow for a smaller share, which is lost in their noise or would print as 0.
  adds <- data[["clock_bound"]] >= pmax(data[["se"]] %||% 0, 0.001)
  hides <- data[["clock_loss"]] > 2 * (data[["se"]] %||% (1 / sqrt(data[["pairs"]] %||% NA)))
  c(
    if (any(adds, na.rm = TRUE)) {
      paste0(
        "! The clock is coarse", in_rows(adds), ": its ticks alone could produce up to ",
        format_bound(data$clock_bound),
        " bit (clock_bound). Only more than that is evidence of memory.",
        if (any(data[["bins"]][adds] <= 3, na.rm = TRUE)) " If the values are codes, give a factor."
      )
    },
    if (any(hides, na.rm = TRUE)) {
      paste0(
        "! The clock's ticks may hide up to ", format_bound(data$clock_loss), " bit of memory",
        in_rows(hides), " (clock_loss)."
      )
    }
  )
}

#' Name the depth that each group's data support
#' @noRd
depth_notes <- function(data, declared) {
  clear <- (data[["gain_lower"]] %||% rep(NA, nrow(data))) > 0
  data$clear <- ifelse(is.na(clear), saved_clear_gain(data), clear)
  group <- group_labels(data[result_groups(data[names(data) != "clear"], declared)])
  verdicts <- vapply(split(data, group, drop = TRUE), depth_verdict, "")
  groups <- split(names(verdicts), verdicts)
  among <- paste(format_count(lengths(groups)), "of", format_count(nlevels(group)), "groups")
  named <- vapply(groups, first_few, "")
  where <- if (nlevels(group) > 1L) paste(" in", ifelse(lengths(groups) > 3L, among, named))
  paste0(names(groups), where, ".")[seq_along(groups)]
}

#' @param rows One group's part of `data`, with the logical column `clear` for its gains.
#' @noRd
depth_verdict <- function(rows) {
  reached <- max(0L, rows$depth[which(rows$clear)])
  informed <- rows$depth[which(rows$lower > 0)]
  deeper <- rows[rows$depth > reached, ]
  if (reached == 0L && length(informed)) {
    return(paste("A history of", min(informed), "tells something, but no one step's gain is clear"))
  }
  if (nrow(deeper) == 0L) {
    return(paste0("Memory reaches at least depth ", reached, " (the deepest asked for)"))
  }
  next_step <- deeper[which.min(deeper$depth), ]
  if (isTRUE((next_step[["gain_upper"]] %||% next_step$gain) < notable_gain)) {
    return(paste("The data support depth", reached))
  }
  if (reached == 0L && isTRUE(next_step[["clock_bound"]] > max(next_step$gain, 0) / 2)) {
    return("The clock is too coarse to tell the depth")
  }
  if (reached == 0L) {
    return("The data are too few to tell the depth")
  }
  paste0("Memory reaches depth ", reached, ", and the data are too few to tell if it goes further")
}

# About what a real animal's last interval tells. A step that could hold this much is not ruled out.
notable_gain <- 0.05
