# Which columns of a result tell its groups apart.

#' The names of the columns that tell a result's profiles apart
#'
#' The labels in front of its own columns came from `by`. Any other column counts only if it
#' separates rows that would otherwise repeat a step: a dose does, and a flag on rows does not.
#' @param data A result, or the same as a plain data frame.
#' @param declared Its declaration.
#' @noRd
result_groups <- function(data, declared = declaration(data)) {
  force(declared)
  data <- as.data.frame(data)
  plain <- vapply(data, function(column) is.atomic(column) && is.null(dim(column)), NA)
  own <- names(data) %in% declared$own
  leading <- cumsum(own) == 0L & plain
  steps <- intersect(declared$steps, names(data))
  groups <- c(names(data)[leading], intersect(declared$labels, names(data)))
  added <- c(names(data)[plain & !own & !leading], intersect(declared$settings, names(data)))
  c(groups, separating_columns(data, groups, steps, setdiff(added, c(groups, steps))))
}

#' The fewest of some columns that separate the rows which repeat a step within a group
#' @param data Data frame.
#' @param groups,steps,candidates Character vectors of column names. Earlier candidates are
#'   preferred.
#' @noRd
separating_columns <- function(data, groups, steps, candidates) {
  distinct <- function(...) vctrs::vec_unique_count(data[c(groups, ...)])
  if (length(candidates) == 0L || distinct(steps) == nrow(data)) {
    return(character())
  }
  # A value computed for each row separates them all, but leaves profiles of a single step.
  cell <- vctrs::vec_group_id(data[c(groups, steps)])
  repeats <- tapply(tabulate(cell)[cell], vctrs::vec_group_id(data[groups]), max)
  sizes <- vapply(candidates, distinct, 0L)
  kept <- candidates[sizes <= max(sum(repeats), nrow(data) / 2)]
  flags <- vapply(data[kept], is.logical, NA)
  most <- distinct(steps, kept)
  if (most < nrow(data)) {
    kept <- kept[!flags]
    most <- distinct(steps, kept)
  }
  kinds <- vapply(data[kept], function(column) is.double(column) + 2 * is.logical(column), 0)
  for (column in rev(kept[order(kinds)])) {
    if (distinct(steps, setdiff(kept, column)) == most) kept <- setdiff(kept, column)
  }
  kept
}

#' One label a row for a result's groups, as a factor in order of appearance
#' @param keys Data frame of group columns, perhaps with none.
#' @param named Logical: put each column's name before its value?
#' @noRd
group_labels <- function(keys, named = TRUE) {
  id <- vctrs::vec_group_id(keys)
  distinct <- vctrs::vec_slice(keys, !duplicated(id))
  parts <- lapply(names(distinct), function(name) {
    paste0(if (named) paste0(name, " "), shorten(as.character(distinct[[name]]), 30L))
  })
  labels <- if (length(parts)) do.call(paste, c(parts, sep = ", ")) else rep("", nrow(distinct))
  vctrs::new_factor(as.vector(id), make.unique(labels, " #"))
}

#' As `group_labels()`, but numbers and factors keep their own order
#' @inheritParams group_labels
#' @noRd
sorted_labels <- function(keys, named = FALSE) {
  labels <- group_labels(keys, named)
  ranks <- lapply(keys, function(column) {
    if (is.character(column)) vctrs::vec_group_id(column) else xtfrm(column)
  })
  if (length(keys)) factor(labels, unique(labels[do.call(order, unname(ranks))])) else labels
}

#' Add the label `result` if some rows repeat others, as after `rbind()`, so that none is hidden
#' @param keys Data frame of labels.
#' @param identity Data frame: the columns that should tell the rows apart.
#' @noRd
number_repeats <- function(keys, identity = keys) {
  id <- vctrs::vec_group_id(identity)
  if (anyDuplicated(id)) keys$result <- stats::ave(seq_along(id), id, FUN = seq_along)
  keys
}

#' Those of some columns that hold more than one value
#' @param data Data frame.
#' @param columns Character vector of names, which may be absent from `data`.
#' @noRd
varying_names <- function(data, columns) {
  columns <- intersect(columns, names(data))
  columns[vapply(data[columns], vctrs::vec_unique_count, 0L) > 1L]
}
