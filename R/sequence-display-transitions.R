# The declaration and the plots of a transition matrix.

#' @export
declaration.storedinfo_transitions <- function(x) { # nolint: object_name_linter. An S3 method.
  later_edges <- c("to_lower", "to_upper")
  sequence_declaration(
    steps = c("from", "to"), estimate = c("P(later | earlier)" = "probability"),
    values = c("count", "minimum", "residual"), edges = later_edges, settings = "lag",
    details = c(
      "pairs", "from_lower", "from_upper", "to_mean", if (is.factor(x[["to"]])) later_edges
    ),
    text = c("from", "to"), needs = c(binned_needs, "lag"),
    title = function(data) {
      paste0(
        "Transitions at ", at_positions(unique(data$lag), "lag"), ", from ",
        format_range(data$pairs), " pairs"
      )
    },
    notes = function(data) c(binning_notes(data, declaration(x)), rough_map_note(data)),
    plot = transitions_plot
  )
}

#' Say when the counts are too small for single cells to be read
#' @param data The matrix as a plain data frame.
#' @noRd
rough_map_note <- function(data) {
  if (any(data$pairs > 0 & data$pairs < 5 * as.double(data$bins)^2, na.rm = TRUE)) {
    "With under 5 pairs a cell, single probabilities are rough. Fewer bins would steady them."
  }
}

#' @inheritParams default_plot
#' @param type,from,... The user's options.
#' @noRd
transitions_plot <- function(result, type = "heatmap", from = NULL, ..., chosen, call) {
  check_plot_options(..., call = call)
  type <- check_choice(type, c("heatmap", "residuals", "distribution", "conditional"), call = call)
  data <- result_data(result, c("count", "from_lower", "to_lower", "to_upper"), call)
  if (!is.null(from) && !all(is.atomic(from), length(from) > 0L, from %in% data$from)) {
    stop_input(
      "{.arg from} must hold bins of the matrix: {first_few(unique(data$from), 12L)}.", call
    )
  }
  if (length(c(chosen$along, chosen$colour))) {
    return(default_plot(result[result$from %in% (from %||% data$from), ], chosen, call))
  }
  selected <- data$from %in% from
  data <- name_single_values(data)
  if (length(from)) from <- unique(data$from[selected])
  maps <- panel_maps(data, chosen$panel, type, call)
  plot <- switch(type,
    heatmap = map_tiles(maps$cells, "probability") + ggplot2::scale_fill_viridis_c(
      "P(later | earlier)",
      limits = c(0, NA), na.value = "grey85", n.breaks = 4
    ),
    residuals = map_tiles(maps$cells, "residual") + ggplot2::scale_fill_gradient2(
      "Adjusted residual",
      low = palette_safe[["blue"]], high = palette_safe[["vermilion"]], na.value = "grey85"
    ),
    distribution = distribution_plot(maps$cells, from),
    conditional = conditional_plot(maps$cells, from %||% typical_bins(maps$cells))
  )
  caption <- c(maps$caption, if (type == "conditional") "Grey: the histogram of all later values.")
  plot + ggplot2::labs(caption = if (length(caption)) paste(caption, collapse = "\n"))
}

#' Where each bin holds a single number, name it by that number, as a symbol, and not by its edges
#' @param data Data frame from `result_data()`.
#' @noRd
name_single_values <- function(data) {
  if (!isTRUE(all((data[["to_mean"]] %||% NA) == data$to_lower))) {
    return(data)
  }
  values <- sort(unique(data$to_lower))
  name <- function(lower) factor(match(lower, values), seq_along(values), signif(values, 10))
  data[c("from", "to")] <- list(name(data$from_lower), name(data$to_lower))
  data[c("to_lower", "to_upper")] <- NA_real_
  data
}

#' A tile for each cell. All tiles have one size, and the axes are labelled with the bins' edges.
#' @param cells Data frame from `panel_maps()`.
#' @param fill String: the column to draw.
#' @noRd
map_tiles <- function(cells, fill) {
  axis <- bin_axis(cells)
  cells[c(".from", ".to")] <- list(axis$place(cells$from), axis$place(cells$to))
  ggplot2::ggplot(cells, ggplot2::aes(.data$.from, .data$.to, fill = .data[[fill]])) +
    ggplot2::geom_tile(width = 1, height = 1) +
    axis$scale(ggplot2::scale_x_continuous, angle = if (nlevels(cells$.panel) > 2L) 90 else 0) +
    axis$scale(ggplot2::scale_y_continuous) +
    facet_groups(cells, scales = if (axis$shared) "fixed" else "free") +
    ggplot2::labs(x = "Earlier value", y = "Later value") +
    theme_storedinfo() +
    ggplot2::theme(
      aspect.ratio = 1, legend.position = "right", panel.grid.major = ggplot2::element_blank()
    )
}

#' An axis on which every bin is one unit wide, so that a long tail cannot squeeze the others
#'
#' Panels whose edges differ get separate stretches of the axis, each with its own labels.
#' @inheritParams map_tiles
#' @return List: `place`, a function from a column of bins to positions; `scale`, a function that
#'   makes the ggplot2 scale; and `shared`, whether all panels have the same edges.
#' @noRd
bin_axis <- function(cells) {
  bins <- vctrs::vec_unique(cells[c("to", "to_lower", "to_upper")])
  shared <- !anyDuplicated(bins$to)
  start <- if (shared) 0 else 2 * most_bins * as.integer(cells$.panel)
  place <- function(bin) start + as.integer(bin)
  ticks <- if (is.factor(cells$to)) {
    vctrs::data_frame(at = place(cells$to), label = shorten(as.character(cells$to), 20L))
  } else {
    edges <- c(cells$to_lower, cells$to_upper)
    every <- ceiling(max(cells$to) / 10)
    vctrs::data_frame(
      at = c(place(cells$to) - 0.5, place(cells$to) + 0.5), label = edge_labels(edges)
    )[c(cells$to - 1L, cells$to) %% every == 0L, ]
  }
  ticks <- ticks[!duplicated(ticks$at), ]
  scale <- function(make, angle = 0) {
    make(
      breaks = ticks$at, labels = ticks$label, expand = c(0, 0),
      guide = ggplot2::guide_axis(angle = if (angle > 0) angle, check.overlap = TRUE)
    )
  }
  list(place = place, scale = scale, shared = shared)
}

#' Edges as text, with three figures, or more if they span a narrow range
#' @param edges Double vector.
#' @noRd
edge_labels <- function(edges) {
  finite <- c(edges[is.finite(edges)], if (!any(is.finite(edges))) 0)
  spread <- log10(max(abs(finite)) / diff(range(finite)))
  digits <- 3 + if (is.finite(spread)) max(0, floor(spread)) else 0
  trimws(formatC(signif(edges, digits), digits = digits, format = "fg"))
}

#' The histogram in the data's units
#' @inheritParams map_tiles
#' @param marked Vector of bins, or `NULL`.
#' @noRd
distribution_plot <- function(cells, marked) {
  bars <- cells[!duplicated(cells[c(".panel", "to")]) & !is.na(cells$minimum), ]
  bars$.marked <- bars$to %in% marked
  plot <- if (is.factor(bars$to)) {
    ggplot2::ggplot(bars, ggplot2::aes(.data$to, .data$minimum, fill = .data$.marked)) +
      ggplot2::geom_col(colour = "grey45", linewidth = 0.3) +
      ggplot2::labs(x = "Value", y = "Probability")
  } else {
    measured_histogram(bars[is.finite(bars$to_lower + bars$to_upper), ])
  }
  fills <- c("FALSE" = "grey80", "TRUE" = palette_safe[["vermilion"]])
  plot + ggplot2::scale_fill_manual(values = fills, guide = "none") +
    facet_groups(bars, scales = "free_x") + theme_storedinfo()
}

#' Bars whose areas are the bins' shares, on a logarithmic axis if the values have a long tail
#' @param bars Data frame with a row for each panel and bin.
#' @noRd
measured_histogram <- function(bars) {
  widths <- bars$to_upper - bars$to_lower
  logged <- nrow(bars) > 0L && all(bars$to_lower >= 0) && max(widths) > 10 * stats::median(widths)
  if (logged) {
    # An interval of 0 has no logarithm, so its bin is drawn from a quarter of its upper edge.
    bars <- bars[bars$to_upper > 0, ]
    bars$to_lower <- ifelse(bars$to_lower > 0, bars$to_lower, bars$to_upper / 4)
    widths <- log10(bars$to_upper / bars$to_lower)
  }
  even <- all(tapply(widths, bars$.panel, function(w) max(w) < 1.001 * min(w), default = TRUE))
  # A bin that holds one repeated value has no width, and is drawn as high as the highest other.
  bars$.height <- if (even) bars$minimum else bars$minimum / widths
  bars$.height <- pmin(bars$.height, max(0, bars$.height[is.finite(bars$.height)]), na.rm = TRUE)
  ggplot2::ggplot(bars, ggplot2::aes(
    xmin = .data$to_lower, xmax = .data$to_upper, ymin = 0, ymax = .data$.height,
    fill = .data$.marked
  )) +
    ggplot2::geom_rect(colour = "grey45", linewidth = 0.3) +
    list(if (logged) ggplot2::scale_x_log10(labels = edge_labels)) +
    ggplot2::labs(
      x = if (logged) "Value (logarithmic axis)" else "Value",
      y = if (even) "Probability" else "Probability density"
    )
}

#' Some rows of the matrix, each over the histogram
#' @inheritParams map_tiles
#' @param rows Vector of bins.
#' @noRd
conditional_plot <- function(cells, rows) {
  symbols <- is.factor(cells$to)
  axis <- bin_axis(cells)
  cells$.to <- axis$place(cells$to)
  own_bin <- vctrs::vec_match(
    vctrs::data_frame(.panel = cells$.panel, to = cells$from), cells[c(".panel", "to")]
  )
  range <- paste(edge_labels(cells$to_lower), "to", edge_labels(cells$to_upper))
  after <- paste("after", if (symbols) as.character(cells$from) else range[own_bin])
  grouped <- !identical(levels(cells$.panel), "")
  panel <- if (grouped) paste0(cells$.panel, ", ", after) else after
  shown <- cells$from %in% rows
  cells <- cells[shown, ]
  cells$.panel <- factor(panel[shown], unique(panel[shown]))
  ggplot2::ggplot(cells, ggplot2::aes(.data$.to)) +
    ggplot2::geom_col(ggplot2::aes(y = .data$minimum), width = 1, fill = "grey80", na.rm = TRUE) +
    ggplot2::geom_col(
      ggplot2::aes(y = .data$probability),
      width = 1, fill = NA, colour = palette_safe[["blue"]], linewidth = 0.4, na.rm = TRUE
    ) +
    axis$scale(ggplot2::scale_x_continuous, angle = 90) +
    facet_groups(
      cells,
      scales = if (axis$shared) "fixed" else "free_x", ncol = if (length(rows) == 3L) 3L
    ) +
    ggplot2::labs(x = "Later value", y = "Probability") +
    theme_storedinfo() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1, "lines"))
}

#' The bins at the tenth, the fiftieth and the ninetieth percentile
#' @inheritParams map_tiles
#' @noRd
typical_bins <- function(cells) {
  weights <- tapply(cells$minimum, cells$to, sum, na.rm = TRUE, default = 0)
  below <- findInterval(sum(weights) * c(0.1, 0.5, 0.9), cumsum(weights), left.open = TRUE)
  unique(names(weights)[below + 1L])
}
