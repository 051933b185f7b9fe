#' The transition matrix of a series
#'
#' How often each bin leads to each other bin, `lag` events later. Row \eqn{i} is the conditional
#' distribution \eqn{P(j \mid i) = N_{ij} / \sum_j N_{ij}}{P(j | i) = N[i, j] / sum(N[i, ])}. The
#' less the rows resemble the plain histogram, which Shaw calls the minimum information
#' distribution, the more information the series stores.
#'
#' @section Plots:
#' `plot(x, type = "heatmap", from = NULL)` draws one of:
#' * `"heatmap"`: the whole matrix;
#' * `"distribution"`: the histogram, with the bins in `from` marked (the paper's Figure 2);
#' * `"conditional"`: the rows in `from`, each over the histogram (its Figure 3). By default these
#'   are the rows at the quartiles.
#'
#' @inheritParams stored_information
#' @param lag Whole number from 1.
#' @return A data frame with a row for each group and cell. After the group's labels come:
#'   * `from`, `to`: bin numbers, or the symbols as factors;
#'   * `count`: the pairs in the cell;
#'   * `probability`: of `to` given `from` (`NA` if `from` starts no pair);
#'   * `minimum`: the probability of `to`, given nothing;
#'   * `from_lower`, `from_upper`, `to_lower`, `to_upper`: the bins' edges (`NA` for symbols);
#'   * `pairs`, `bins`, `missing`, `out_of_range`, `binning`, `lag`: as in [stored_information()].
#'
#'   `as.matrix()` gives one group's probabilities, with `from` in rows.
#' @family sequences
#' @examples
#' waits <- transition_matrix(MASS::geyser$waiting, bins = bins_linear(5, c(40, 110)))
#' round(as.matrix(waits), 2)
#' plot(waits)
#' plot(waits, type = "conditional", from = c(1, 4))
#' @export
transition_matrix <- function(x, lag = 1, bins = NULL, ..., value = NULL, session = NULL,
                              by = NULL) {
  check_dots()
  lag <- check_lag(lag)
  series <- as_series(x)
  bins <- resolve_bins(bins, series, lag)
  check_result_size(series, bins$n^2)
  columns <- cpp_transition_matrix(series, bins, lag, runtime("Counting pairs"))
  first <- columns$from == 1L & columns$to == 1L
  warn_no_pairs(columns$pairs[first], series, lag)
  if (!is.null(series$symbols)) columns <- name_symbols(columns, series$symbols)
  columns$binning <- rep(bins$label, length(first))
  columns$lag <- rep(lag, length(first))
  keys <- if (length(series$keys)) vctrs::vec_slice(series$keys, cumsum(first))
  new_result(columns, "storedinfo_transitions", keys)
}

edge_columns <- c("from_lower", "from_upper", "to_lower", "to_upper")
transitions_columns <- c(
  "from", "to", "count", "probability", "minimum", edge_columns, "pairs", binning_columns, "lag"
)

#' @param columns Named list from C++, where symbol i has the bin from i - 0.5.
#' @param symbols Character vector.
#' @noRd
name_symbols <- function(columns, symbols) {
  symbols <- factor(symbols, symbols)
  columns$from <- symbols[round(columns$from_lower + 0.5)]
  columns$to <- symbols[round(columns$to_lower + 0.5)]
  columns[edge_columns] <- list(rep(NA_real_, length(columns$from)))
  columns
}

#' @export
as.matrix.storedinfo_transitions <- function(x, ...) {
  if (!all(c("from", "to", "probability") %in% names(x))) {
    return(NextMethod())
  }
  if (vctrs::vec_duplicate_any(as.data.frame(x)[c("from", "to")])) {
    stop_input("{.arg x} holds several matrices: take the rows of one group first.")
  }
  states <- list(from = sort(unique(x$from)), to = sort(unique(x$to)))
  probabilities <- array(NA_real_, unname(lengths(states)), lapply(states, as.character))
  probabilities[cbind(match(x$from, states$from), match(x$to, states$to))] <- x$probability
  probabilities
}

#' @export
print.storedinfo_transitions <- function(x, ...) {
  edges <- if (is.factor(x[["to"]])) edge_columns else c("from_lower", "from_upper")
  print_result(
    x, c("pairs", binning_columns, "lag"),
    title = paste0(
      "Transitions at ", at_positions(unique(x$lag), "lag"), ", from ",
      paste(format_count(unique(range(x$pairs))), collapse = " to "), " pairs"
    ),
    notes = c(binning_notes(x, transitions_columns), sparse_note(x)),
    hide = c(edges, "pairs", binning_columns, "lag"), ...
  )
}

#' @export
draw.storedinfo_transitions <- function(x, type = "heatmap", # nolint: object_name_linter.
                                        from = NULL, ...) {
  check_dots()
  type <- check_choice(type, c("heatmap", "distribution", "conditional"))
  needs <- c("probability", "minimum", "to_lower", "to_upper", "binning")
  data <- plot_data(x, needs, transitions_columns, c("from", "to"))
  if (!is.null(from) && !(is.atomic(from) && length(from) && all(from %in% data$from))) {
    stop_input("{.arg from} must hold bins of the matrix: {first_few(unique(data$from), 12L)}.")
  }
  plot <- switch(type,
    heatmap = draw_heatmap(data),
    distribution = draw_distribution(data, from),
    conditional = draw_conditional(data, from %||% quartile_bins(data))
  )
  plot + theme_storedinfo()
}

#' @param data Data frame from `plot_data()`.
#' @param call Environment of the user's call.
#' @noRd
draw_heatmap <- function(data, call = parent.frame()) {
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
    facet_groups(data, call = call) +
    ggplot2::labs(x = paste("Earlier", noun), y = paste("Later", noun))
}

#' @inheritParams draw_heatmap
#' @param marked Vector of bins, or `NULL`.
#' @noRd
draw_distribution <- function(data, marked, call = parent.frame()) {
  data <- data[!duplicated(data[c(".panel", "to")]), ]
  ggplot2::ggplot(data) +
    bin_bars(data, "minimum", fill = "grey80", colour = "grey45") +
    bin_bars(data[data$to %in% marked, ], "minimum", fill = palette_safe[["vermilion"]]) +
    bin_axis(data, "") +
    facet_groups(data, scales = "free_x", call = call)
}

#' @inheritParams draw_heatmap
#' @param rows Vector of bins.
#' @noRd
draw_conditional <- function(data, rows, call = parent.frame()) {
  data <- data[data$from %in% rows, ]
  after <- paste(if (is.factor(data$from)) "after" else "after bin", data$from)
  panel <- if (identical(levels(data$.panel), "")) after else paste0(data$.panel, ", ", after)
  data$.panel <- factor(panel, unique(panel))
  ggplot2::ggplot(data) +
    bin_bars(data, "minimum", fill = "grey80") +
    bin_bars(data, "probability", fill = NA, colour = palette_safe[["blue"]]) +
    bin_axis(data, "Later ") +
    ggplot2::labs(caption = "Grey: the minimum information distribution") +
    facet_groups(data, scales = "free_x", call = call)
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
