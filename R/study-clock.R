# What a coarse clock alone could contribute to a comparison. A true value may lie anywhere from
# `bits - clock_bound` to `bits + clock_loss`.

# The columns that those bounds apply to: they are in bits, and come from the same table.
clock_bounded <- c("bits", "gain", "plugin")

#' Each subject's mean bounds in a condition
#' @param data The result as a plain data frame.
#' @param value String: the column that is compared.
#' @param rows List of integer vectors: the rows of each subject and condition.
#' @return List of the numeric vectors `clock_bound` and `clock_loss`.
#' @noRd
subject_clocks <- function(data, value, rows) {
  lapply(c(clock_bound = "clock_bound", clock_loss = "clock_loss"), function(name) {
    bounds <- data[[name]]
    if (!value %in% clock_bounded || !is.numeric(bounds)) {
      return(numeric(length(rows)))
    }
    bounds[is.na(bounds)] <- 0
    cell_means(replace(bounds, is.na(data[[value]]), NA), rows)
  })
}

#' Warn that a coarse clock moves a value for which there are no bounds
#' @inheritParams subject_clocks
#' @noRd
warn_unbounded_clock <- function(data, value) {
  if (value %in% c("correlation", "normalized") && any(data[["clock_bound"]] > 0, na.rm = TRUE)) {
    warn_input(c(
      "The clock is coarse, and its ticks alone can move {.field {value}}.",
      i = "Only a comparison of {.field bits} allows for that."
    ))
  }
}

#' The most that the clock alone could add to a contrast
#' @param rows Data frame of `clock_bound` and `clock_loss`.
#' @param share Numeric vector: each row's weight, positive if more bits would enlarge the contrast.
#' @noRd
clock_effect <- function(rows, share) {
  sum(abs(share) * ifelse(share > 0, rows$clock_bound, rows$clock_loss), na.rm = TRUE)
}

#' Which differences are significant, but would not be without the most that the clock could add
#' @param tests Data frame of `lower`, `upper` and `clock_effect`.
#' @noRd
clock_explains <- function(tests) {
  clearance <- pmax(tests$lower, -tests$upper)
  (clearance > 0 & clearance <= tests$clock_effect) %in% TRUE
}
