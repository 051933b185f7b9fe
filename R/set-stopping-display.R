# How a stopping curve prints and plots.

#' @export
declaration.storedinfo_stopping <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(
    steps = "cutoff", along = c("Reports a trial" = "reported"), estimate = bits_a_trial,
    interval = c("lower", "upper"), values = c("reported", "correct", "best", "actual"),
    details = c("se", "uncorrected", "stage", "correction", "conf_level"), text = "correction",
    needs = c("cutoff", "bits", "conf_level"),
    title = function(data) {
      paste("Bits a trial at each possible stop, with", format_levels(data$conf_level), "intervals")
    },
    plot = plot_stops
  )
}

#' @inheritParams default_plot
#' @noRd
plot_stops <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  data <- result_data(result, c("reported", "bits", "lower", "upper", "best", "actual"), call)
  if (length(chosen$along)) {
    return(default_plot(result, chosen, call))
  }
  data$.rated <- is_rated(data)
  key <- if (all(data$.rated)) {
    "Numbers: the criterion, which is the lowest rating called old."
  } else if (any(data$.rated)) {
    "Numbers: the most responses kept, or the lowest rating called old."
  } else {
    "Numbers: the most responses kept."
  }
  if (all(lengths(chosen) == 0L) && nlevels(data$.panel) <= most_panels) {
    return(stop_panels(data) + ggplot2::labs(caption = key))
  }
  data <- with_common_stops(data)
  plot <- overlay_plot(data, declaration(result), chosen, call)
  means <- plot$data
  means$cutoff <- unique(data$cutoff)[means$.place]
  means$.y <- pmax(means$.y, means$.upper, na.rm = TRUE)
  plot + cutoff_labels(means) +
    ggplot2::labs(caption = paste(c(plot$labels$caption, key), collapse = "\n"))
}

#' Does each row come from ratings? Their cutoff falls as the reports grow.
#' @param data Data frame from `result_data()`.
#' @noRd
is_rated <- function(data) {
  centred <- function(values) values - stats::ave(values, data$.panel)
  stats::ave(centred(data$cutoff) * centred(data$reported), data$.panel) < 0
}

#' Give all groups the same stops, so that their mean is over the same people at every stop
#'
#' A person whose longest report had 8 responses has the same value at a cutoff of 9 or 10.
#' @param data Data frame from `result_data()`, with `.rated`.
#' @noRd
with_common_stops <- function(data) {
  place <- ifelse(data$.rated, -data$cutoff, data$cutoff)
  grids <- lapply(split(place, data$.rated), function(places) {
    distinct <- sort(unique(places))
    distinct[unique(round(seq(1, length(distinct), length.out = 40L)))]
  })
  stops <- vctrs::list_unchop(lapply(unname(split(seq_along(place), data$.panel)), function(rows) {
    rows <- rows[order(place[rows])]
    grid <- grids[[as.character(data$.rated[[rows[[1L]]]])]]
    reached <- findInterval(grid, place[rows])
    vctrs::data_frame(row = rows[pmax(1L, reached)], place = grid, silent = reached == 0L)
  }))
  common <- vctrs::vec_slice(data, stops$row)
  common$cutoff <- ifelse(common$.rated, 0 - stops$place, stops$place)
  common[stops$silent, c("reported", "bits", "lower", "upper")] <- 0
  attr(common, "keys") <- vctrs::vec_slice(attr(data, "keys"), stops$row)
  common
}

#' Each stop's cutoff, written above it unless it would overlap another
#' @param stops Data frame with `cutoff` and `.panel`.
#' @noRd
cutoff_labels <- function(stops) {
  # The lower the panels are, the more of their height a label takes.
  room <- 0.05 + 0.1 * ceiling(sqrt(nlevels(stops$.panel)))
  list(
    ggplot2::geom_text(
      ggplot2::aes(label = as.character(signif(.data$cutoff, 3))), stops,
      vjust = -1.1, size = 2.8, colour = "grey20", check_overlap = TRUE
    ),
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(c(0.05, room)))
  )
}

#' A panel for each group, with its interval and its best and actual stops
#' @param data Data frame from `result_data()`.
#' @noRd
stop_panels <- function(data) {
  data <- vctrs::vec_slice(data, !is.na(data$bits))
  marks <- vctrs::vec_slice(data, c(which(data$actual), which(data$best)))
  stops <- c("Actual stop", "Best stop")
  marks$.stop <- rep(stops, c(sum(data$actual), sum(data$best)))
  mark_scale <- function(aesthetic, values) {
    ggplot2::scale_discrete_manual(aesthetic, name = NULL, values = values, limits = stops)
  }
  blue <- palette_safe[["blue"]]
  ggplot2::ggplot(data, ggplot2::aes(.data$reported, .data$bits)) +
    list(
      ggplot2::geom_ribbon(
        ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
        fill = blue, alpha = 0.15
      ),
      if (anyDuplicated(data$.panel)) ggplot2::geom_line(colour = blue),
      if (nrow(data) <= 40L * nlevels(data$.panel)) ggplot2::geom_point(colour = blue, size = 1)
    ) +
    ggplot2::geom_point(
      ggplot2::aes(shape = .data$.stop, colour = .data$.stop, size = .data$.stop),
      data = marks
    ) +
    # Labels that would overlap are dropped from the end, so the marked stops go first.
    cutoff_labels(vctrs::vec_slice(data, order(!data$best, !data$actual))) +
    mark_scale("shape", c(1, 18)) +
    mark_scale("size", c(4, 3)) +
    mark_scale("colour", unname(palette_safe[c("black", "vermilion")])) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    facet_groups(data) +
    ggplot2::labs(x = "Reports a trial", y = names(bits_a_trial)) +
    theme_storedinfo()
}
