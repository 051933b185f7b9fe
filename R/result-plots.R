#' Plot a result
#'
#' Every table that storedinfo returns has a plot. `plot()` and [ggplot2::autoplot()] give the same
#' ggplot object, so you can add layers, scales and themes to it. Groups get a panel each,
#' through the factor `.panel` in the plot's data; at most 200 are drawn.
#'
#' @param x,object A result of one of this package's functions.
#' @param ... Options of that result's plot, listed on its function's help page.
#' @return A ggplot object.
#' @examples
#' plot(stored_information(MASS::geyser$waiting, lags = 1:8)) + ggplot2::ggtitle("Old Faithful")
#' @export
plot.storedinfo_result <- function(x, ...) {
  draw(x, ...)
}

#' @rdname plot.storedinfo_result
#' @exportS3Method ggplot2::autoplot storedinfo_result
autoplot.storedinfo_result <- function(object, ...) { # nolint: object_name_linter. An S3 method.
  draw(object, ...)
}

#' Build a result's ggplot. Each result class has a method.
#' @param x A result.
#' @noRd
draw <- function(x, ...) {
  UseMethod("draw")
}

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
palette_safe <- c(
  blue = "#0072B2", vermilion = "#D55E00", green = "#009E73", purple = "#CC79A7",
  orange = "#E69F00", sky = "#56B4E9", black = "#000000", grey = "#777777"
)

most_panels <- 200L

#' A result as a plain data frame for plotting, with its groups in the factor `.panel`
#'
#' Rows that repeat a `key` within a group, as after `rbind()`, go to a panel of their own.
#' @param x A result.
#' @param needs Character vector: the columns that the plot reads.
#' @param own Character vector: every column that the result's function makes.
#' @param key Character vector: the columns that identify a row within a group, or `NULL`.
#' @param call Environment of the user's call.
#' @noRd
plot_data <- function(x, needs, own, key = NULL, call = parent.frame()) {
  lost <- setdiff(c(needs, key), names(x))
  if (length(lost)) stop_input("The plot needs the column{?s} {.field {lost}}.", call)
  if (nrow(x) == 0L) stop_input("The result has no rows to plot.", call)
  data <- as.data.frame(x)
  keys <- data[group_columns(x, own)]
  if (length(key)) keys <- number_repeats(keys, data[c(names(keys), key)])
  data$.panel <- group_labels(keys, named = TRUE)
  data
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

#' A panel for each group, or nothing for a result without groups
#' @param data Data frame from `plot_data()`.
#' @param ... Passed to [ggplot2::facet_wrap()].
#' @param call Environment of the user's call.
#' @noRd
facet_groups <- function(data, ..., call = parent.frame()) {
  panels <- levels(data$.panel)
  if (length(panels) > most_panels) {
    stop_input(c(
      "A plot holds at most {most_panels} panels, not {format_count(length(panels))}.",
      i = "Plot a subset of the rows."
    ), call)
  }
  if (!identical(panels, "")) {
    ggplot2::facet_wrap(".panel", ..., labeller = ggplot2::as_labeller(wrap_labels))
  }
}

#' Put each part of long panel labels on a line of its own
#' @param labels Character vector.
#' @noRd
wrap_labels <- function(labels) {
  if (max(nchar(labels)) > 16L) gsub(", ", "\n", labels, fixed = TRUE) else labels
}

#' The look shared by all plots
#' @noRd
theme_storedinfo <- function() {
  ggplot2::theme_bw() + ggplot2::theme(
    panel.grid.minor = ggplot2::element_blank(),
    strip.background = ggplot2::element_rect(fill = "grey95", colour = NA),
    legend.position = "bottom"
  )
}

#' Axis ticks at whole numbers only
#' @param limits Numeric vector of length 2.
#' @noRd
whole_breaks <- function(limits) {
  ticks <- pretty(limits, if (diff(limits) > 12) 3 else 5)
  ticks <- ticks[abs(ticks - round(ticks)) < 1e-8]
  if (length(ticks)) round(ticks) else unique(round(limits))
}
