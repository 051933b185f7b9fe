# The parts from which the plots are built.

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
palette_safe <- c(
  blue = "#0072B2", vermilion = "#D55E00", green = "#009E73", purple = "#CC79A7",
  orange = "#E69F00", sky = "#56B4E9", black = "#000000", grey = "#777777"
)

#' The look shared by all plots
#' @noRd
theme_storedinfo <- function() {
  ggplot2::theme_bw() + ggplot2::theme(
    panel.grid.minor = ggplot2::element_blank(),
    strip.background = ggplot2::element_rect(fill = "grey95", colour = NA),
    legend.position = "bottom"
  )
}

#' A panel for each level of `.panel`, or nothing for a result without groups
#' @param data Data frame from `result_data()`.
#' @param ... Passed to [ggplot2::facet_wrap()].
#' @noRd
facet_groups <- function(data, ...) {
  if (!identical(levels(data$.panel), "")) {
    ggplot2::facet_wrap(".panel", ..., labeller = ggplot2::as_labeller(wrap_labels))
  }
}

#' Name the panels of a plot that has several parts for each group
#' @param part,group Character vectors. A group is "" if there is only one.
#' @noRd
part_labels <- function(part, group) {
  paste0(part, ifelse(group == "", "", ", "), group)
}

#' Put each part of long panel labels on a line of its own
#' @param labels Character vector.
#' @noRd
wrap_labels <- function(labels) {
  long <- length(labels) > 2L && max(nchar(labels)) > 22L
  if (long) gsub(", ", "\n", labels, fixed = TRUE) else labels
}

#' Axis ticks at whole numbers only
#' @param limits Numeric vector of length 2.
#' @noRd
whole_breaks <- function(limits) {
  ticks <- pretty(limits, if (diff(limits) > 12) 3 else 5)
  ticks <- ticks[abs(ticks - round(ticks)) < 1e-8]
  if (length(ticks)) round(ticks) else unique(round(limits))
}

#' Axis labels such as 300,000 and 0.001, never in scientific notation
#' @param ticks Numeric vector.
#' @noRd
plain_numbers <- function(ticks) {
  trimws(formatC(ticks, digits = 10, format = "fg", big.mark = ",", decimal.mark = "."))
}

#' A horizontal axis whose labels stand upright if they would not fit side by side
#' @param labels Character vector.
#' @param panels Integer: how many panels there are.
#' @noRd
label_guide <- function(labels, panels) {
  crowded <- label_width(labels) * ceiling(sqrt(panels)) > 60
  ggplot2::guide_axis(angle = if (crowded) 90 else 0, check.overlap = TRUE)
}

#' The characters that some labels take when they are evenly spaced
#' @inheritParams label_guide
#' @noRd
label_width <- function(labels) {
  length(labels) * (2 + max(0, nchar(labels), na.rm = TRUE))
}

#' A colour for each level of a factor, with a legend if there are several but not too many
#'
#' What belongs to no level is black.
#' @param levels Character vector.
#' @param name String: the legend's title, or `NULL`.
#' @noRd
colour_scale <- function(levels, name = NULL) {
  size <- length(levels)
  scale <- function(make, ...) {
    make(
      ...,
      name = name, breaks = levels, na.value = "black", aesthetics = c("colour", "fill"),
      guide = if (size > 1L && size <= 2L * most_panels) "legend" else "none"
    )
  }
  if (size > length(palette_safe)) {
    scale(ggplot2::scale_colour_viridis_d, end = 0.9)
  } else {
    scale(ggplot2::scale_colour_manual, values = unname(palette_safe)[seq_len(size)])
  }
}

#' The title that a declaration gives a column, or else the column's name
#' @param column String, perhaps named by its title.
#' @noRd
axis_title <- function(column) {
  if (rlang::is_named(column)) names(column) else column
}

#' A panel for each group, with its `lines` and their interval along the step
#' @inheritParams facet_groups
#' @param declared The result's declaration.
#' @param behind Layers to draw first, or `NULL`.
#' @noRd
profile_plot <- function(data, declared, behind = NULL) {
  interval <- declared$interval
  bars <- if (length(interval) && all(interval %in% names(data))) {
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data[[interval[[1L]]]], ymax = .data[[interval[[2L]]]]),
      colour = palette_safe[["blue"]], alpha = 0.6, na.rm = TRUE
    )
  }
  profile_frame(data, declared) + behind + bars +
    profile_lines(data, declared$lines, declared$along[[1L]])
}

#' The axes and panels of `profile_plot()`
#' @inheritParams profile_plot
#' @noRd
profile_frame <- function(data, declared) {
  ggplot2::ggplot(data, ggplot2::aes(.data[[declared$along[[1L]]]])) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey70") +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    facet_groups(data) +
    ggplot2::labs(x = axis_title(declared$along), y = axis_title(declared$estimate)) +
    theme_storedinfo()
}

#' A line with points for each of some columns, told apart by colour and shape if there are several
#' @inheritParams facet_groups
#' @param columns Character vector of columns, named by their words in the legend.
#' @param along String: the column on the horizontal axis.
#' @noRd
profile_lines <- function(data, columns, along) {
  legend <- axis_title(columns)
  long <- vctrs::vec_rep(data[c(along, ".panel")], length(columns))
  long$value <- as.double(unlist(data[columns], use.names = FALSE))
  long$line <- factor(rep(legend, each = nrow(data)), legend)
  long <- long[!is.na(long$value) & !is.na(long[[along]]), ]
  line <- vctrs::vec_group_id(long[c(".panel", "line")])
  mapping <- ggplot2::aes(y = .data$value, colour = .data$line)
  guide <- if (length(columns) > 1L) "legend" else "none"
  list(
    ggplot2::geom_line(mapping, long[tabulate(line)[line] > 1L, ]),
    ggplot2::geom_point(
      ggplot2::aes(y = .data$value, colour = .data$line, shape = .data$line), long,
      size = if (nrow(data) > 60L) 0.9 else 1.8
    ),
    ggplot2::scale_colour_manual(NULL, values = unname(palette_safe), guide = guide),
    ggplot2::scale_shape_manual(NULL, values = c(16, 17, 15), guide = guide)
  )
}

#' A test's panels: the surrogates' band, and points that are filled where they are significant
#' @inheritParams profile_plot
#' @param null String: what the surrogates stand for.
#' @noRd
null_band_plot <- function(data, declared, null) {
  data$.verdict <- factor(data$p_adjusted <= 0.05, c(TRUE, FALSE), c("at most 0.05", "above 0.05"))
  tested <- data[!is.na(data$.verdict), ]
  estimate <- ggplot2::aes(y = .data[[declared$estimate[[1L]]]])
  blue <- palette_safe[["blue"]]
  profile_frame(data, declared) +
    ggplot2::geom_crossbar(
      ggplot2::aes(y = .data$null_mean, ymin = .data$null_lower, ymax = .data$null_upper),
      data[!is.na(data$null_mean), ],
      fill = "grey80", colour = "grey50", linewidth = 0.2, width = 0.8
    ) +
    ggplot2::geom_line(
      estimate, tested[tabulate(tested$.panel)[tested$.panel] > 1L, ],
      colour = blue, alpha = 0.4
    ) +
    ggplot2::geom_point(
      ggplot2::aes(y = .data[[declared$estimate[[1L]]]], shape = .data$.verdict), tested,
      colour = blue, size = if (nrow(data) > 60L) 1 else 2, show.legend = TRUE
    ) +
    ggplot2::scale_shape_manual("Adjusted p", values = c(16, 1), limits = levels(data$.verdict)) +
    ggplot2::labs(caption = paste("Grey: mean and middle 90% of surrogates for", null))
}
