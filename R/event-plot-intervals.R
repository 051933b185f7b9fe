# The look at a table's intervals before any estimate: their distribution on a logarithmic axis,
# which shows bounces, beside their log-survivor curve, which shows where bouts end.

# The points that each curve is drawn through.
interval_points <- 400L

# The smoothing of the distribution, in powers of ten. It keeps apart modes that differ by a third.
interval_bandwidth <- 0.04

# Each axis leaves out this share of the longest intervals, or one pause would squeeze all the rest.
tail_left_out <- c(logarithmic = 0.0005, linear = 0.005)

# The two panels share a ggplot's scales, so the survivor curve is drawn this far along both axes,
# beyond any logarithm of a double, where it has ticks of its own.
survivor_origin <- 1000

#' @param result Responses from `response_table()`.
#' @param limits List of the user's `debounce` and `longest`, each `NULL` for the table's own.
#' @inheritParams record_plot
#' @noRd
intervals_plot <- function(result, limits, chosen, call) {
  if (length(chosen$along)) stop_input("This plot runs {.arg along} the interval.", call)
  data <- checked_table(result, "interval", "The plot", call)
  intervals <- as.double(data$interval)
  if ("long_interval" %in% names(data)) {
    intervals <- ifelse(is.na(intervals), data$long_interval, intervals)
  }
  if (!any(intervals > 0, na.rm = TRUE)) stop_input("No interval above 0 was measured.", call)
  limits <- interval_limits(attr(result, "storedinfo_limits"), limits, call)
  streams <- stream_columns(data)
  coloured <- if (length(chosen$colour)) chosen$colour else setdiff(streams, chosen$panel)
  if (length(chosen$colour) == 0L) coloured <- few_groups(data, coloured)

  known <- which(!is.na(intervals))
  keys <- vctrs::vec_slice(data[unique(c(streams, unlist(chosen)))], known)
  lines <- vctrs::vec_split(intervals[known], keys)
  axes <- interval_axes(intervals[known], limits$at)
  curves <- vctrs::vec_rbind(!!!lapply(lines$val, interval_curves, axes), .names_to = "line")
  curves$.colour <- sorted_labels(lines$key[coloured])[curves$line]
  groups <- sorted_labels(lines$key[chosen$panel], TRUE)
  curves$.panel <- paired_panels(curves$part, groups[curves$line])
  zeros <- mean(intervals[known] == 0)
  ggplot2::ggplot(curves, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_line(ggplot2::aes(colour = .data$.colour, group = .data$line), linewidth = 0.4) +
    limit_lines(limits, vctrs::vec_unique(curves[c("part", ".panel")]), axes) +
    interval_scales(axes, curves) +
    facet_groups(curves, scales = "free", ncol = 2L) +
    colour_scale(levels(curves$.colour), toString(coloured)) +
    ggplot2::labs(
      x = "Interval", y = NULL, linetype = NULL,
      caption = if (zeros > 0) {
        paste0(signif(100 * zeros, 2), "% of the intervals are 0, which the density leaves out.")
      }
    ) +
    theme_storedinfo()
}

#' The limits to mark
#' @param own List of the limits that the table was made with, or `NULL`.
#' @inheritParams intervals_plot
#' @return Data frame of each one's `name`, and where it is `at`.
#' @noRd
interval_limits <- function(own, limits, call) {
  at <- lapply(rlang::set_names(names(limits)), function(name) {
    given <- limits[[name]]
    if (is.null(given)) own[[name]] else check_numbers(given, 0, Inf, FALSE, name, call)
  })
  limits <- vctrs::data_frame(name = rep(names(at), lengths(at)), at = as.double(unlist(at)))
  limits[which(limits$at > 0 & is.finite(limits$at)), ]
}

#' The ranges of the two horizontal axes
#' @param intervals,limits Numeric vectors.
#' @return List: the range of the `logs`, and the `end` of the survivor curve.
#' @noRd
interval_axes <- function(intervals, limits) {
  positive <- intervals[intervals > 0]
  ends <- stats::quantile(positive, 1 - tail_left_out, names = FALSE)
  list(
    logs = log10(range(min(positive), ends[[1L]], limits)) + c(-3, 3) * interval_bandwidth,
    end = max(ends[[2L]], limits)
  )
}

#' One stream's two curves, in the plot's coordinates
#' @param intervals Numeric vector.
#' @param axes List from `interval_axes()`.
#' @noRd
interval_curves <- function(intervals, axes) {
  logs <- log10(intervals[intervals > 0])
  density <- if (length(logs)) {
    stats::density(
      logs, interval_bandwidth,
      n = interval_points, from = axes$logs[[1L]], to = axes$logs[[2L]]
    )
  }
  along <- seq(0, 1, length.out = interval_points)
  longer <- 1 - findInterval(along * axes$end, sort(intervals)) / length(intervals)
  vctrs::data_frame(
    part = rep(1:2, c(length(density$x), sum(longer > 0))),
    x = c(density$x, survivor_origin + along[longer > 0]),
    y = c(density$y, survivor_origin + log10(longer[longer > 0]))
  )
}

#' @param part Integer vector: 1 for the density and 2 for the survivor curve.
#' @param group Factor.
#' @return Factor: the panel of each.
#' @noRd
paired_panels <- function(part, group) {
  parts <- c("Density", "Share that are longer")
  labels <- outer(parts, levels(group), part_labels)
  factor(part + 2L * (as.integer(group) - 1L), seq_along(labels), labels)
}

#' A vertical line at each limit, in each panel
#' @param limits Data frame from `interval_limits()`.
#' @param panels Data frame of each `.panel` and its `part`.
#' @inheritParams interval_curves
#' @noRd
limit_lines <- function(limits, panels, axes) {
  if (nrow(limits) == 0L) {
    return(NULL)
  }
  lines <- merge(limits, panels)
  lines$x <- ifelse(lines$part == 1L, log10(lines$at), survivor_origin + lines$at / axes$end)
  list(
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$x, linetype = .data$name), lines),
    # Without an order, ggplot2 places the two legends by a hash, which differs between sessions.
    ggplot2::scale_linetype_manual(
      values = c(debounce = "dotted", longest = "dashed"), guide = ggplot2::guide_legend(order = 1)
    )
  )
}

#' Both panels' ticks, labelled in the data's units
#' @param curves Data frame from `interval_curves()`.
#' @inheritParams interval_curves
#' @noRd
interval_scales <- function(axes, curves) {
  on_logs <- function(logs) grDevices::axisTicks(logs, log = TRUE, nint = 4)
  logged <- on_logs(axes$logs)
  linear <- pretty(c(0, axes$end), 4)
  densities <- pretty(c(0, curves$y[curves$part == 1L]))
  shares <- on_logs(c(min(-1, curves$y[curves$part == 2L] - survivor_origin), 0))
  list(
    ggplot2::scale_x_continuous(
      breaks = c(log10(logged), survivor_origin + linear / axes$end),
      labels = plain_numbers(c(logged, linear)), guide = ggplot2::guide_axis(check.overlap = TRUE)
    ),
    ggplot2::scale_y_continuous(
      breaks = c(densities, survivor_origin + log10(shares)),
      labels = plain_numbers(c(densities, shares))
    )
  )
}
