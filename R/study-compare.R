#' Compare conditions, with the subject as the unit
#'
#' Asks whether subjects differ between conditions in the bits that a result reports. Each subject
#' gives one value a condition, and each difference gets a t-test. A `difference` whose interval
#' excludes 0 is evidence that the conditions differ in the population of subjects.
#'
#' | `condition` | What is tested |
#' |---|---|
#' | left out | the subjects' mean, against 0. A group often shows what no single subject can. |
#' | one column | each pair of its conditions |
#' | two columns, such as group and phase | the effect of each, and their interaction |
#'
#' For a trend over days or doses, or for more factors, give the result to a mixed model, as
#' `vignette("operant-study")` shows. With a single subject, read the result's own intervals.
#'
#' @section What it does:
#' Several rows for one subject and condition, such as days or lists, are averaged first. Lags,
#' depths, stages and pairs of series are never averaged: each gets its own comparison.
#'
#' Subjects are matched by their labels, so the order of the rows does not matter. If at least half
#' of the subjects in the smaller of two conditions are also in the other, the design is within
#' subjects, and the test is the paired [t.test()]. Otherwise it is Welch's test. A warning names
#' any subjects that do not fit the design, or that have no value, and they are left out. If
#' separate groups reuse the labels 1, 2, 3 and so on, give `subject = c(group, number)`.
#'
#' Each of two factors may be within or between subjects. A factor's effect is the difference
#' between two of its conditions, averaged with equal weights over the other factor. The interaction
#' is how much the second factor's effect differs between two conditions of the first. In a balanced
#' two-by-two design, each t squared is the F of the analysis of variance. Groups need not have
#' equal variances, so the degrees of freedom can be fewer.
#'
#' @section What it guards against:
#' Values are refused if they were made with different settings, such as the bins or `within`,
#' because the settings alone could make them differ. A value that is positive by chance, such as
#' `plugin`, is not tested against 0. Scores that are below chance get a warning, since swapped keys
#' would otherwise count as good memory.
#'
#' Bits grow with the size of a memory task. If conditions differ by over a tenth in the items
#' shown, the pool or, for order, the number correct, the call stops and names a fair comparison.
#' Write `value = bits` to compare the totals all the same.
#'
#' A clock whose ticks are about as long as the intervals' spread can add bits, and can hide them.
#' If a difference is significant, but its interval reaches what the clock alone could produce, it
#' gets no p-value, and the printed sentence says why.
#'
#' @param result A result of this package, with columns for the condition and the subject. They come
#'   from `by`, or can be added afterwards.
#' @param condition `NULL`, or one or two columns of `result` (tidyselect). Conditions come in
#'   natural order, or in a factor's own.
#' @param subject Columns of `result` (tidyselect) that tell the subjects apart.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param value The column to compare (tidyselect). A result without `bits` gives its main estimate,
#'   except that a surrogate test has none: its values are no effect sizes.
#' @param by Columns (tidyselect) whose groups are compared separately. dplyr's groups count too,
#'   except for the subject.
#' @param level Number between 0 and 1: the confidence level.
#' @return A data frame with a row for each test, in each group, lag, depth or stage. It prints each
#'   as a sentence. [plot()][plot.storedinfo_result] shows the subjects and their means and, beside
#'   them, the differences with their intervals. After the labels come:
#'   * `term`, with two factors: a factor's name, or both names for their interaction;
#'   * `first`, `second`: the two conditions, or `NA` in a test against 0;
#'   * `across`, with two factors: the other factor's conditions, which are averaged or, in an
#'     interaction, subtracted;
#'   * `difference`: the mean in `second` less the mean in `first`, or the mean less 0;
#'   * `lower`, `upper`: its interval, which is not adjusted for the number of comparisons;
#'   * `p_value`, and `p_adjusted` by Holm's method over all the rows;
#'   * `subjects`: how many the test used;
#'   * `paired`: whether the comparison is within subjects;
#'   * `first_mean`, `second_mean`, `statistic` (t) and `df`;
#'   * `clock_effect`: the largest difference in that direction that the clock alone could produce;
#'   * `left_out`: the subjects that the test could not use;
#'   * `compared`, `measure`, `averaged`, `conf_level` and, with two factors, `crossed_with` and
#'     `design`: what was done;
#'   * `first_values`, `second_values`: each subject's number and value, as text, for the plot.
#' @examples
#' # Eight simulated subjects, whose intervals depend on the last one only under VR.
#' set.seed(1)
#' study <- expand.grid(response = 1:1000, subject = 1:8, schedule = c("VI", "VR"))
#' study$sex <- ifelse(study$subject <= 4, "female", "male")
#' noise <- rnorm(nrow(study))
#' study$irt <- exp(noise + 0.5 * c(0, head(noise, -1)) * (study$schedule == "VR"))
#' stored <- stored_information(study, value = irt, by = c(sex, subject, schedule))
#'
#' comparison <- compare_information(stored, schedule, subject)
#' comparison
#' plot(comparison)
#'
#' # Is there any memory under each schedule? Does the schedule's effect depend on sex?
#' compare_information(stored, subject = subject, by = schedule)
#' compare_information(stored, c(sex, schedule), subject)
#' @export
compare_information <- function(result, condition = NULL, subject, ..., value = bits, by = NULL,
                                level = 0.95) {
  check_dots()
  call <- current_env()
  check_table(result)
  level <- check_level(level)
  declared <- if (inherits(result, "storedinfo_result")) declaration(result)
  declared <- declared %||% unclassed_roles(result)
  measured <- if (missing(value)) {
    default_measure(result, declared, call)
  } else {
    names(select_columns(result, enquo(value), "value", call))
  }
  columns <- list(
    condition = names(select_columns(result, enquo(condition), "condition", call)),
    subject = names(select_columns(result, enquo(subject), "subject", call)),
    by = names(select_groups(result, enquo(by), call = call)), value = measured
  )
  # A table is often still grouped by subject, from the step that made it.
  columns$by <- union(
    setdiff(columns$by, columns$subject), names(select_columns(result, enquo(by), "by", call))
  )
  columns$value_named <- !missing(value)
  study <- subject_means(result, declared, columns, call)
  tests <- compare_strata(study, level, call)
  # A test without its p-value still counts among those that the others are adjusted for.
  tested <- sum(!is.na(tests$p_value))
  tests$p_value[clock_explains(tests)] <- NA
  tests$p_adjusted <- stats::p.adjust(tests$p_value, "holm", tested)
  titles <- c(declared$estimate, "Information (bits)" = "bits", stats::setNames(nm = measured))
  tests$measure <- axis_title(titles[match(measured, titles)])
  tests$averaged <- study$averaged
  tests$conf_level <- level
  warn_unused_subjects(tests)
  keys <- vctrs::vec_slice(study$strata, tests$stratum)
  own <- as.list(tests[intersect(comparison_names, names(tests))])
  new_result(own, "storedinfo_comparison", keys, call)
}

utils::globalVariables("bits")

comparison_names <- c(
  "term", "first", "second", "across", "difference", "lower", "upper", "p_value", "p_adjusted",
  "subjects", "paired", "first_mean", "second_mean", "statistic", "df", "clock_effect", "left_out",
  "compared", "crossed_with", "design", "measure", "averaged", "conf_level", "first_values",
  "second_values"
)

#' @param tests Data frame from `compare_strata()`.
#' @noRd
warn_unused_subjects <- function(tests) {
  unused <- left_out_subjects(tests)
  if (length(unused)) {
    warn_input(c(
      "Left out of some comparisons: {first_few(unused, 12L)}.",
      i = "A subject needs a value in every condition or, between subjects, in only one."
    ))
  }
}

#' @param tests Data frame with the column `left_out`.
#' @noRd
left_out_subjects <- function(tests) {
  unique(unlist(strsplit(as.character(stats::na.omit(tests$left_out)), "; ", fixed = TRUE)))
}
