# The result class. All that printing needs is held in columns, so a result stays true through `[`,
# `rbind()` and dplyr verbs.

# Its only attributes: the release that made it, and the limits that a table of responses was given.
result_attributes <- c("storedinfo_release", "storedinfo_limits")

#' Build a result
#' @param columns Named list of vectors of one length.
#' @param class String: the result's own class.
#' @param keys Data frame of group labels with a row for each row of the result, or `NULL`.
#' @param call Environment of the user's call.
#' @noRd
new_result <- function(columns, class, keys = NULL, call = parent.frame()) {
  if (length(keys)) {
    clash <- names(keys)[names(keys) %in% names(columns)]
    if (length(clash)) {
      stop_input(c(
        "The result has its own column{?s} called {.field {clash}}.",
        i = "Rename yours, and call again."
      ), call)
    }
    columns <- c(keys, columns)
  }
  release <- getNamespaceVersion("storedinfo")[[1L]]
  new_data_frame(columns, class = c(class, "storedinfo_result"), storedinfo_release = release)
}

#' Give a table the classes of the result that it was made from
#' @param table Data frame, perhaps with dplyr's groups.
#' @param result A result.
#' @noRd
restore_class <- function(table, result) {
  own <- class(result)[seq_len(match("storedinfo_result", class(result)))]
  # Only groups need a tibble. A result without them is a plain data frame again.
  class(table) <- union(own, if (has_dplyr_groups(table)) class(table) else "data.frame")
  copy_result_attributes(table, result)
}

#' @param to,from Any objects. From `NULL`, the attributes are removed.
#' @noRd
copy_result_attributes <- function(to, from) {
  for (name in result_attributes) attr(to, name) <- attr(from, name)
  to
}

#' @inheritParams restore_class
#' @noRd
has_dplyr_groups <- function(table) {
  inherits(table, c("grouped_df", "rowwise_df"))
}

# Base R's transform(), merge() and cbind() would drop the class, and with it the plot.

#' @export
transform.storedinfo_result <- function(`_data`, ...) { # nolint: object_name_linter. R's own name.
  restore_class(NextMethod(), `_data`)
}

#' @export
merge.storedinfo_result <- function(x, y, ...) {
  merged <- merge(as.data.frame(x), y, ...)
  restore_class(merged[union(intersect(names(x), names(merged)), names(merged))], x)
}

#' @export
cbind.storedinfo_result <- function(...) {
  bound <- cbind.data.frame(...)
  results <- Filter(function(part) inherits(part, "storedinfo_result"), list(...))
  whole <- length(results) == 1L && all(names(results[[1L]]) %in% names(bound))
  if (whole && !anyDuplicated(names(bound))) restore_class(bound, results[[1L]]) else bound
}

# So would dplyr's verbs once there are groups, and the base functions that they call.

#' @export
`[.storedinfo_result` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part)) restore_class(part, x) else part
}

#' @export
`[<-.storedinfo_result` <- function(x, ..., value) restore_class(NextMethod(), x)

#' @export
`[[<-.storedinfo_result` <- function(x, ..., value) restore_class(NextMethod(), x)

#' @export
`$<-.storedinfo_result` <- function(x, name, value) { # nolint: object_name_linter. An S3 method.
  restore_class(NextMethod(), x)
}

#' @export
`names<-.storedinfo_result` <- function(x, value) restore_class(NextMethod(), x)

# nolint start: object_name_linter, object_length_linter. S3 methods of dplyr's generics.

#' @exportS3Method dplyr::group_by
group_by.storedinfo_result <- function(.data, ...) {
  restore_class(NextMethod(), .data)
}

#' @exportS3Method dplyr::ungroup
ungroup.storedinfo_result <- function(x, ...) {
  restore_class(NextMethod(), x)
}

#' @exportS3Method dplyr::rowwise
rowwise.storedinfo_result <- function(data, ...) restore_class(NextMethod(), data)

#' @exportS3Method dplyr::group_modify
group_modify.storedinfo_result <- function(.data, ...) restore_class(NextMethod(), .data)

#' @exportS3Method dplyr::dplyr_row_slice
dplyr_row_slice.storedinfo_result <- function(data, i, ...) restore_class(NextMethod(), data)

#' @exportS3Method dplyr::dplyr_col_modify
dplyr_col_modify.storedinfo_result <- function(data, cols) restore_class(NextMethod(), data)

#' @exportS3Method dplyr::dplyr_reconstruct
dplyr_reconstruct.storedinfo_result <- function(data, template) {
  restore_class(NextMethod(), template)
}
# nolint end

#' @export
as.data.frame.storedinfo_result <- function(x, ...) {
  class(x) <- "data.frame"
  attr(x, "groups") <- NULL
  as.data.frame(copy_result_attributes(x, NULL), ...)
}

#' @export
as.list.storedinfo_result <- function(x, ...) {
  copy_result_attributes(NextMethod(), NULL)
}
