# Pieces shared by the plots of sets.

bits_a_trial <- c("Information (bits a trial)" = "bits")

#' The rows of a result that have a value to draw, with the user's groups in the factor `.panel`
#'
#' The design gets a colour and no panel. Groups that are too many for panels share one.
#' @param column String: the column on the vertical axis.
#' @inheritParams result_data
#' @noRd
design_data <- function(result, needs, column, call) {
  data <- checked_table(result, needs, "The plot", call)
  groups <- setdiff(result_groups(result), declaration(result)$labels)
  data <- vctrs::vec_slice(data, !is.na(data[[column]]))
  if (nrow(data) == 0L) stop_input("There is nothing to plot: {.field {column}} is all NA.", call)
  data$.panel <- group_labels(data[groups])
  if (nlevels(data$.panel) > most_panels) data$.panel <- factor("")
  data
}

#' Labels for a legend, from the columns that vary
#' @param keys Data frame of numbers.
#' @noRd
line_labels <- function(keys) {
  varying <- varying_names(keys, names(keys))
  if (length(varying)) keys <- keys[varying]
  keys[] <- lapply(keys, function(x) ifelse(x == round(x), x, signif(x, 4)))
  group_labels(keys)
}

#' The axes, colours and panels of a plot against the number correct
#' @param data Data frame with `correct`, `.line` and `.panel`.
#' @param column String: the column on the vertical axis.
#' @param x_title,y_title Strings.
#' @noRd
line_plot <- function(data, column, x_title, y_title) {
  ggplot2::ggplot(data, ggplot2::aes(.data$correct, .data[[column]], colour = .data$.line)) +
    colour_scale(levels(data$.line)) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    facet_groups(data) +
    ggplot2::labs(x = x_title, y = y_title) +
    theme_storedinfo()
}
