# Every comparison is a contrast: a weighted sum of the conditions' means, with a t-test across
# subjects. A contrast weights the levels of its `own` factor, across those of the `other`.

most_comparisons <- 20000

#' Test every contrast in every stratum
#' @param study List from `subject_means()`.
#' @param level Number: the confidence level.
#' @param call Environment of the user's call.
#' @return Data frame with a row for each test.
#' @noRd
compare_strata <- function(study, level, call) {
  strata <- vctrs::vec_split(study$means, study$means$stratum)$val
  present <- lapply(strata, function(means) lapply(means$levels, function(at) sort(unique(at))))
  check_contrast_count(present, study, call)
  tests <- Map(function(means, levels) {
    lapply(list_contrasts(levels), function(contrast) {
      test <- test_contrast(means, contrast, level)
      c(
        list(stratum = means$stratum[[1L]]), test$numbers,
        describe_contrast(contrast, test, study)
      )
    })
  }, strata, present)
  tests <- vctrs::vec_rbind(!!!lapply(unlist(tests, recursive = FALSE), new_data_frame))
  if (!any(tests$enough)) {
    stop_input(c(
      "A comparison needs two subjects with a value in each condition.",
      i = "{.arg subject} holds {first_few(study$subjects)}.",
      i = if (length(study$factors) == 2L) {
        "If both columns vary within subjects, a subject needs every combination of them."
      }
    ), call)
  }
  tests
}

#' Refuse a design with no contrast, or with far too many
#' @param present List with an element for each stratum: the `levels` of `list_contrasts()`.
#' @inheritParams compare_strata
#' @noRd
check_contrast_count <- function(present, study, call) {
  count <- sum(vapply(present, function(levels) {
    pairs <- choose(lengths(levels), 2)
    if (length(pairs) == 2L) all(pairs > 0) * (sum(pairs) + prod(pairs)) else prod(pairs)
  }, 0))
  if (count == 0) {
    study$factors <- study$factors[which.min(lengths(study$factors))]
    stop_input(c(
      "There must be two conditions to compare, in the same group and at the same lag or stage.",
      x = "{.field {names(study$factors)}} holds {first_few(study$factors[[1L]])}."
    ), call)
  }
  if (count > most_comparisons) {
    stop_input(c(
      "That would be {format_count(count)} comparisons, over the limit of
       {format_count(most_comparisons)}.",
      i = "For a trend, use a mixed model: see {.code vignette('operant-study')}."
    ), call)
  }
}

#' The contrasts of a design: the mean, each pair of levels, or two factors' effects and interaction
#' @param levels List of no, one or two integer vectors: each factor's levels.
#' @return List of contrasts. Each is a list of `own` and `other`, which hold the number of a
#'   `factor` (`NA` if there is none), its `levels` and their `weights`.
#' @noRd
list_contrasts <- function(levels) {
  whole <- list(factor = NA_integer_, levels = 1L, weights = 1)
  differences <- function(factor) {
    utils::combn(levels[[factor]], 2L, simplify = FALSE, FUN = function(pair) {
      list(factor = factor, levels = pair, weights = c(-1, 1))
    })
  }
  average <- function(factor) {
    size <- length(levels[[factor]])
    list(factor = factor, levels = levels[[factor]], weights = rep(1 / size, size))
  }
  across <- function(other, owns) lapply(owns, function(own) list(own = own, other = other))
  if (any(lengths(levels) < 2L)) {
    return(list())
  }
  switch(length(levels) + 1L,
    across(whole, list(whole)),
    across(whole, differences(1L)),
    c(
      across(average(2L), differences(1L)), across(average(1L), differences(2L)),
      unlist(lapply(differences(2L), across, differences(1L)), recursive = FALSE)
    )
  )
}

#' Test one contrast
#'
#' A subject's score is the weighted sum of its values, and the contrast is the sum of the mean
#' scores of the independent groups. With one group this is the paired or one-sample t-test, and
#' with two it is Welch's.
#' @param means Data frame: one stratum's rows of `means`, from `subject_means()`.
#' @param contrast One element of `list_contrasts()`.
#' @inheritParams compare_strata
#' @return List: `numbers`, a list of single values; `within`, from `contrast_design()`; `rows`,
#'   those used, with their places `own` and `other` in the contrast; and the subjects `left_out`.
#' @noRd
test_contrast <- function(means, contrast, level) {
  means[c("own", "other")] <- lapply(contrast, function(side) {
    if (is.na(side$factor)) 1L else match(means$levels[[side$factor]], side$levels)
  })
  means <- vctrs::vec_slice(means, !is.na(means$own + means$other))
  design <- contrast_design(means, contrast)
  rows <- vctrs::vec_slice(means, design$usable)
  group <- design$group[design$usable]
  weight <- contrast$own$weights[rows$own] * contrast$other$weights[rows$other]
  scores <- split(
    as.vector(rowsum(weight * rows$value, rows$subject, reorder = FALSE)),
    group[!duplicated(rows$subject)]
  )
  sizes <- lengths(scores)
  share <- if (all(sizes > 0L)) weight / sizes[group] else NA_real_
  parts <- share * rows$value
  difference <- if (anyNA(share)) NA_real_ else sum(parts)
  first_mean <- -sum(parts[contrast$own$weights[rows$own] < 0]) + 0 * difference
  numbers <- c(
    list(
      difference = difference, first_mean = first_mean, second_mean = first_mean + difference,
      subjects = sum(sizes), enough = all(sizes >= 2L),
      clock_effect = clock_effect(rows, share * sign(difference))
    ),
    welch_test(difference, scores, level, max(0, abs(rows$value)))
  )
  list(
    numbers = numbers, within = design$within, rows = rows,
    left_out = sort(setdiff(means$subject, rows$subject))
  )
}

#' Which factors vary within subjects, and which subjects fit that design
#' @param means Data frame: the rows in a contrast, with their places `own` and `other` in it.
#' @inheritParams test_contrast
#' @return List: `within`, a logical value for `own` and for `other`; and for each row its `group`
#'   of subjects, a factor, and whether it is `usable`.
#' @noRd
contrast_design <- function(means, contrast) {
  sizes <- vapply(contrast, function(side) length(side$levels), 0L)
  within <- vapply(names(contrast), function(side) varies_within(means$subject, means[[side]]), NA)
  within <- within | sizes == 1L
  between <- replace(sizes, within, 1L)
  place <- function(side) if (within[[side]]) rep(1L, nrow(means)) else means[[side]]
  group <- place("own") + between[["own"]] * (place("other") - 1L)
  subject <- vctrs::vec_group_id(means$subject)
  count <- function(chosen) tabulate(subject[chosen], max(0L, subject))[subject]
  strayed <- count(group != group[match(subject, subject)]) > 0L
  list(
    within = within, group = factor(group, seq_len(prod(between))),
    usable = !strayed & count(!is.na(means$value)) == prod(sizes[within])
  )
}

#' Whether at least half as many subjects as the smallest level holds are in several levels
#' @param subject,level Integer vectors.
#' @noRd
varies_within <- function(subject, level) {
  seen <- vctrs::vec_unique(new_data_frame(list(subject = subject, level = level)))
  shared <- unique(seen$subject[duplicated(seen$subject)])
  length(shared) > 0L && 2L * length(shared) >= min(tabulate(vctrs::vec_group_id(seen$level)))
}

#' The t-test of a sum of independent means, with Welch and Satterthwaite's degrees of freedom
#' @param difference Number: that sum.
#' @param scores List of numeric vectors: each group's values.
#' @param scale Number: the size of the values that the scores came from.
#' @inheritParams compare_strata
#' @return List of single values, which are `NA` if the scores are too few or do not vary.
#' @noRd
welch_test <- function(difference, scores, level, scale) {
  sizes <- lengths(scores)
  variances <- if (all(sizes >= 2L)) vapply(scores, stats::var, 0) / sizes else NA_real_
  se <- sqrt(sum(variances))
  # As in t.test(), a spread this small is rounding error.
  if (!isTRUE(se > 10 * .Machine$double.eps * scale)) se <- NA_real_
  df <- se^4 / sum(variances^2 / (sizes - 1))
  reach <- stats::qt((1 + level) / 2, df) * se
  list(
    lower = difference - reach, upper = difference + reach, statistic = difference / se, df = df,
    p_value = 2 * stats::pt(-abs(difference / se), df)
  )
}

#' The columns that say what a contrast compared
#' @param test List from `test_contrast()`.
#' @inheritParams test_contrast
#' @inheritParams compare_strata
#' @return List of single values.
#' @noRd
describe_contrast <- function(contrast, test, study) {
  name <- function(side) names(study$factors)[side$factor]
  labels <- function(side) if (is.na(side$factor)) NA else study$factors[[side$factor]][side$levels]
  own <- labels(contrast$own)
  other <- labels(contrast$other)
  sides <- split(test$rows[c("subject", "value", "other")], factor(
    contrast$own$weights[test$rows$own] > 0, c(FALSE, TRUE)
  ))
  columns <- list(
    first = own[1L], second = own[2L], compared = name(contrast$own),
    paired = if (anyNA(own)) NA else test$within[["own"]],
    left_out = paste(study$subjects[test$left_out], collapse = "; "),
    first_values = write_values(sides[[1L]], other),
    second_values = write_values(sides[[2L]], other)
  )
  if (anyNA(other)) {
    return(columns)
  }
  factors <- c(name(contrast$own), name(contrast$other))
  design <- paste(factors, ifelse(test$within, "within subjects", "between subjects"))
  interaction <- any(contrast$other$weights < 0)
  if (interaction) columns$paired <- all(test$within)
  c(columns, list(
    term = if (interaction) paste(factors, collapse = ":") else factors[[1L]],
    across = if (interaction) paste(rev(other), collapse = " - ") else toString(other),
    crossed_with = factors[[2L]],
    design = paste(design[order(match(factors, names(study$factors)))], collapse = " and ")
  ))
}

#' The subjects' values as one string, so that a comparison can be plotted and also written as CSV
#'
#' Each is "subject:value". With a second factor, each of its labels comes before its values, and
#' tabs part them, since no label holds one.
#' @param rows Data frame of `subject`, `value` and `other`.
#' @param other Character vector: the second factor's labels, or `NA`.
#' @noRd
write_values <- function(rows, other) {
  entries <- sprintf("%d:%.7g", rows$subject, rows$value)
  cells <- vapply(seq_along(other), function(i) paste(entries[rows$other == i], collapse = " "), "")
  if (anyNA(other)) cells else paste(other, cells, sep = "\t", collapse = "\t")
}

#' Read back what `write_values()` wrote
#' @param text Character vector.
#' @param crossed Logical: is there a second factor?
#' @return Data frame of `place` in `text`, `other`, `subject` and `value`.
#' @noRd
read_values <- function(text, crossed) {
  fields <- if (crossed) strsplit(paste0(text, "\t"), "\t", fixed = TRUE) else Map(c, "", text)
  cells <- matrix(unlist(fields, use.names = FALSE), 2L)
  entries <- strsplit(cells[2L, ], " ", fixed = TRUE)
  cell <- rep(seq_along(entries), lengths(entries))
  entries <- as.character(unlist(entries))
  vctrs::data_frame(
    place = rep(seq_along(text), lengths(fields) / 2L)[cell], other = cells[1L, cell],
    subject = sub(":.*", "", entries), value = as.double(sub(".*:", "", entries))
  )
}
