# What the recording alone could contribute to a difference between conditions.

#' Each subject's mean bounds in a condition
#' @param data The result as a plain data frame.
#' @param value String: the column that is compared. The bounds are those of `bits`.
#' @param rows List of integer vectors: the rows of each subject and condition.
#' @return Data frame of `clock`, `short` and `pairs` (those of a table), with a row for each.
#' @noRd
subject_artefacts <- function(data, value, rows) {
  column <- function(name) {
    if (value == "bits" && is.numeric(data[[name]])) data[[name]] else rep(NA_real_, nrow(data))
  }
  average <- function(values) {
    values[is.na(data[[value]])] <- NA
    means <- cell_means(values, rows)
    replace(means, !is.finite(means), 0)
  }
  vctrs::data_frame(
    clock = average(column("clock_bound")), short = average(column("short_bound")),
    pairs = average(column("pairs") / column("tables"))
  )
}

#' The part of a difference that artefacts could explain, or 0 if it is within the noise
#' @param sides List of two data frames: each condition's rows of `means`.
#' @param difference Number: the second's mean less the first's.
#' @param se Number, or `NULL` if there is no test.
#' @noRd
artefact_bound <- function(sides, difference, se) {
  means <- vapply(sides, function(side) colMeans(side$artefacts), numeric(3))
  # A clock only adds, and sessions of one length move both conditions alike.
  clock <- max(sign(difference) * diff(means["clock", ]), 0)
  unlike <- 1 - min(means["pairs", ]) / max(means["pairs", ], 1)
  bound <- clock + unlike * means[["short", order(means["pairs", ])[[1L]]]]
  if (isTRUE(bound > se)) bound else 0
}

#' A t-test against the least favourable size of the artefacts
#' @param test List from [stats::t.test()].
#' @param bound Number from `artefact_bound()`.
#' @inheritParams artefact_bound
#' @noRd
beyond_artefacts <- function(test, difference, bound) {
  test$statistic <- sign(difference) * max(abs(difference) - bound, 0) / test$stderr
  test$p.value <- 2 * stats::pt(-abs(test$statistic), test$parameter)
  test$conf.int <- test$conf.int + if (difference > 0) c(-bound, 0) else c(0, bound)
  test
}

#' Explain a test that had to exceed such a bound
#' @param data The comparison as a plain data frame.
#' @noRd
artefact_note <- function(data) {
  bounded <- data[["artefact_bound"]] > 0
  if (any(bounded, na.rm = TRUE)) {
    paste0(
      "! Shorter sessions or a coarser clock in one condition could explain up to ",
      format_bound(data$artefact_bound), " bit",
      in_rows(bounded), " (artefact_bound). The test and its interval allow for that."
    )
  }
}
