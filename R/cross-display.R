# The declarations and plots of the results about two series.
# nolint start: object_name_linter. These are S3 methods.

#' @export
declaration.storedinfo_cross <- function(x) {
  flow_declaration(
    x, "Cross information",
    steps = c("Lag (events; positive puts the source first)" = "lag"),
    estimate = c("Cross information (bits)" = "bits")
  )
}

#' @export
declaration.storedinfo_transfer <- function(x) {
  flow_declaration(x, "Transfer entropy")
}

#' @export
declaration.storedinfo_transfer_knn <- function(x) {
  flow_declaration(x, "Transfer entropy")
}
# nolint end

#' Declare a result with a row for each ordered pair of series
#' @param x The result.
#' @param measure String for the title.
#' @param steps,estimate As in `new_declaration()`.
#' @noRd
flow_declaration <- function(x, measure,
                             steps = c("Delay of the source (events)" = "lag"),
                             estimate = c("Transfer entropy (bits)" = "bits")) {
  tested <- "p_value" %in% names(x)
  varied <- length(unique(x[["history"]])) > 1L
  sequence_declaration(
    labels = c("from", "to"), steps = steps, estimate = estimate, interval = c("lower", "upper"),
    values = c("se", "correlation", "history"), p_values = c("p_value", "p_adjusted"),
    settings = c("history_asked", "source_history", "neighbours"),
    details = c(
      "plugin", "surrogates", "null_mean", "null_lower", "null_upper", "past_bins", "aligned",
      "theiler_window", "history_asked", "kinds", if (tested) "se", if (!varied) "history"
    ),
    text = "kinds", needs = c("from", "to", estimate), upgrade = upgrade_sessions,
    title = function(data) flow_title(data, paste(measure, "in bits")),
    notes = function(data) c(history_notes(data), estimate_notes(data, declaration(x))),
    plot = flow_plot
  )
}

#' @param data The result as a plain data frame.
#' @param start String: the measure and its unit.
#' @noRd
flow_title <- function(data, start) {
  paste(collapse = ", ", c(
    start,
    if (length(data[["neighbours"]])) paste("from", format_range(data$neighbours), "neighbours"),
    if (length(data[["conf_level"]])) with_intervals(data),
    if (any(data[["surrogates"]] > 0, na.rm = TRUE)) {
      paste("tested with", format_range(data$surrogates), "surrogates")
    }
  ))
}

#' Say how much of each series' past was used, and what else was read from the data
#' @inheritParams flow_title
#' @noRd
history_notes <- function(data) {
  if (length(data[["history"]]) == 0L) {
    return(NULL)
  }
  fixed <- !grepl("^quantile", data[["binning"]] %||% "quantile")
  chosen <- anyNA(data[["history_asked"]]) && !all(fixed)
  c(
    paste0(
      "Past values used: ", format_range(data$history), " of the target",
      if (chosen) " (chosen from the data)", ", ", format_range(data[["source_history"]] %||% 1),
      " of the source."
    ),
    if (any(data[["aligned"]], na.rm = TRUE)) {
      paste0(
        "Sessions were taken as aligned trials", in_rows(data$aligned),
        ": each series' mean course is known."
      )
    } else if (length(data[["aligned"]]) && any(data[["strata"]] > 1, na.rm = TRUE)) {
      "Sessions were not taken as aligned trials."
    },
    if (any(data[["theiler_window"]] > 0, na.rm = TRUE)) {
      paste("Points up to", format_range(data$theiler_window), "events apart were not neighbours.")
    }
  )
}

#' The profile over lags, or the matrix of flows
#' @inheritParams default_plot
#' @param type The user's option.
#' @param ... The user's other options.
#' @noRd
flow_plot <- function(result, type = NULL, ..., chosen, call) {
  check_plot_options(..., call = call)
  declared <- declaration(result)
  data <- result_data(result, c("from", "to", declared$estimate), call)
  pairs <- vctrs::vec_unique_count(data[c("from", "to")])
  lagged <- length(varying_names(data, declared$steps)) > 0L
  arranged <- length(c(chosen$along, chosen$colour)) > 0L
  network <- pairs > (if (lagged) most_panels else 2L) && !arranged
  type <- type %||% if (network) "matrix" else "profile"
  if (check_choice(type, c("profile", "matrix"), call = call) == "matrix") {
    if (arranged) stop_input("The matrix takes {.arg panel}, and no other columns.", call)
    return(flow_matrix(data, declared, chosen$panel))
  }
  flow_profiles(data, declared, chosen, call)
}

#' Each pair's estimates, over the null band if there was a test
#' @inheritParams overlay_plot
#' @noRd
flow_profiles <- function(data, declared, chosen, call) {
  keys <- attr(data, "keys")
  keys <- keys[setdiff(names(keys), c("from", "to"))]
  data$flow <- keys$flow <- pair_labels(data)
  declared$labels <- "flow"
  attr(data, "keys") <- keys
  data$.panel <- flow_panels(keys)
  banded <- has_null_band(data, declared)
  profiles <- banded || length(varying_names(data, declared$steps)) > 0L
  if (any(lengths(chosen) > 0L) || nlevels(data$.panel) > most_panels || !profiles) {
    if (any(c("from", "to") %in% unlist(chosen))) declared$labels <- c("from", "to")
    if (nrow(data) == 1L && length(chosen$along) == 0L) chosen$along <- "flow"
    return(overlay_plot(data, declared, chosen, call))
  }
  if (banded) null_band_plot(data, declared, "no flow") else profile_plot(data, declared)
}

#' @param keys Data frame of each row's groups and `flow`.
#' @return Factor: each row's panel.
#' @noRd
flow_panels <- function(keys) {
  others <- group_labels(keys[names(keys) != "flow"])
  panel <- if (length(keys) > 1L) paste0(others, ", ", keys$flow) else as.character(keys$flow)
  factor(panel, unique(panel))
}

#' Whether there was a test, and lags to draw its band along
#' @inheritParams overlay_plot
#' @noRd
has_null_band <- function(data, declared) {
  band <- c("null_mean", "null_lower", "null_upper", "p_adjusted")
  length(declared$steps) > 0L && all(band %in% names(data)) && !all(is.na(data$p_adjusted))
}

#' @inheritParams flow_title
#' @return Factor: each row's ordered pair, in words.
#' @noRd
pair_labels <- function(data) {
  pair <- paste(shorten(as.character(data$from), 30L), "to", shorten(as.character(data$to), 30L))
  id <- vctrs::vec_group_id(data[c("from", "to")])
  factor(id, labels = make.unique(pair[!duplicated(id)], " #"))
}
