# Labels of groups, sessions and trials: one rule for when two are the same, and for their order.

#' The user's labels as a checked, named list of vectors
#' @param labels The user's value: `NULL`, a vector, or a list or data frame of vectors.
#' @param size Number: how many rows there are.
#' @param arg String that names the labels.
#' @param call Environment of the user's call.
#' @param name String: what to call a vector that has no name.
#' @noRd
label_columns <- function(labels, size, arg, call, name = arg) {
  if (is.null(labels)) {
    return(list())
  }
  several <- is.data.frame(labels) || (is.list(labels) && !is.object(labels))
  columns <- if (several) as.list(labels) else list(labels)
  for (column in columns) check_label_column(column, size, arg, call)
  names <- rlang::names2(columns)
  unnamed <- which(names == "")
  names[unnamed] <- if (length(columns) == 1L) name else paste0(name, unnamed)
  `names<-`(columns, names)
}

#' @param column The user's value for one column.
#' @inheritParams label_columns
#' @noRd
check_label_column <- function(column, size, arg, call) {
  if (!(is.atomic(column) || inherits(column, "POSIXlt")) || length(column) != NROW(column)) {
    stop_input(c(
      "{.arg {arg}} must be a vector, or a list or data frame of vectors.",
      x = "It holds {describe(column)}."
    ), call)
  }
  if (length(column) != size) {
    stop_input(c(
      "{.arg {arg}} must have one label for each of the {format_count(size)} values.",
      x = "It has {format_count(length(column))}."
    ), call)
  }
}

#' Number the groups that some columns of labels form, in natural order
#' @param keys Data frame of labels, perhaps with no columns.
#' @param call Environment of the user's call.
#' @return List: `id`, each row's group, and `keys`, a data frame of each group's clean labels.
#' @noRd
label_groups <- function(keys, call) {
  id <- vctrs::vec_group_id(keys)
  distinct <- clean_keys(slice_labels(keys, which(!duplicated(id))), call)
  if (length(distinct) == 0L || nrow(distinct) < 2L) {
    return(list(id = as.vector(id), keys = distinct))
  }
  sorted <- vctrs::vec_unique(vctrs::vec_slice(distinct, natural_order(distinct)))
  list(id = vctrs::vec_match(distinct, sorted)[id], keys = sorted)
}

#' Some rows of some columns of labels, as a data frame
#' @param labels Named list of vectors.
#' @param rows Numeric vector.
#' @noRd
slice_labels <- function(labels, rows) {
  slice <- function(column) {
    column <- unwrap_factor(column)
    unname(if (is.object(column)) vctrs::vec_slice(column, rows) else column[rows])
  }
  new_data_frame(lapply(labels, slice), n = length(rows))
}

#' Clean each column of labels, and refuse any that seem to spell one label in two ways
#' @inheritParams label_groups
#' @noRd
clean_keys <- function(keys, call) {
  columns <- lapply(keys, trim_labels)
  for (i in seq_along(columns)) {
    alike <- lookalike_labels(columns[[i]])
    if (length(alike)) {
      stop_input(c(
        "{.field {names(columns)[[i]]}} has labels that may be the same: {first_few(alike)}.",
        i = "Spell them alike or, if they do differ, make the column a factor."
      ), call)
    }
  }
  new_data_frame(columns, n = .row_names_info(keys, 2L))
}

#' Labels without the unseen differences, of spaces or composition, that would split a group
#'
#' Every way of writing a missing label becomes `NA`.
#' @param labels Any vector.
#' @noRd
trim_labels <- function(labels) {
  if (is.factor(labels)) {
    levels(labels) <- trim_labels(levels(labels))
  } else if (is.character(labels) && is.null(dim(labels))) {
    distinct <- unique(labels)
    odd <- which(grepl("[^ -~]|^ | $|^$|/", distinct, perl = TRUE, useBytes = TRUE))
    odd <- odd[utf8::utf8_valid(distinct[odd])]
    if (length(odd)) {
      trimmed <- trimws(gsub("[\\h\\v]", " ", utf8::utf8_normalize(distinct[odd]), perl = TRUE))
      trimmed[is_blank(trimmed)] <- NA
      labels <- replace(distinct, odd, trimmed)[match(labels, distinct)]
    }
  }
  if (is.atomic(labels) && anyNA(labels)) labels[is.na(labels)] <- NA
  labels
}

#' The first labels that differ only in case, width or a full stop, if there are any
#' @param labels Vector. Only text is checked, as a factor's levels are taken to be meant.
#' @noRd
lookalike_labels <- function(labels) {
  if (!is.character(labels) || length(labels) < 2L) {
    return(character())
  }
  labels <- unique(labels)
  labels <- labels[which(utf8::utf8_valid(labels))]
  # In one call, utf8 would leave the case of accented letters alone.
  plain <- utf8::utf8_normalize(utf8::utf8_normalize(labels, map_compat = TRUE), map_case = TRUE)
  plain <- sub("[.]$", "", plain)
  labels[plain %in% plain[anyDuplicated(plain)]]
}

#' The order of rows in which R2 comes before R10, a factor keeps its own order, and `NA` is last
#' @param keys Data frame with at least one column.
#' @noRd
natural_order <- function(keys) {
  ranks <- lapply(unname(keys), function(column) {
    if (is.character(column)) natural_ranks(column) else vctrs::vec_rank(column, ties = "min")
  })
  do.call(order, c(ranks, method = "radix"))
}

#' @param text Character vector.
#' @return Numeric vector: each label's place among the distinct labels.
#' @noRd
natural_ranks <- function(text) {
  distinct <- unique(text)
  shown <- valid_text(distinct)
  # Each run of digits is padded with zeros to one width, so that text order is numeric order.
  padded <- gsub("([0-9]+)", "00000000000000000000\\1", tolower(shown), perl = TRUE)
  padded <- gsub("0*([0-9]{20,})", "\\1", padded, perl = TRUE)
  numbers <- suppressWarnings(as.numeric(shown))
  if (any(is.na(numbers) & !is.na(shown))) numbers[] <- 0
  match(text, distinct[order(numbers, padded, shown, method = "radix")])
}
