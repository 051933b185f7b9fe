# The part that each column plays in a plot. Only subjects, and their days or sessions, are ever
# averaged.

#' Give each column that tells rows apart its part in the plot
#' @inheritParams overlay_plot
#' @param groups Character vector: the group columns.
#' @return List of character vectors: `along`, `colour`, `panel`, `unit` (whose values are the
#'   subjects), `averaged` (within a subject) and `place` (whose values are averaged at one place on
#'   the axis).
#' @noRd
arrange_columns <- function(data, groups, declared, chosen) {
  roles <- chosen
  free <- function(columns) setdiff(varying_names(data, columns), unlist(roles))
  sizes <- function(columns) vapply(data[columns], vctrs::vec_unique_count, 0L)
  fixed <- c(declared$steps, declared$labels, intersect(declared$settings, groups))
  conditions <- function() {
    left <- sort_groups(data, free(setdiff(groups, fixed)))
    left <- c(left$conditions, left$averaged)
    left[order(sizes(left))]
  }
  roles$place <- roles$along
  if (length(roles$along) == 0L && length(free(declared$steps[1L]))) {
    roles$along <- declared$along
    roles$place <- declared$steps[[1L]]
  }
  if (length(roles$along) == 0L) {
    # The condition with the most values, such as the day, suits the axis.
    few <- free(groups)[sizes(free(groups)) <= most_panels]
    roles$along <- roles$place <- utils::head(c(rev(conditions()), few), 1L)
  }
  if (all(lengths(chosen) == 0L)) {
    few <- conditions()[sizes(conditions()) <= length(palette_safe)]
    roles$colour <- utils::head(c(free(intersect(declared$settings, groups)), few), 1L)
  }
  roles$panel <- c(roles$panel, free(fixed))
  left <- sort_groups(data, free(groups))
  roles$panel <- c(roles$panel, separating_conditions(data, left$conditions, unlist(roles)))
  roles[c("unit", "averaged")] <- left[c("unit", "averaged")]
  if (identical(unname(roles$along), unname(declared$along))) roles$along <- declared$along
  roles
}

#' The columns that get panels in a plot that averages whole maps or matrices
#' @param groups,chosen,settings Character vectors: the group columns, the user's columns for
#'   panels, and those that are never averaged.
#' @inheritParams sort_groups
#' @noRd
panel_columns <- function(data, groups, chosen, settings = NULL) {
  free <- setdiff(varying_names(data, groups), chosen)
  conditions <- c(sort_groups(data, setdiff(free, settings))$conditions, intersect(free, settings))
  c(chosen, separating_conditions(data, conditions, chosen))
}

#' Those of some conditions that the plot does not tell apart already
#' @param conditions,shown Character vectors of columns.
#' @inheritParams sort_groups
#' @noRd
separating_conditions <- function(data, conditions, shown) {
  distinct <- function(...) vctrs::vec_unique_count(data[unique(c(shown, ...))])
  kept <- character()
  for (column in conditions) if (distinct(kept, column) > distinct(kept)) kept <- c(kept, column)
  kept
}

#' Sort some group columns into the subjects, their occasions, and conditions
#' @param data Data frame.
#' @param columns Character vector of its columns, each with several values.
#' @return List of character vectors: `unit`, at most one column; `averaged`, the days or sessions
#'   within it; and `conditions`, which must be kept apart.
#' @noRd
sort_groups <- function(data, columns) {
  distinct <- function(...) vctrs::vec_unique_count(data[c(...)])
  named <- function(words) {
    pattern <- paste0("(^|[^a-z])(", paste(words, collapse = "|"), ")s?([^a-z]|id$|$)")
    grepl(pattern, tolower(columns))
  }
  sizes <- vapply(columns, distinct, 0L)
  subject <- tolower(columns) %in% subject_words
  condition <- named(condition_words) & sizes <= most_panels
  dated <- vapply(data[columns], inherits, NA, c("Date", "POSIXt"))
  occasion <- !condition & (named(occasion_words) | dated)
  # Two or three values, as in a sex or a schedule, are more likely conditions than subjects.
  condition <- condition | (sizes <= 3L & !occasion & !named(subject_words))
  ranked <- order(!subject, occasion, !named(subject_words))
  unit <- utils::head(columns[ranked][!condition[ranked]], 1L)
  # A column that only renames the subjects, as their boxes may, tells no rows apart.
  renames <- vapply(columns, function(column) {
    length(unit) > 0L && all(c(distinct(unit), distinct(unit, column)) == distinct(column))
  }, NA)
  list(
    unit = unit, averaged = columns[occasion & !renames], conditions = columns[!occasion & !renames]
  )
}

subject_words <- c(
  "subject", "subj", "participant", "person", "id", "animal", "rat", "mouse", "pigeon", "bird"
)
occasion_words <- c("day", "date", "week", "session", "sess", "block", "list", "trial", "file")
condition_words <- c(
  "condition", "phase", "drug", "dose", "schedule", "treatment", "genotype", "type", "length"
)
