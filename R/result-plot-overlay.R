# The plot for a whole study: subjects as thin lines, under their mean and its interval.

#' Plot a result's estimate against any column, with its groups overlaid
#' @param data Data frame from `result_data()`.
#' @param declared The result's declaration.
#' @param chosen List of character vectors `along`, `colour` and `panel`: the user's columns.
#' @param call Environment of the user's call.
#' @noRd
overlay_plot <- function(data, declared, chosen, call) {
  rows <- overlay_rows(data, declared, chosen, call)
  roles <- rows$roles
  subjects <- rows$units$.unit
  overlay_layers(rows$means, rows$units) +
    facet_groups(rows$means) +
    colour_scale(levels(rows$means$.colour), if (length(roles$colour)) toString(roles$colour)) +
    ggplot2::labs(
      x = if (length(roles$along)) axis_title(roles$along), y = axis_title(declared$estimate),
      caption = if (length(subjects)) overlay_caption(roles$unit, subjects, roles$averaged)
    )
}

#' The points of an overlay
#' @inheritParams overlay_plot
#' @param unit String: the column of subjects, or `NULL` to find it.
#' @return List: the data frames `means` and `units` for `overlay_layers()`, and the `roles`.
#' @noRd
overlay_rows <- function(data, declared, chosen, call, unit = NULL) {
  keys <- attr(data, "keys")
  data[names(keys)] <- keys
  roles <- arrange_columns(data, setdiff(names(keys), unit), declared, chosen)
  roles$unit <- unit %||% roles$unit
  places <- axis_positions(data[roles$along])
  rows <- vctrs::data_frame(
    .x = if (is.ordered(places)) factor(places, ordered = FALSE) else places,
    .y = as.double(data[[declared$estimate]]), .row = seq_len(nrow(data)),
    .ordered = !is.factor(places) || is.ordered(places),
    .colour = sorted_labels(data[roles$colour]), .panel = sorted_labels(data[roles$panel], TRUE),
    .unit = as.vector(vctrs::vec_group_id(data[roles$unit])),
    # Subjects' curves are averaged step by step, even where their steps lie at different places.
    .place = as.vector(vctrs::vec_group_id(data[roles$place]))
  )
  limits <- intersect(declared$interval, names(data))
  rows[c(".lower", ".upper")] <- if (length(limits) == 2L) data[limits] else NA_real_
  rows <- rows[!is.na(rows$.y) & !is.na(rows$.x), ]
  if (nrow(rows) == 0L) {
    stop_input("There is nothing to plot: {.field {declared$estimate}} is all NA.", call)
  }
  averaged <- vctrs::vec_duplicate_any(rows[c(".place", ".colour", ".panel")])
  if (averaged && length(roles$unit) == 0L) rows$.unit <- seq_len(nrow(rows))
  units <- if (averaged) average_rows(rows, c(".place", ".colour", ".panel", ".unit"))
  means <- if (averaged) average_rows(units, c(".place", ".colour", ".panel")) else rows
  if (NROW(units) == nrow(rows)) roles$averaged <- NULL
  list(means = means, units = units, roles = roles)
}

# Up to this many numbers on an axis are spaced evenly, as conditions are.
most_categories <- 4L

#' Places on the horizontal axis: numbers and dates if there are many, and otherwise categories
#'
#' Categories that have an order are an ordered factor, and a line joins their means.
#' @param keys Data frame of one column, or of none.
#' @noRd
axis_positions <- function(keys) {
  values <- if (length(keys)) keys[[1L]]
  measured <- is.numeric(values) || inherits(values, c("Date", "POSIXct"))
  if (measured && vctrs::vec_unique_count(values) > most_categories) {
    return(values)
  }
  if (measured || is.ordered(values)) as.ordered(sorted_labels(keys)) else sorted_labels(keys)
}

#' The mean of `.y` for each combination of some columns, with its 95% t interval
#' @param rows Data frame with `.x` and `.y`.
#' @param by Character vector of columns.
#' @noRd
average_rows <- function(rows, by) {
  id <- vctrs::vec_group_id(rows[by])
  size <- tabulate(id)
  mean_of <- function(values) as.vector(rowsum(as.double(values), id)) / size
  means <- rows[!duplicated(id), ]
  if (is.numeric(rows$.x)) means$.x <- mean_of(rows$.x)
  means$.y <- mean_of(rows$.y)
  freedom <- replace(size - 1, size == 1L, NA)
  reach <- stats::qt(0.975, freedom) * sqrt(mean_of((rows$.y - means$.y[id])^2) / freedom)
  means$.lower <- means$.y - reach
  means$.upper <- means$.y + reach
  means
}

#' @param unit String: the column of subjects, or no string if rows are the units.
#' @param ids Integer vector that numbers the subjects.
#' @param averaged Character vector: the columns that a subject's values are means over.
#' @noRd
overlay_caption <- function(unit, ids, averaged = NULL) {
  paste0(
    "Faint: each ", if (length(unit)) shorten(unit, 30L) else "row",
    " (", format_count(length(unique(ids))), ")",
    if (length(averaged)) paste(", averaged over", toString(shorten(averaged, 30L))),
    ". Bold: their mean, with its 95% interval."
  )
}

#' Draw estimates with their intervals, over the subjects that they average
#' @param means Data frame with `.x`, `.y`, `.lower`, `.upper`, `.colour`, `.panel` and
#'   `.ordered`, which says whether a line may join the places.
#' @param units The same with `.unit` for each subject, or `NULL`.
#' @param free Logical: will each panel have its own scales?
#' @noRd
overlay_layers <- function(means, units, free = FALSE) {
  categories <- is.factor(means$.x)
  line <- vctrs::vec_group_id(means[c(".colour", ".panel")])
  joined <- tabulate(line)[line] > 1L & means$.ordered
  banded <- !categories && vctrs::vec_unique_count(means$.x) > most_panels && all(joined)
  position <- function(rows) if (banded) rows else side_by_side(rows, means)
  drawn <- position(means)
  limited <- drawn[!is.na(drawn$.lower), ]
  # With one colour, a black mean stands out from the subjects.
  black <- if (!is.null(units) && nlevels(means$.colour) == 1L) list(colour = "black")
  bold <- function(geom, ...) rlang::exec(geom, ..., !!!black)
  limits <- ggplot2::aes(ymin = .data$.lower, ymax = .data$.upper)
  ggplot2::ggplot(drawn, ggplot2::aes(.data$.x, .data$.y, colour = .data$.colour)) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey70") +
    list(
      if (!is.null(units)) unit_layers(position(units), categories),
      if (banded) {
        ggplot2::geom_ribbon(
          ggplot2::aes(ymin = .data$.lower, ymax = .data$.upper, fill = .data$.colour), limited,
          colour = NA, alpha = 0.2, show.legend = FALSE
        )
      } else {
        bold(ggplot2::geom_linerange, limits, limited, linewidth = 0.6)
      },
      bold(ggplot2::geom_line, data = drawn[joined, ], linewidth = 0.8),
      bold(ggplot2::geom_point, size = if (banded) 1.2 else 2.2),
      overlay_axis(means, free)
    ) +
    theme_storedinfo()
}

#' Set the colours at each place a little apart, so that their intervals do not hide each other
#' @param rows Data frame: `means` or `units`.
#' @inheritParams overlay_layers
#' @return `rows`, with categories in `.x` turned into numbers.
#' @noRd
side_by_side <- function(rows, means) {
  places <- as.double(means$.x)
  spot <- vctrs::vec_group_id(means[c(".x", ".panel")])
  middle <- stats::ave(as.double(means$.colour), spot, FUN = function(i) mean(range(i)))
  beside <- vctrs::vec_match(rows[c(".x", ".panel")], means[c(".x", ".panel")])
  offset <- as.integer(rows$.colour) - middle[beside]
  offset <- replace(offset, is.na(offset), 0) / nlevels(rows$.colour)
  rows$.x <- if (is.factor(rows$.x)) {
    as.integer(rows$.x) + 0.4 * offset
  } else {
    rows$.x + 0.3 * offset * min(diff(sort(unique(places))), diff(range(places)))
  }
  rows
}

#' A thin line for each subject, or a dot for one that has a single value
#' @inheritParams overlay_layers
#' @param categories Logical: does the axis hold categories?
#' @noRd
unit_layers <- function(units, categories) {
  units$.line <- as.vector(vctrs::vec_group_id(units[c(".unit", ".colour", ".panel")]))
  alone <- tabulate(units$.line)[units$.line] == 1L
  # Dots are spread by the golden ratio, which is even and leaves the random seed alone.
  if (categories) {
    spread <- ((units$.unit * 0.618034) %% 1 - 0.5) * 0.25 / nlevels(units$.colour)
    units$.x <- units$.x + spread * alone
  }
  alpha <- max(0.08, min(0.4, 2 / sqrt(max(units$.line))))
  list(
    ggplot2::geom_line(
      ggplot2::aes(group = .data$.line), units[!alone, ],
      linewidth = 0.25, alpha = alpha
    ),
    ggplot2::geom_point(
      data = units[alone | categories, ], size = 1.3, alpha = 1.8 * alpha, shape = 16
    )
  )
}

#' The horizontal scale
#' @inheritParams overlay_layers
#' @noRd
overlay_axis <- function(means, free) {
  places <- means$.x
  if (!is.factor(places)) {
    whole <- is.numeric(places) && all(places == round(places))
    return(if (whole) ggplot2::scale_x_continuous(breaks = whole_breaks))
  }
  labels <- levels(places)
  each_panel <- if (free) split(places, means$.panel, drop = TRUE) else list(places)
  shown <- lapply(each_panel, function(at) as.character(unique(at)))
  margin <- c(-0.4, 0.4)
  ggplot2::scale_x_continuous(
    breaks = seq_along(labels), labels = labels,
    limits = if (free) function(drawn) round(drawn) + margin else c(1, length(labels)) + margin,
    guide = label_guide(shown[[which.max(vapply(shown, label_width, 0))]], nlevels(means$.panel))
  )
}
