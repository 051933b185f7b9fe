# The declarations and plots of the results about event trains.
# nolint start: object_name_linter, object_length_linter. These are S3 methods.

#' @export
declaration.storedinfo_event_transfer <- function(x) {
  event_declaration(
    estimate = c("Flow (bits a second)" = "bits_per_second"), values = "bits",
    p_values = c("p_value", "p_adjusted"),
    edges = c("bits_per_second", "se", "lower", "upper", "delay", "rate_ratio"),
    details = c(
      "null_mean", "null_lower", "null_upper", "surrogates", "seconds", "leak_bound",
      saved_event_columns, if ("p_value" %in% names(x)) "se"
    ),
    title = function(data) flow_title(data, "Flow between event trains in bits a second"),
    notes = function(data) c(clearest_note(data), event_notes(data)), plot = flow_plot
  )
}

#' @export
declaration.storedinfo_event_response <- function(x) {
  event_declaration(
    estimate = c("Rate, as a multiple of that expected" = "rate_ratio"),
    steps = c("Time since the source's last event" = "delay"),
    edges = c("delay", "expected", "rate_ratio", "lower", "upper"),
    details = c("shortest", "longest"),
    title = function(data) flow_title(data, "The target's rate by time since the source"),
    notes = function(data) {
      c("A rate_ratio of 1 is the rate when the source is long past.", event_notes(data))
    },
    plot = response_plot
  )
}
# nolint end

#' Declare a result about pairs of event trains
#' @param estimate,details,... As in `new_declaration()`.
#' @noRd
event_declaration <- function(estimate, details, ...) {
  settings <- c("delays", "within", "given")
  new_declaration(
    ...,
    labels = c("from", "to"), estimate = estimate, interval = c("lower", "upper"),
    counts = "events", settings = settings, text = settings, details = c(details, "conf_level"),
    needs = c("from", "to", estimate)
  )
}

#' @param data The result as a plain data frame.
#' @noRd
clearest_note <- function(data) {
  if (all(c("delay", "rate_ratio") %in% names(data))) {
    "Where there is a flow, its clearest effect multiplies the rate by rate_ratio at that delay."
  }
}

#' Say where the effect was sought, and what was allowed for
#' @inheritParams clearest_note
#' @noRd
event_notes <- function(data) {
  setting <- function(name) unique(stats::na.omit(as.character(data[[name]])))
  within <- vapply(setting("within"), USE.NAMES = FALSE, FUN.VALUE = "", function(kind) {
    switch(kind,
      session = "Differences between sessions, and slow changes of rate, do not count.",
      record = "Over the whole record: any differences between sessions count as information.",
      paste0("Within windows of about ", kind, " events: slower changes do not count.")
    )
  })
  listed <- function(start, values) {
    if (length(values)) paste0(start, paste(values, collapse = "; "), ".")
  }
  c(
    listed("Delays searched: ", setting("delays")), within,
    listed("Given as known: ", setting("given"))
  )
}

#' A panel for each group and pair, with intervals. Groups that share a panel are a line each.
#' @inheritParams flow_plot
#' @noRd
response_plot <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  if (length(chosen$along)) {
    stop_input("This plot runs along the delay, and takes {.arg colour} and {.arg panel}.", call)
  }
  declared <- declaration(result)
  data <- result_data(result, c("from", "to", "events", "rate_ratio"), call)
  keys <- attr(data, "keys")
  data$.line <- data$.panel
  apart <- nlevels(data$.line) <= most_panels && all(lengths(chosen) == 0L)
  shown <- if (apart) keys else data[chosen$panel]
  shown <- shown[setdiff(names(shown), c("from", "to"))]
  shown$flow <- pair_labels(data)
  data$.panel <- flow_panels(shown)
  data$.colour <- sorted_labels(data[chosen$colour])
  alone <- vctrs::vec_unique_count(data$.panel) == vctrs::vec_unique_count(data$.line)
  top <- highest_shown(data)
  band <- ggplot2::aes(ymin = .data$lower, ymax = .data$upper, fill = .data$.colour)
  ggplot2::ggplot(
    data, ggplot2::aes(.data$delay, .data$rate_ratio, colour = .data$.colour, group = .data$.line)
  ) +
    ggplot2::geom_hline(yintercept = 1, colour = "grey50") +
    list(
      if (alone && all(declared$interval %in% names(data))) {
        ggplot2::geom_ribbon(band, colour = NA, alpha = 0.2)
      },
      ggplot2::geom_line(alpha = if (alone) 1 else 0.6),
      if (alone) ggplot2::geom_point(size = 1)
    ) +
    ggplot2::scale_x_log10(labels = format_delays) +
    ggplot2::scale_y_sqrt(
      breaks = union(1, pretty(c(0, top))), labels = as.character,
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::coord_cartesian(ylim = c(0, top)) +
    colour_scale(levels(data$.colour), if (length(chosen$colour)) toString(chosen$colour)) +
    facet_groups(data) +
    ggplot2::labs(x = axis_title(declared$steps), y = axis_title(declared$estimate)) +
    theme_storedinfo()
}

#' The top of the plot. Bins with a few events have wild ratios, which would flatten the rest.
#' @inheritParams clearest_note
#' @noRd
highest_shown <- function(data) {
  1.5 * max(1, data$rate_ratio[data$events >= fewest_telling_events], na.rm = TRUE)
}

fewest_telling_events <- 5L
