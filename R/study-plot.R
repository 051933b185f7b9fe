# The plot of a comparison: the subjects under their means and, beside them, the differences.

#' @inheritParams default_plot
#' @param ... The user's other options.
#' @noRd
comparison_plot <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  needs <- c("first_values", "second_values", "compared", "measure", "difference", "lower", "upper")
  data <- result_data(result, c(needs, "conf_level", "clock_effect"), call)
  keys <- attr(data, "keys")
  kept <- !is.na(data$difference)
  if (!any(kept)) stop_input("There is nothing to plot: {.field difference} is all NA.", call)
  data <- `attr<-`(data[kept, ], "keys", keys[kept, names(keys) != "compared", drop = FALSE])
  labels <- names(attr(data, "keys"))
  values <- compared_values(data)
  factors <- setdiff(names(attr(values, "keys")), c(labels, ".subject"))
  chosen <- comparison_roles(values, labels, factors, chosen, call)
  subjects <- overlay_rows(values, new_declaration(
    title = NULL, labels = c(labels, factors), estimate = ".value"
  ), chosen, call, unit = ".subject")
  differences <- difference_rows(data, labels, factors, chosen, call)
  drawn <- pair_panels(subjects, differences)
  overlay_layers(drawn$means, drawn$units, free = TRUE) +
    ggplot2::geom_blank(ggplot2::aes(y = .data$.y), shared_limits(drawn), inherit.aes = FALSE) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = 0, ymax = .data$.clock), function(rows) rows[!is.na(rows$.clock), ],
      colour = "black", linewidth = 4, alpha = 0.15
    ) +
    ggplot2::facet_wrap(
      ".panel",
      scales = "free", ncol = 2L * floor(sqrt(nlevels(differences$means$.panel))),
      labeller = ggplot2::as_labeller(wrap_labels)
    ) +
    colour_scale(levels(drawn$means$.colour), toString(chosen$colour)) +
    ggplot2::labs(
      x = if (length(chosen$along)) chosen$along, y = data$measure[[1L]],
      caption = comparison_caption(data, subjects$units$.unit)
    )
}

#' Read the subjects' values back from a comparison's text columns
#' @param data Data frame from `result_data()`.
#' @return Data frame like `data`, with a row for each subject and condition. It has the labels, a
#'   column for each factor, `.subject` and `.value`.
#' @noRd
compared_values <- function(data) {
  crossed <- all(is_crossed(data))
  values <- read_values(c(data$first_values, data$second_values), crossed)
  row <- (values$place - 1L) %% nrow(data) + 1L
  keys <- vctrs::vec_slice(attr(data, "keys"), row)
  own <- vctrs::vec_c(data$first, data$second)[values$place]
  factors <- if (crossed) {
    turned <- data$compared[row] != data$compared[[1L]]
    first <- ifelse(turned, values$other, own)
    second <- ifelse(turned, own, values$other)
    # Lines along the second factor show an interaction as a difference in slope.
    conditions <- list(first, ordered(second, unique(second)))
    stats::setNames(conditions, c(data$compared[[1L]], data$crossed_with[[1L]]))
  } else if (!anyNA(data$compared)) {
    # Doses and dates become categories, since they share the axis with the differences.
    if (!is.factor(axis_positions(data.frame(own)))) own <- as.ordered(own)
    stats::setNames(list(own), data$compared[[1L]])
  }
  keys[names(factors)] <- factors
  keys$.subject <- values$subject
  once <- !duplicated(vctrs::vec_group_id(keys))
  long <- keys <- keys[once, , drop = FALSE]
  long$.value <- values$value[once]
  `attr<-`(long, "keys", keys)
}

#' Complete the user's arrangement of a comparison
#' @param values Data frame from `compared_values()`.
#' @param labels,factors Character vectors: its columns of labels, and of conditions.
#' @inheritParams default_plot
#' @noRd
comparison_roles <- function(values, labels, factors, chosen, call) {
  # The user picks among the comparison's columns, where `first` and `second` hold the conditions.
  chosen <- lapply(chosen, function(names) {
    unique(c(setdiff(names, c("first", "second")), if (any(names %in% c("first", "second"))) {
      utils::head(factors, 1L)
    }))
  })
  unknown <- setdiff(unlist(chosen), c(labels, factors))
  if (length(unknown)) {
    stop_input("A comparison is arranged by its labels, and not by {.field {unknown}}.", call)
  }
  if (length(chosen$along) == 0L) {
    step <- utils::tail(setdiff(varying_names(values, labels), unlist(chosen)), 1L)
    many <- vctrs::vec_unique_count(values[step]) > most_categories
    free <- setdiff(factors, unlist(chosen))
    chosen$along <- if (many || length(free) == 0L) step else utils::tail(free, 1L)
  }
  chosen$colour <- c(chosen$colour, setdiff(factors, unlist(chosen)))
  chosen
}

#' The differences, arranged as the means are, with each contrast in the place of the conditions
#' @inheritParams compared_values
#' @inheritParams comparison_roles
#' @return List from `overlay_rows()`, with `.clock` where the clock could account for a difference.
#' @noRd
difference_rows <- function(data, labels, factors, chosen, call) {
  data$.contrast <- attr(data, "keys")$.contrast <- contrast_labels(data)
  on_axis <- length(chosen$along) == 0L || chosen$along %in% factors
  chosen <- lapply(chosen, setdiff, factors)
  role <- if (on_axis) "along" else "colour"
  if (on_axis || length(factors)) chosen[[role]] <- c(chosen[[role]], ".contrast")
  differences <- overlay_rows(data, new_declaration(
    title = NULL, labels = c(labels, ".contrast"), estimate = "difference",
    interval = c("lower", "upper")
  ), chosen, call)
  clock <- ifelse(clock_explains(data), sign(data$difference) * data$clock_effect, NA_real_)
  differences$means$.clock <- clock[differences$means$.row]
  differences
}

#' Each row's contrast in a few words
#' @inheritParams compared_values
#' @noRd
contrast_labels <- function(data) {
  side <- function(labels) shorten(as.character(labels), 30L)
  labels <- ifelse(is.na(data$compared), "", paste(side(data$second), "-", side(data$first)))
  interaction <- is_crossed(data) & (data[["term"]] %||% "") != data$compared
  several <- vctrs::vec_unique_count(data[interaction, c("first", "second")]) > 1L ||
    length(unique(data[["across"]][interaction])) > 1L
  named <- if (several) paste0("(", labels, ")\nx (", data$across, ")") else "interaction"
  ifelse(interaction, named, labels)
}

#' Put each panel of differences after its panel of means
#' @param subjects,differences Lists from `overlay_rows()`.
#' @return List of `means` and `units`, whose factors have the levels of both.
#' @noRd
pair_panels <- function(subjects, differences) {
  name <- function(rows, part) {
    levels(rows$.panel) <- part_labels(part, levels(rows$.panel))
    rows$.part <- rep(part, nrow(rows))
    rows
  }
  means <- vctrs::vec_rbind(name(subjects$means, "Means"), name(differences$means, "Differences"))
  turn <- order(sequence(c(nlevels(subjects$means$.panel), nlevels(differences$means$.panel))))
  means$.panel <- factor(means$.panel, levels(means$.panel)[turn])
  if (any(levels(means$.colour) != "")) means$.colour <- factor(means$.colour, exclude = "")
  units <- if (!is.null(subjects$units)) name(subjects$units, "Means")
  for (column in names(Filter(is.factor, units))) {
    units[[column]] <- factor(units[[column]], levels(means[[column]]))
  }
  list(means = means, units = units)
}

#' Points that give all the panels of means one vertical scale, and all those of differences another
#' @param drawn List from `pair_panels()`.
#' @noRd
shared_limits <- function(drawn) {
  rows <- vctrs::vec_rbind(drawn$means, drawn$units)
  # A subject's own interval is never drawn.
  rows[-seq_len(nrow(drawn$means)), c(".lower", ".upper")] <- NA
  vctrs::vec_rbind(!!!lapply(unname(split(rows, rows$.part)), function(part) {
    limits <- range(part$.y, part$.lower, part$.upper, part$.clock, na.rm = TRUE)
    expand.grid(.y = limits, .panel = unique(part$.panel))
  }))
}

#' @inheritParams compared_values
#' @param subjects Integer vector that numbers the subjects.
#' @noRd
comparison_caption <- function(data, subjects) {
  paste(collapse = "\n", c(
    overlay_caption("subject", subjects),
    paste0("Differences are shown ", with_intervals(data), "."),
    if (any(clock_explains(data))) "Grey bars: what the clock's ticks alone could produce."
  ))
}
