# The result class. All that printing and plotting need is held in columns, never in attributes,
# so a result stays true through `[`, `rbind()` and dplyr verbs.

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
  new_data_frame(columns, class = c(class, "storedinfo_result"))
}

# Base R's transform() and merge() would drop the class, and with it the plot.

#' @export
transform.storedinfo_result <- function(`_data`, ...) { # nolint: object_name_linter. R's own name.
  `class<-`(NextMethod(), class(`_data`))
}

#' @export
merge.storedinfo_result <- function(x, y, ...) {
  merged <- merge(as.data.frame(x), y, ...)
  kept <- union(intersect(names(x), names(merged)), names(merged))
  `class<-`(merged[kept], class(x))
}

#' @export
as.data.frame.storedinfo_result <- function(x, ...) {
  class(x) <- "data.frame"
  as.data.frame(x, ...)
}
