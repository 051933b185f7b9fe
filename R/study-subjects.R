# From a result to one comparable value for each subject and condition.

#' The roles of columns in a result that has lost its class, as in a CSV file
#' @param result The user's data frame.
#' @noRd
unclassed_roles <- function(result) {
  new_declaration(
    title = NULL, steps = c("lag", "depth", if (tries_pools(result)) "pool", "stage", "cutoff"),
    labels = c("from", "to"),
    settings = c(
      "bins_asked", "binning", "within", "given", "neighbours", "history_asked", "source_history",
      "correction"
    )
  )
}

#' The column to compare when the user names none
#' @param result The user's data frame.
#' @param declared Its declaration.
#' @param call Environment of the user's call.
#' @noRd
default_measure <- function(result, declared, call) {
  if ("bits" %in% names(result)) {
    return("bits")
  }
  if (inherits(result, "storedinfo_test")) {
    stop_input(c(
      "A surrogate test gives no effect size: drift and bias inflate its values.",
      i = "Compare the result of {.fn stored_information}."
    ), call)
  }
  if (!isTRUE(declared$estimate %in% names(result))) {
    stop_input("{.arg result} has no column {.field bits}: name another as {.arg value}.", call)
  }
  unname(declared$estimate)
}

#' Average each subject's rows in each condition and stratum
#'
#' A stratum is one group of `by` at one lag, depth or stage.
#' @inheritParams default_measure
#' @param columns List of character vectors of names: `condition`, `subject`, `by` and `value`.
#'   The logical `value_named` says whether the user chose the last.
#' @return List: `means`, a sorted data frame of `value`, its clock's bounds and the numbers
#'   `stratum`, `condition`, `subject` and, in a column for each factor, `levels`; what those
#'   numbers stand for, in `strata`, `factors` and `subjects`; and what was `averaged`.
#' @noRd
subject_means <- function(result, declared, columns, call) {
  data <- declared$upgrade(as.data.frame(result))
  values <- check_study_columns(data, columns, call)
  steps <- setdiff(intersect(c(declared$labels, declared$steps), names(data)), columns$condition)
  strata <- label_groups(data[union(setdiff(columns$by, columns$condition), steps)], call)
  conditions <- study_labels(data[columns$condition], "condition", call)
  factors <- study_factors(conditions$keys, call)
  subjects <- study_labels(data[columns$subject], "subject", call)
  rows <- vctrs::data_frame(stratum = strata$id, condition = conditions$id, subject = subjects$id)
  settings <- setdiff(declared$settings, columns$condition)
  check_comparable(data[!is.na(values), ], settings, rows[!is.na(values), ], call)
  check_equal_sizes(data, rows, columns$value, columns$value_named, call)
  if (columns$value %in% c("bits", "rating_bits")) warn_wrong_answers(data, columns, call)
  warn_unbounded_clock(data, columns$value)
  warn_saved_short_sessions(result)
  if (length(columns$condition) == 0L) check_centred(result, columns$value, call)
  cells <- vctrs::vec_group_loc(rows)
  means <- cells$key
  means$value <- cell_means(values, cells$loc)
  means[c("clock_bound", "clock_loss")] <- subject_clocks(data, columns$value, cells$loc)
  means$levels <- vctrs::vec_slice(factors$levels, means$condition)
  list(
    means = vctrs::vec_slice(means, vctrs::vec_order(cells$key)), strata = strata$keys,
    factors = factors$labels, subjects = subjects$labels, averaged = averaged_columns(result, rows)
  )
}

#' The factors that the conditions form
#' @param keys Data frame with a row for each condition, and no, one or two columns.
#' @inheritParams default_measure
#' @return List: `labels`, a named list of each factor's, and `levels`, a data frame of each
#'   condition's places in them.
#' @noRd
study_factors <- function(keys, call) {
  factors <- lapply(rlang::set_names(names(keys)), function(name) label_groups(keys[name], call))
  labels <- lapply(factors, function(factor) {
    # Two factors share the columns `first` and `second`, which must then be text.
    if (length(keys) == 1L) factor$keys[[1L]] else levels(group_labels(factor$keys, named = FALSE))
  })
  if (nrow(keys) < prod(lengths(labels))) {
    stop_input(c(
      "{.field {names(keys)}} are not crossed: only {nrow(keys)} of their {prod(lengths(labels))}
       combinations occur.",
      i = "To compare those with each other, {.fn paste} the two into one column."
    ), call)
  }
  list(labels = labels, levels = new_data_frame(lapply(factors, `[[`, "id"), n = nrow(keys)))
}

#' What a subject's values are means over, such as "day", or `NA` if each is a single row
#' @inheritParams default_measure
#' @param rows Data frame: each row's `stratum`, `condition` and `subject`.
#' @noRd
averaged_columns <- function(result, rows) {
  cells <- vctrs::vec_unique_count(rows)
  if (cells == nrow(rows)) {
    return(NA_character_)
  }
  groups <- if (inherits(result, "storedinfo_result")) result_groups(result)
  averaged <- Filter(function(name) {
    vctrs::vec_unique_count(vctrs::data_frame(rows, label = result[[name]])) > cells
  }, groups)
  if (length(averaged)) paste(averaged, collapse = " and ") else "several rows"
}

# The columns that are positive even where there is nothing to find.
uncentred_columns <- c("plugin", "with_bias", "info", "uncorrected", "probability", "auc")

#' Refuse to test against 0 what chance alone would put above it
#' @inheritParams default_measure
#' @param value String: the column to test.
#' @noRd
check_centred <- function(result, value, call) {
  uncorrected <- value == "bits" && "with_bias" %in% names(result)
  if (uncorrected || value %in% uncentred_columns) {
    stop_input(c(
      "This result's {.field {value}} is above 0 by chance, so a test against 0 would mislead.",
      i = "Test corrected {.field bits}, or name a {.arg condition} to compare."
    ), call)
  }
}

#' The mean of each cell's values, leaving out `NA`
#' @param values Numeric vector.
#' @param rows List of integer vectors: each cell's places in `values`.
#' @noRd
cell_means <- function(values, rows) {
  # Sorting makes the sum, to its last digit, the same under any order of rows.
  vapply(rows, function(at) mean(sort(values[at])), 0)
}

#' Warn of subjects whose scored trials are below chance, as `series_information()` would
#' @inheritParams check_study_columns
#' @noRd
warn_wrong_answers <- function(data, columns, call) {
  counts <- data[intersect(count_names, names(data))]
  scored <- sum(vapply(counts, is.numeric, NA)) == length(count_names)
  if (scored && any(data[["below_chance"]] %in% TRUE)) {
    groups <- label_groups(data[union(columns$subject, columns$condition)], call)
    counts[c("group", "cued")] <- list(groups$id, is_cued(data))
    trials <- counts[vctrs::vec_detect_complete(counts), ]
    warn_below_chance(which(is_below_chance(trials, nrow(groups$keys))), groups$keys)
  }
}

#' Check the choice of columns, and give the values to compare
#' @param data The result as a plain data frame.
#' @inheritParams subject_means
#' @noRd
check_study_columns <- function(data, columns, call) {
  if (nrow(data) == 0L) stop_input("{.arg result} has no rows.", call)
  if (length(columns$subject) == 0L) stop_input("{.arg subject} must select a column.", call)
  if (length(columns$condition) > 2L) {
    stop_input(c(
      "{.arg condition} may select two columns, not {length(columns$condition)}.",
      i = "Put the others in {.arg by}, or use a mixed model: {.code vignette('operant-study')}."
    ), call)
  }
  if (all(columns$subject %in% c(columns$condition, columns$by))) {
    stop_input("{.arg subject} must name a column besides {.arg condition} and {.arg by}.", call)
  }
  if (length(columns$value) != 1L) {
    stop_input("{.arg value} must select one column, not {length(columns$value)}.", call)
  }
  values <- data[[columns$value]]
  if (!is.numeric(values) || !is.null(dim(values))) {
    stop_input("{.field {columns$value}} must hold numbers, not {describe(values)}.", call)
  }
  if (any(is.infinite(values))) {
    stop_input(
      "{.field {columns$value}} is infinite in {at_positions(which(is.infinite(values)), 'row')}.",
      call
    )
  }
  as.double(values)
}

#' Number the conditions or the subjects
#' @param keys Data frame of labels.
#' @param arg String that names them.
#' @inheritParams default_measure
#' @return The list from `label_groups()`, with `labels`, a string for each.
#' @noRd
study_labels <- function(keys, arg, call) {
  for (column in keys) check_label_column(column, nrow(keys), arg, call)
  groups <- label_groups(keys, call)
  unlabelled <- which(!vctrs::vec_detect_complete(groups$keys)[groups$id])
  if (length(unlabelled)) {
    stop_input(c(
      "{.arg {arg}} has no label in {at_positions(unlabelled, 'row')}.",
      i = "Label those rows, or remove them."
    ), call)
  }
  c(groups, list(labels = levels(group_labels(groups$keys, named = FALSE))))
}

#' Refuse values whose settings differ within a stratum
#' @inheritParams check_study_columns
#' @param settings Character vector: the columns that must match, if they are present.
#' @param rows Data frame: each row's `stratum` and `condition`.
#' @noRd
check_comparable <- function(data, settings, rows, call) {
  if ("binning" %in% names(data)) data$binning <- kind_of_bins(data$binning)
  if ("bins_asked" %in% settings) data <- upgrade_bins_asked(data, rows[c("stratum", "condition")])
  for (setting in varying_names(data, settings)) {
    used <- vctrs::vec_unique(vctrs::data_frame(stratum = rows$stratum, value = data[[setting]]))
    clash <- used$value[used$stratum %in% used$stratum[anyDuplicated(used$stratum)]]
    if (length(clash)) {
      stop_input(c(
        "These values are not comparable: {.field {setting}} is {first_few(clash)}.",
        i = "Analyse all the conditions in one call, or with the same settings."
      ), call)
    }
  }
}
