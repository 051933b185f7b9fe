# The declaration, the sentences and the plot of a comparison.

#' @export
declaration.storedinfo_comparison <- function(x) { # nolint: object_name_linter. An S3 method.
  text <- c("first", "second", "left_out", "compared", "measure", "first_values", "second_values")
  new_declaration(
    steps = c("first", "second"), estimate = c("Difference" = "difference"),
    interval = c("lower", "upper"), p_values = c("p_value", "p_adjusted"), counts = "subjects",
    values = "paired", settings = c("compared", "measure"), text = text,
    details = c(
      "first_mean", "second_mean", "statistic", "df", "conf_level", "left_out", "first_values",
      "second_values", "artefact_bound"
    ),
    needs = setdiff(comparison_names, c("first_values", "second_values", "artefact_bound")),
    title = function(data) {
      paste0(
        toString(unique(data$measure)), " compared by ", toString(unique(data$compared)), ", ",
        with_intervals(data)
      )
    },
    notes = function(data) comparison_notes(data, declaration(x)),
    plot = comparison_plot
  )
}

most_sentences <- 6L

#' A sentence for each of the first few comparisons, and the subjects left out
#' @param data The comparison as a plain data frame.
#' @param declared Its declaration.
#' @noRd
comparison_notes <- function(data, declared) {
  shown <- utils::head(data, most_sentences)
  strata <- group_labels(shown[varying_names(data, result_groups(data, declared))])
  unused <- left_out_subjects(data)
  c(
    paste0(ifelse(strata == "", "", paste0("[", strata, "] ")), comparison_sentences(shown)),
    if (nrow(data) > most_sentences) "Print a subset of the rows for the other sentences.",
    artefact_note(data),
    if (length(unused)) paste0("! Left out of some tests: ", first_few(unused, 12L), ".")
  )
}

#' @inheritParams comparison_notes
#' @noRd
comparison_sentences <- function(data) {
  # Every number in a sentence gets the decimals that give the interval's width two figures.
  scale <- ifelse(is.na(data$upper), abs(data$difference), data$upper - data$lower)
  decimals <- as.integer(pmin(8, pmax(0, 1 - floor(log10(scale))), na.rm = TRUE))
  number <- function(values) sprintf("%.*f", decimals, round(values, decimals) + 0)
  p_text <- function(p) ifelse(p < 0.001, "p < 0.001", paste("p =", format_p(p, 2)))
  has_unit <- grepl(" [(].+[)]$", data$measure)
  unit <- ifelse(has_unit, sub(".* [(](.+)[)]$", " \\1", data$measure), "")
  means <- paste0(
    sub(" [(].+[)]$", "", data$measure), " averaged ", number(data$first_mean), unit, " for ",
    data$compared, " ", data$first, " and ", number(data$second_mean), " for ",
    data$compared, " ", data$second
  )
  test <- paste0(
    ", a difference of ", number(data$difference), " (", signif(100 * data$conf_level, 8), "% CI ",
    number(data$lower), " to ", number(data$upper), "; ", ifelse(data$paired, "paired", "Welch's"),
    " t(", round(data$df, 1), ") = ", sprintf("%.2f", data$statistic), ", ",
    ifelse(data$p_adjusted > data$p_value | nrow(data) > 1L, "Holm-adjusted ", ""),
    p_text(data$p_adjusted), ", ", data$subjects, " subjects)."
  )
  untested <- ". There is no test: the subjects are too few, or their values do not vary."
  sentences <- paste0(means, ifelse(is.na(data$p_value), untested, test))
  replace(sentences, is.na(data$difference), "There are no values to compare.")
}

#' Each subject in each condition, under the means and their intervals
#' @inheritParams default_plot
#' @param ... The user's other options.
#' @noRd
comparison_plot <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  data <- result_data(result, c("first_values", "second_values", "compared", "measure"), call)
  labels <- names(attr(data, "keys"))
  condition <- utils::tail(make.unique(c(labels, "subject", data$compared[[1L]])), 1L)
  long <- compared_values(data, condition)
  # The user picks among the comparison's columns, where `first` and `second` hold the conditions.
  chosen <- lapply(chosen, function(names) {
    replace(names, names %in% c("first", "second"), condition)
  })
  unknown <- setdiff(unlist(chosen), c(labels, condition))
  if (length(unknown)) {
    stop_input("A comparison is arranged by its labels, and not by {.field {unknown}}.", call)
  }
  if (length(chosen$along) == 0L) {
    step <- utils::tail(setdiff(labels, unlist(chosen)), 1L)
    chosen$along <- if (is.numeric(axis_positions(long[step]))) step else condition
  }
  if (!condition %in% unlist(chosen)) chosen$colour <- c(chosen$colour, condition)
  declared <- new_declaration(
    title = NULL, labels = labels, estimate = stats::setNames(".value", data$measure[[1L]])
  )
  overlay_plot(long, declared, chosen, call)
}

#' Read the subjects' values back from a comparison's text columns
#' @param data Data frame from `result_data()`.
#' @param condition String: what to call the column of conditions.
#' @return Data frame like `data`, with a row for each subject and condition, and `.value`.
#' @noRd
compared_values <- function(data, condition) {
  entries <- strsplit(c(data$first_values, data$second_values), " ", fixed = TRUE)
  side <- rep(seq_along(entries), lengths(entries))
  entries <- unlist(entries)
  keys <- vctrs::vec_slice(attr(data, "keys"), (side - 1L) %% nrow(data) + 1L)
  keys[[condition]] <- vctrs::vec_c(data$first, data$second)[side]
  keys$subject <- sub(":.*", "", entries)
  once <- !duplicated(vctrs::vec_group_id(keys))
  long <- keys <- keys[once, ]
  long$.value <- as.double(sub(".*:", "", entries[once]))
  `attr<-`(long, "keys", keys)
}
