# Bits grow with the size of a memory task, so conditions of unequal size are not compared unasked.

# Sizes vary a little by accident, as when probes go unanswered. A tenth is more than that.
most_unequal_sizes <- 1.1

#' Refuse to compare bits that the sizes of the tasks alone would make differ
#' @param data The result as a plain data frame.
#' @param rows Data frame: each row's `stratum`, `condition` and `subject`.
#' @param value String: the column that is compared.
#' @param chosen Logical: did the user name that column?
#' @param call Environment of the user's call.
#' @noRd
check_equal_sizes <- function(data, rows, value, chosen, call) {
  check <- function(name, refuse) {
    sizes <- task_sizes(data, name)
    ends <- if (is.numeric(sizes)) unequal_sizes(replace(sizes, is.na(data[[value]]), NA), rows)
    if (length(ends)) refuse(ends, call)
  }
  # In cued recall each item has its own answer, so bits an item do not fall with the length.
  if (value == "bits_per_item" && !all(is_cued(data))) check("shown", refuse_unequal_lists)
  if (value == "bits" && !chosen) {
    check("shown", refuse_unequal_lists)
    check("pool", refuse_unequal_pools)
    if ("forward" %in% names(data)) check("correct", refuse_unequal_orders)
  }
}

#' A count of each row's trial, or its mean over the row's trials. `NULL` if there is neither.
#' @param name String: the count.
#' @inheritParams check_equal_sizes
#' @noRd
task_sizes <- function(data, name) {
  data[[paste0("mean_", name)]] %||% if (all(count_names %in% names(data))) data[[name]]
}

#' The least and the greatest mean size among conditions that differ too much, or `NULL`
#' @param sizes Numeric vector with a value for each row.
#' @inheritParams check_equal_sizes
#' @noRd
unequal_sizes <- function(sizes, rows) {
  # Subjects weigh equally, as they do in the comparison.
  subjects <- vctrs::vec_group_loc(rows)
  conditions <- vctrs::vec_group_loc(subjects$key[c("stratum", "condition")])
  means <- cell_means(cell_means(sizes, subjects$loc), conditions$loc)
  known <- !is.na(means)
  ranges <- lapply(split(means[known], conditions$key$stratum[known]), range)
  Find(function(ends) ends[[2L]] > most_unequal_sizes * ends[[1L]], ranges)
}

totals_hint <- "To compare the totals as they are, call {.code compare_information(value = bits)}."

#' @param ends Numeric vector: the least and the greatest mean size.
#' @inheritParams check_equal_sizes
#' @noRd
refuse_unequal_lists <- function(ends, call) {
  stop_input(c(
    "The conditions differ in the items shown: {format_sizes(ends)}.",
    x = "The same memory gives more bits in a longer list, and fewer bits an item.",
    i = "For a fair comparison, first call
         {.code series_information(items = {format(floor(ends[[1L]]), scientific = FALSE)})}.",
    i = totals_hint
  ), call)
}

#' @inheritParams refuse_unequal_lists
#' @noRd
refuse_unequal_pools <- function(ends, call) {
  stop_input(c(
    "The conditions differ in the size of the pool: {format_sizes(ends)}.",
    x = "The same memory gives more bits in a larger pool, which {.arg items} cannot undo.",
    i = "For a fair comparison of recall, give {.fn series_information} one {.arg pool}, far larger
         than the lists. For recognition, compare the scores with {.code value = d_prime}.",
    i = totals_hint
  ), call)
}

#' @inheritParams refuse_unequal_lists
#' @noRd
refuse_unequal_orders <- function(ends, call) {
  stop_input(c(
    "The conditions differ in the number correct: {format_sizes(ends)}.",
    x = "More correct reports give more bits of order, even if their order is worse.",
    i = "For a fair comparison, call {.code compare_information(value = forward)}.",
    i = totals_hint
  ), call)
}

#' @inheritParams refuse_unequal_lists
#' @noRd
format_sizes <- function(ends) {
  paste(prettyNum(round(ends, 1), big.mark = ",", scientific = FALSE), collapse = " against ")
}
