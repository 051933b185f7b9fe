# The plot of many flows as a matrix.

#' A tile for each ordered pair, at its strongest lag, which it names, with a dot if significant
#' @inheritParams overlay_plot
#' @param panel Character vector: the user's columns for panels.
#' @noRd
flow_matrix <- function(data, declared, panel) {
  keys <- attr(data, "keys")
  data[names(keys)] <- keys
  labels <- setdiff(names(keys), c("from", "to"))
  group <- group_labels(keys[labels])
  states <- sorted_labels(vctrs::data_frame(state = vctrs::vec_c(data$from, data$to)))
  cells <- vctrs::data_frame(
    from = states[seq_len(nrow(data))], to = states[-seq_len(nrow(data))],
    value = data[[declared$estimate]], significant = (data[["p_adjusted"]] %||% NA) <= 0.05,
    group = group, lag = data[["lag"]] %||% NA,
    .panel = if (length(panel) || nlevels(group) > most_panels) {
      sorted_labels(data[panel_columns(data, labels, panel, declared$settings)], named = TRUE)
    } else {
      group
    }
  )
  cell <- vctrs::vec_group_id(cells[c("from", "to", "group", ".panel")])
  cells$significant <- cell %in% cell[which(cells$significant)]
  strongest <- order(-cells$value)
  cells <- cells[strongest[!duplicated(cell[strongest])], ]
  tile <- vctrs::vec_group_id(cells[c("from", "to", ".panel")])
  tiles <- cells[!duplicated(tile), ]
  tiles$value <- as.vector(tapply(cells$value, tile, mean, na.rm = TRUE))
  tiles$significant <- as.vector(tapply(cells$significant, tile, mean)) > 0.5
  tiles$lag <- vapply(split(cells$lag, tile), commonest, NA_real_, USE.NAMES = FALSE)
  averaged <- anyDuplicated(tile) > 0L
  lagged <- anyDuplicated(cell) > 0L && !all(is.na(cells$lag))
  size <- min(2.5, 40 / nlevels(states) / sqrt(nlevels(tiles$.panel)))
  caption <- c(
    if (lagged) paste0("Numbers: the lag of the strongest flow", if (averaged) " most often", "."),
    if (averaged) "Tiles are means over groups.",
    if (!all(is.na(data[["p_adjusted"]]))) {
      paste0("Dots: adjusted p at most 0.05", if (averaged) " in most groups", ".")
    }
  )
  ggplot2::ggplot(tiles, ggplot2::aes(.data$to, .data$from)) +
    ggplot2::geom_tile(ggplot2::aes(fill = pmax(.data$value, 0)), colour = "white") +
    ggplot2::geom_point(
      data = tiles[tiles$significant, ], shape = 21, fill = "white", size = size,
      position = ggplot2::position_nudge(0.3 * lagged, 0.3 * lagged)
    ) +
    list(if (lagged) lag_labels(tiles[!is.na(tiles$value), ], 1.4 * size)) +
    ggplot2::scale_fill_viridis_c(
      axis_title(declared$estimate),
      limits = c(0, NA), na.value = "grey85", n.breaks = 4
    ) +
    ggplot2::scale_x_discrete(guide = label_guide(levels(states), nlevels(tiles$.panel))) +
    ggplot2::scale_y_discrete(limits = rev, guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::coord_fixed(expand = FALSE) +
    facet_groups(tiles) +
    ggplot2::labs(x = "To", y = "From", caption = paste(caption, collapse = "\n")) +
    theme_storedinfo() +
    ggplot2::theme(panel.grid.major = ggplot2::element_blank(), legend.position = "right")
}

#' @param values Numeric vector. The first wins a tie.
#' @noRd
commonest <- function(values) {
  as.double(values[[which.max(tabulate(match(values, values)))]])
}

#' Each tile's lag, dark on the bright tiles and white on the others
#' @param tiles Data frame with `value` and `lag`.
#' @param size Number: of the text.
#' @noRd
lag_labels <- function(tiles, size) {
  bright <- tiles$value > max(tiles$value, 0) / 2
  tiles$ink <- ifelse(bright, "black", "white")
  list(
    ggplot2::geom_text(ggplot2::aes(label = .data$lag, colour = .data$ink), tiles, size = size),
    ggplot2::scale_colour_identity()
  )
}
