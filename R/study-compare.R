#' Compare conditions, with the subject as the unit
#'
#' Asks whether subjects differ between conditions in the bits that a result reports. Each subject
#' gives one value a condition, and each pair of conditions gets a t-test. A `difference` whose
#' interval excludes 0 is evidence that the conditions differ in the population of subjects.
#'
#' Use it for one factor with a few levels. For a trend over days or doses, or for crossed factors,
#' give the result to a mixed model, as `vignette("operant-study")` shows. With a single subject,
#' read the result's own intervals instead.
#'
#' @section What it does:
#' Several rows for one subject and condition, such as days or lists, are averaged first. Lags,
#' depths, stages and pairs of series are never averaged: each gets its own comparison.
#'
#' Subjects are matched by their labels, so the order of the rows does not matter. If at least half
#' of the subjects in the smaller of two conditions are also in the other, the design is within
#' subjects, and the test is R's paired [t.test()]. Otherwise it is Welch's test. A warning names
#' any subjects that do not fit the design, or that have no value, and they are left out. If
#' separate groups reuse the labels 1, 2, 3 and so on, give `subject = c(group, number)`.
#'
#' Values are refused if they were made with different settings, such as the bins or `within`,
#' because the settings alone could make them differ. Scores that are below chance get a warning,
#' since swapped keys would otherwise count as good memory.
#'
#' Conditions can also differ in `bits` just because one has much shorter sessions, or intervals
#' that are too brief for the clock. If that could explain more than one standard error of the
#' difference, the interval reaches that much further towards 0, and the test must exceed it.
#'
#' @param result A result of this package, with columns for the condition and the subject. They come
#'   from `by`, or can be added afterwards.
#' @param condition,subject Columns of `result` (tidyselect). Conditions come in natural order, or
#'   in a factor's own.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param value The column to compare (tidyselect). A result without `bits` gives its main estimate,
#'   except that a surrogate test has none: its values are no effect sizes.
#' @param by Columns (tidyselect) whose groups are compared separately. dplyr's groups count too,
#'   except for the subject.
#' @param level Number between 0 and 1: the confidence level.
#' @return A data frame with a row for each pair of conditions, and for each group, lag, depth or
#'   stage. It prints each comparison as a sentence, and [plot()][plot.storedinfo_result] shows the
#'   subjects, and the means with their intervals. After the labels come:
#'   * `first`, `second`: the two conditions;
#'   * `difference`: the mean in `second` less the mean in `first`;
#'   * `lower`, `upper`: its interval, which is not adjusted for the number of comparisons;
#'   * `p_value`, and `p_adjusted` by Holm's method over all the rows;
#'   * `subjects`: how many the test used;
#'   * `paired`: whether the test was paired;
#'   * `first_mean`, `second_mean`, `statistic` (t) and `df`;
#'   * `left_out`: the subjects that the test could not use;
#'   * `compared`, `measure`, `conf_level`: what was compared, and the level;
#'   * `first_values`, `second_values`: each subject's number and value, as text, for the plot;
#'   * `artefact_bound`: what short sessions or a coarse clock could explain, or 0.
#' @examples
#' # Six simulated subjects, whose intervals depend on the last one only under VR.
#' set.seed(1)
#' study <- expand.grid(response = 1:1000, subject = 1:6, schedule = c("VI", "VR"))
#' noise <- rnorm(nrow(study))
#' study$irt <- exp(noise + 0.5 * c(0, head(noise, -1)) * (study$schedule == "VR"))
#'
#' comparison <- stored_information(study, value = irt, by = c(subject, schedule)) |>
#'   compare_information(schedule, subject)
#' comparison
#' plot(comparison)
#' @export
compare_information <- function(result, condition, subject, ..., value = bits, by = NULL,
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
  study <- subject_means(result, declared, columns, call)
  tests <- compare_strata(study, level, call)
  tests$p_adjusted <- stats::p.adjust(tests$p_value, "holm")
  tests$compared <- toString(columns$condition)
  titles <- c(declared$estimate, "Information (bits)" = "bits", stats::setNames(nm = measured))
  tests$measure <- axis_title(titles[match(measured, titles)])
  tests$conf_level <- level
  warn_unused_subjects(tests)
  keys <- vctrs::vec_slice(study$strata, tests$stratum)
  new_result(as.list(tests[comparison_names]), "storedinfo_comparison", keys, call)
}

utils::globalVariables("bits")

comparison_names <- c(
  "first", "second", "difference", "lower", "upper", "p_value", "p_adjusted", "subjects", "paired",
  "first_mean", "second_mean", "statistic", "df", "left_out", "compared", "measure", "conf_level",
  "first_values", "second_values", "artefact_bound"
)

most_comparisons <- 20000

#' Test each pair of conditions in each stratum
#' @param study List from `subject_means()`.
#' @param level Number: the confidence level.
#' @param call Environment of the user's call.
#' @return Data frame with a row for each test.
#' @noRd
compare_strata <- function(study, level, call) {
  strata <- vctrs::vec_split(study$means, study$means$stratum)$val
  sizes <- vapply(strata, function(means) length(unique(means$condition)), 0L)
  if (all(sizes < 2L)) {
    stop_input(c(
      "There must be two conditions to compare, in the same group and at the same lag or stage.",
      x = "{.arg condition} holds {first_few(study$conditions)}."
    ), call)
  }
  if (sum(choose(sizes, 2)) > most_comparisons) {
    stop_input(c(
      "That would be {format_count(sum(choose(sizes, 2)))} comparisons, over the limit of
       {format_count(most_comparisons)}.",
      i = "For a trend, use a mixed model: see {.code vignette('operant-study')}."
    ), call)
  }
  tests <- lapply(strata[sizes > 1L], function(means) {
    sides <- vctrs::vec_split(means, means$condition)$val
    utils::combn(sides, 2L, simplify = FALSE, FUN = function(pair) {
      compare_pair(pair[[1L]], pair[[2L]], study$subjects, level)
    })
  })
  tests <- vctrs::vec_rbind(!!!unlist(tests, recursive = FALSE))
  if (all(tests$subjects < ifelse(tests$paired, 2L, 4L))) {
    stop_input(c(
      "A comparison needs two subjects with a value in each condition.",
      i = "{.arg subject} holds {first_few(study$subjects)}."
    ), call)
  }
  tests[c("first", "second")] <- list(study$conditions[tests$first], study$conditions[tests$second])
  tests
}

#' Test two conditions
#' @param first,second Data frames: each condition's rows of `means`, in the subjects' order.
#' @param subjects Character vector of all the subjects' labels.
#' @inheritParams compare_strata
#' @return Data frame of one row.
#' @noRd
compare_pair <- function(first, second, subjects, level) {
  shared <- intersect(first$subject, second$subject)
  paired <- 2L * length(shared) >= min(nrow(first), nrow(second))
  present <- list(first$subject[!is.na(first$value)], second$subject[!is.na(second$value)])
  used <- if (paired) do.call(intersect, present) else setdiff(unlist(present), shared)
  left_out <- sort(setdiff(c(first$subject, second$subject), used))
  sides <- lapply(list(first, second), function(side) side[side$subject %in% used, ])
  x <- if (nrow(sides[[1L]])) sides[[1L]]$value else NA_real_
  y <- if (nrow(sides[[2L]])) sides[[2L]]$value else NA_real_
  # t.test() stops if there are too few values, or if they do not vary.
  test <- tryCatch(
    stats::t.test(y, x, paired = paired, conf.level = level),
    error = function(cause) list()
  )
  difference <- mean(y) - mean(x)
  bound <- artefact_bound(sides, difference, test$stderr)
  if (bound > 0) test <- beyond_artefacts(test, difference, bound)
  number <- function(values, at = 1L) {
    if (isTRUE(is.finite(test$statistic))) values[[at]] else NA_real_
  }
  listed <- function(side) paste(sprintf("%d:%.7g", side$subject, side$value), collapse = " ")
  new_data_frame(list(
    stratum = first$stratum[[1L]], first = first$condition[[1L]], second = second$condition[[1L]],
    difference = difference, lower = number(test$conf.int),
    upper = number(test$conf.int, 2L), p_value = number(test$p.value), subjects = length(used),
    paired = paired, first_mean = mean(x), second_mean = mean(y),
    statistic = number(test$statistic), df = number(test$parameter), artefact_bound = bound,
    left_out = paste(subjects[left_out], collapse = "; "),
    first_values = listed(sides[[1L]]), second_values = listed(sides[[2L]])
  ))
}

#' @param tests Data frame from `compare_strata()`.
#' @noRd
warn_unused_subjects <- function(tests) {
  unused <- left_out_subjects(tests)
  if (length(unused)) {
    warn_input(c(
      "Left out of some comparisons: {first_few(unused, 12L)}.",
      i = "A subject needs a value in both conditions or, between subjects, in only one."
    ))
  }
}

#' @param tests Data frame with the column `left_out`.
#' @noRd
left_out_subjects <- function(tests) {
  unique(unlist(strsplit(as.character(stats::na.omit(tests$left_out)), "; ", fixed = TRUE)))
}
