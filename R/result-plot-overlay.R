# The plot for a whole study: subjects as thin lines, under their mean and its interval.

#' Plot a result's estimate against any column, with its groups overlaid
#' @param data Data frame from `result_data()`.
#' @param declared The result's declaration.
#' @param chosen List of character vectors `along`, `colour` and `panel`: the user's columns.
#' @param call Environment of the user's call.
#' @noRd
overlay_plot <- function(data, declared, chosen, call) {
  keys <- attr(data, "keys")
  data[names(keys)] <- keys
  roles <- arrange_columns(data, names(keys), declared, chosen)
  rows <- vctrs::data_frame(
    .x = axis_positions(data[roles$along]), .y = as.double(data[[declared$estimate]]),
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
  overlay_layers(means, units) +
    colour_scale(levels(rows$.colour), if (length(roles$colour)) toString(roles$colour)) +
    ggplot2::labs(
      x = if (length(roles$along)) axis_title(roles$along), y = axis_title(declared$estimate),
      caption = if (averaged) overlay_caption(roles$unit, units$.unit)
    )
}

#' Give each column that tells rows apart its part in the plot
#' @inheritParams overlay_plot
#' @param groups Character vector: the group columns.
#' @return List of character vectors: `along`, `colour`, `panel`, `unit` (whose values are the
#'   subjects) and `place` (whose values are averaged at one place on the axis).
#' @noRd
arrange_columns <- function(data, groups, declared, chosen) {
  roles <- chosen
  free <- function(columns) setdiff(varying_names(data, columns), unlist(roles))
  sizes <- function(columns) vapply(data[columns], vctrs::vec_unique_count, 0L)
  fixed <- c(declared$steps, declared$labels, intersect(declared$settings, groups))
  conditions <- function() {
    left <- free(setdiff(groups, fixed))
    left <- setdiff(left, unit_column(data, left))
    left[order(sizes(left))]
  }
  roles$place <- roles$along
  if (length(roles$along) == 0L && length(free(declared$steps[1L]))) {
    roles$along <- declared$along
    roles$place <- declared$steps[[1L]]
  }
  if (length(roles$along) == 0L) {
    # The condition with the most values, such as the day, suits the axis.
    few <- free(groups)[sizes(free(groups)) <= most_panels]
    roles$along <- roles$place <- utils::head(c(rev(conditions()), few), 1L)
  }
  if (all(lengths(chosen) == 0L)) {
    few <- conditions()[sizes(conditions()) <= length(palette_safe)]
    roles$colour <- utils::head(c(free(intersect(declared$settings, groups)), few), 1L)
    roles$panel <- utils::head(setdiff(few, roles$colour), 1L)
  }
  roles$panel <- c(roles$panel, free(fixed))
  roles$unit <- unit_column(data, free(groups))
  if (identical(unname(roles$along), unname(declared$along))) roles$along <- declared$along
  roles
}

#' The one of some group columns that stands for the subjects, or none if there are none
#' @inheritParams overlay_plot
#' @param columns Character vector.
#' @noRd
unit_column <- function(data, columns) {
  distinct <- function(columns) vctrs::vec_unique_count(data[columns])
  # Two or three values, as in a sex or a schedule, are more likely conditions than subjects.
  few <- vapply(columns, distinct, 0L) <= 3L
  named <- function(words) {
    pattern <- paste0("(^|[^a-z])(", paste(words, collapse = "|"), ")s?([^a-z]|id$|$)")
    grepl(pattern, tolower(columns))
  }
  occasion <- named(occasion_words) | vapply(data[columns], inherits, NA, c("Date", "POSIXt"))
  subject <- tolower(columns) %in% subject_words
  utils::head(columns[order(!subject, occasion, few, !named(subject_words))], 1L)
}

subject_words <- c(
  "subject", "subj", "participant", "person", "id", "animal", "rat", "mouse", "pigeon", "bird"
)
occasion_words <- c("day", "date", "week", "session", "block", "list", "trial", "dose")

#' Places on the horizontal axis: numbers and dates if there are many, and otherwise categories
#'
#' Categories that have an order are an ordered factor, and a line joins their means.
#' @param keys Data frame of one column, or of none.
#' @noRd
axis_positions <- function(keys) {
  values <- if (length(keys)) keys[[1L]]
  measured <- is.numeric(values) || inherits(values, c("Date", "POSIXct"))
  if (measured && vctrs::vec_unique_count(values) > 4L) {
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
#' @noRd
overlay_caption <- function(unit, ids) {
  paste0(
    "Faint: each ", if (length(unit)) shorten(unit, 30L) else "row",
    " (", format_count(length(unique(ids))), "). Bold: their mean, with its 95% interval."
  )
}

#' Draw estimates with their intervals, over the subjects that they average
#' @param means Data frame with `.x`, `.y`, `.lower`, `.upper`, `.colour` and `.panel`.
#' @param units The same with `.unit` for each subject, or `NULL`.
#' @noRd
overlay_layers <- function(means, units) {
  categories <- is.factor(means$.x)
  line <- vctrs::vec_group_id(means[c(".colour", ".panel")])
  joined <- tabulate(line)[line] > 1L & (!categories || is.ordered(means$.x))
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
      overlay_axis(means$.x, nlevels(means$.panel)),
      facet_groups(means)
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
  middle <- stats::ave(as.double(means$.colour), places, FUN = function(i) mean(range(i)))
  offset <- as.integer(rows$.colour) - middle[match(as.double(rows$.x), places)]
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
#' @param places Vector from `axis_positions()`.
#' @param panels Integer: how many panels there are.
#' @noRd
overlay_axis <- function(places, panels) {
  if (!is.factor(places)) {
    whole <- is.numeric(places) && all(places == round(places))
    return(if (whole) ggplot2::scale_x_continuous(breaks = whole_breaks))
  }
  labels <- levels(places)
  ggplot2::scale_x_continuous(
    breaks = seq_along(labels), labels = labels, limits = c(0.6, length(labels) + 0.4),
    guide = label_guide(labels, panels)
  )
}
