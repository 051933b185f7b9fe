# The declaration and the sentences of a comparison.

#' @export
declaration.storedinfo_comparison <- function(x) { # nolint: object_name_linter. An S3 method.
  crossed <- "crossed_with" %in% names(x)
  against_zero <- "compared" %in% names(x) && all(is.na(x$compared))
  steps <- c(if (crossed) "term", if (!against_zero) c("first", "second"), if (crossed) "across")
  described <- c(
    "left_out", "averaged", "first_values", "second_values",
    if (crossed) c("compared", "crossed_with", "design")
  )
  new_declaration(
    steps = steps, estimate = c("Difference" = "difference"), interval = c("lower", "upper"),
    p_values = c("p_value", "p_adjusted"), counts = "subjects", values = "paired",
    settings = c("compared", "measure"),
    text = c(steps, described, "first", "second", "compared", "measure"),
    details = c(
      described, "first_mean", "second_mean", "statistic", "df", "conf_level", "clock_effect",
      "artefact_bound", if (against_zero) c("first", "second", "paired")
    ),
    needs = c(steps, setdiff(comparison_names, c(
      "term", "across", "first_values", "second_values", if (!crossed) c("crossed_with", "design")
    ))),
    upgrade = upgrade_comparison, title = comparison_title,
    notes = function(data) comparison_notes(data, declaration(x)),
    plot = comparison_plot
  )
}

#' @param data The comparison as a plain data frame.
#' @noRd
comparison_title <- function(data) {
  factors <- unique(stats::na.omit(c(data$compared, data[["crossed_with"]])))
  paste0(
    toString(unique(data$measure)), " compared ",
    if (length(factors)) paste("by", paste(factors, collapse = " and ")) else "with 0", ", ",
    with_intervals(data)
  )
}

most_sentences <- 6L

#' A sentence for each of the first few comparisons, and what was done to the subjects' values
#' @inheritParams comparison_title
#' @param declared Its declaration.
#' @noRd
comparison_notes <- function(data, declared) {
  shown <- utils::head(data, most_sentences)
  labels <- setdiff(result_groups(data, declared), "compared")
  strata <- group_labels(shown[varying_names(data, labels)])
  unused <- left_out_subjects(data)
  averaged <- unique(stats::na.omit(data$averaged))
  unexplained <- sum(clock_explains(data)[-seq_len(most_sentences)])
  c(
    paste0(ifelse(strata == "", "", paste0("[", strata, "] ")), comparison_sentences(shown)),
    if (nrow(data) > most_sentences) "Print a subset of the rows for the other sentences.",
    if (unexplained) "! Some of those have no p-value, as the clock alone could account for them.",
    sprintf("Design: %s.", unique(stats::na.omit(data[["design"]]))),
    sprintf("A subject's value is its mean over %s.", averaged),
    saved_artefact_note(data),
    if (length(unused)) paste0("! Left out of some tests: ", first_few(unused, 12L), ".")
  )
}

#' @inheritParams comparison_title
#' @noRd
comparison_sentences <- function(data) {
  # Every number in a sentence gets the decimals that give the interval's width two figures.
  scale <- ifelse(is.na(data$upper), abs(data$difference), data$upper - data$lower)
  decimals <- as.integer(pmin(8, pmax(0, 1 - floor(log10(scale))), na.rm = TRUE))
  number <- function(values) sprintf("%.*f", decimals, round(values, decimals) + 0)
  p_text <- paste0(
    ifelse(data$p_adjusted > data$p_value | nrow(data) > 1L, "Holm-adjusted ", ""),
    ifelse(data$p_adjusted < 0.001, "p < 0.001", paste("p =", format_p(data$p_adjusted, 2))), ", "
  )
  plain <- is.na(data$compared) | is_crossed(data)
  test <- paste0(
    ifelse(is.na(data$compared), "", paste(", a difference of", number(data$difference))),
    " (", signif(100 * data$conf_level, 8), "% CI ", number(data$lower), " to ", number(data$upper),
    "; ", ifelse(plain, "", ifelse(data$paired, "paired ", "Welch's ")),
    "t(", round(data$df, 1), ") = ", sprintf("%.2f", data$statistic), ", ",
    ifelse(is.na(data$p_value), "", p_text), data$subjects, " subjects).",
    ifelse(clock_explains(data), paste0(
      " There is no p-value, because the coarse clock alone could account for this: its ticks can ",
      "produce as much as ", number(sign(data$difference) * data$clock_effect), "."
    ), "")
  )
  untested <- ". There is no test: the subjects are too few, or their values do not vary."
  sentences <- paste0(mean_clauses(data, number), ifelse(is.na(data$statistic), untested, test))
  replace(sentences, is.na(data$difference), "There are no values to compare.")
}

#' The start of each sentence, which gives the means
#' @inheritParams comparison_title
#' @param number Function that formats a column.
#' @noRd
mean_clauses <- function(data, number) {
  measure <- sub(" [(].+[)]$", "", data$measure)
  unit <- ifelse(measure == data$measure, "", sub(".* [(](.+)[)]$", " \\1", data$measure))
  sides <- paste0(
    number(data$first_mean), unit, " for ", data$compared, " ", data$first, " and ",
    number(data$second_mean), " for ", data$compared, " ", data$second
  )
  clauses <- paste(
    measure, "averaged", ifelse(is.na(data$compared), paste0(number(data$difference), unit), sides)
  )
  other <- data[["crossed_with"]]
  crossed <- ifelse(
    data[["term"]] == data$compared, paste0("Across ", other, ": ", clauses),
    paste0("Interaction: The effect of ", other, " (", data[["across"]], ") was ", sides)
  )
  ifelse(is_crossed(data), crossed, clauses)
}

#' Which rows come from a design with two factors
#' @inheritParams comparison_title
#' @noRd
is_crossed <- function(data) {
  !is.na(data[["crossed_with"]] %||% rep(NA, nrow(data)))
}
