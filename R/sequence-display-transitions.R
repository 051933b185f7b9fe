# The declaration and the plots of a transition matrix.

#' @export
declaration.storedinfo_transitions <- function(x) { # nolint: object_name_linter. An S3 method.
  later_edges <- c("to_lower", "to_upper")
  sequence_declaration(
    steps = c("from", "to"), values = c("count", "probability", "minimum", later_edges),
    settings = "lag", text = c("from", "to"),
    details = c("pairs", "from_lower", "from_upper", if (is.factor(x[["to"]])) later_edges),
    needs = c(binned_needs, "lag"),
    title = function(data) {
      paste0(
        "Transitions at ", at_positions(unique(data$lag), "lag"), ", from ",
        format_range(data$pairs), " pairs"
      )
    },
    notes = function(data) c(binning_notes(data, declaration(x)), plain_formula_note(data)),
    plot = transitions_plot
  )
}

transitions_plot <- function(result, type = "heatmap", from = NULL, ..., call) {
  check_plot_options(..., call = call)
  type <- check_choice(type, c("heatmap", "distribution", "conditional"), call = call)
  data <- result_data(result, c("probability", "minimum", "to_lower", "to_upper", "binning"), call)
  if (!is.null(from) && !(is.atomic(from) && length(from) && all(from %in% data$from))) {
    stop_input(
      "{.arg from} must hold bins of the matrix: {first_few(unique(data$from), 12L)}.", call
    )
  }
  plot <- switch(type,
    heatmap = draw_heatmap(data),
    distribution = draw_distribution(data, from),
    conditional = draw_conditional(data, from %||% quartile_bins(data))
  )
  plot + theme_storedinfo()
}

#' @param data Data frame from `plot_data()`.
#' @noRd
draw_heatmap <- function(data) {
  symbols <- is.factor(data$from)
  noun <- if (symbols) "symbol" else "value (bin)"
  ggplot2::ggplot(data, ggplot2::aes(.data$from, .data$to, fill = .data$probability)) +
    ggplot2::geom_tile() +
    ggplot2::scale_fill_viridis_c(
      "P(later | earlier)",
      limits = c(0, NA), na.value = "grey85", n.breaks = 4
    ) +
    (if (!symbols) ggplot2::scale_x_continuous(breaks = whole_breaks)) +
    (if (!symbols) ggplot2::scale_y_continuous(breaks = whole_breaks)) +
    ggplot2::coord_fixed(expand = FALSE) +
    facet_groups(data) +
    ggplot2::labs(x = paste("Earlier", noun), y = paste("Later", noun))
}

#' @inheritParams draw_heatmap
#' @param marked Vector of bins, or `NULL`.
#' @noRd
draw_distribution <- function(data, marked) {
  data <- data[!duplicated(data[c(".panel", "to")]), ]
  ggplot2::ggplot(data) +
    bin_bars(data, "minimum", fill = "grey80", colour = "grey45") +
    bin_bars(data[data$to %in% marked, ], "minimum", fill = palette_safe[["vermilion"]]) +
    bin_axis(data, "") +
    facet_groups(data, scales = "free_x")
}

#' @inheritParams draw_heatmap
#' @param rows Vector of bins.
#' @noRd
draw_conditional <- function(data, rows) {
  data <- data[data$from %in% rows, ]
  after <- paste(if (is.factor(data$from)) "after" else "after bin", data$from)
  panel <- if (identical(levels(data$.panel), "")) after else paste0(data$.panel, ", ", after)
  data$.panel <- factor(panel, unique(panel))
  ggplot2::ggplot(data) +
    bin_bars(data, "minimum", fill = "grey80") +
    bin_bars(data, "probability", fill = NA, colour = palette_safe[["blue"]]) +
    bin_axis(data, "Later ") +
    ggplot2::labs(caption = "Grey: the minimum information distribution") +
    facet_groups(data, scales = "free_x")
}

#' @inheritParams draw_heatmap
#' @noRd
quartile_bins <- function(data) {
  weights <- tapply(data$minimum, data$to, sum, na.rm = TRUE, default = 0)
  below <- findInterval(sum(weights) * 1:3 / 4, cumsum(weights), left.open = TRUE)
  unique(names(weights)[below + 1L])
}

#' Bars over the bins of the later value
#' @inheritParams draw_heatmap
#' @param height String: the column to draw.
#' @param ... Fixed aesthetics.
#' @noRd
bin_bars <- function(data, height, ...) {
  data <- data[!is.na(data[[height]]), ]
  if (is.factor(data$to)) {
    return(ggplot2::geom_col(ggplot2::aes(.data$to, .data[[height]]), data, linewidth = 0.3, ...))
  }
  edges <- ggplot2::aes(
    xmin = .data$to_lower, xmax = .data$to_upper, ymin = 0, ymax = .data[[height]]
  )
  ggplot2::geom_rect(edges, data, linewidth = 0.3, ...)
}

#' @inheritParams draw_heatmap
#' @param prefix String to put before the axis title.
#' @noRd
bin_axis <- function(data, prefix) {
  title <- paste0(prefix, if (is.factor(data$to)) "symbol" else "value (units of the series)")
  list(
    if (all(startsWith(data$binning, "log"))) ggplot2::scale_x_log10(),
    ggplot2::labs(x = sub("^(.)", "\\U\\1", title, perl = TRUE), y = "Probability")
  )
}
