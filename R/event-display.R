# Printing a table of responses, and the cumulative record of any log.

#' @export
declaration.storedinfo_responses <- function(x) { # nolint: object_name_linter. An S3 method.
  from_medpc <- all(header_columns %in% names(x))
  hidden <- if (from_medpc) setdiff(header_columns, stream_columns(x))
  new_declaration(
    details = hidden, text = hidden, notes = function(data) describe_hidden(hidden),
    values = c(
      "response_number", "time_in_session", "interval", "long_interval",
      grep("^(since|after)_", names(x), value = TRUE)
    ),
    needs = c("response_number", "interval"), rows = 10, digits = 9, plot = plot_responses,
    title = function(data) {
      paste0(
        count_of(nrow(data), "response"), ", with ",
        count_of(sum(!is.na(data$interval)), "measured interval")
      )
    }
  )
}

#' The names of the columns that came from `by`, which stand before `response_number`
#' @param responses Data frame.
#' @noRd
stream_columns <- function(responses) {
  names(responses)[seq_len(match("response_number", names(responses), 1L) - 1L)]
}

#' The plots of a table of responses
#' @param result Responses from `response_table()`.
#' @param type,mark,debounce,longest The user's options.
#' @param ... Must be empty.
#' @inheritParams record_plot
#' @noRd
plot_responses <- function(result, type = "record", ..., mark = NULL, debounce = NULL,
                           longest = NULL, chosen, call) {
  check_plot_options(..., call = call)
  type <- check_choice(type, c("record", "intervals"), call = call)
  if (length(if (type == "record") c(debounce, longest) else mark)) {
    stop_input(
      "{.arg mark} is for the record, and {.arg debounce} and {.arg longest} for the intervals.",
      call
    )
  }
  if (type == "record") {
    responses_record(result, mark, chosen, call)
  } else {
    intervals_plot(result, list(debounce = debounce, longest = longest), chosen, call)
  }
}

#' The cumulative record of a table of responses
#' @inheritParams plot_responses
#' @noRd
responses_record <- function(result, mark, chosen, call) {
  data <- checked_table(result, c("response_number", "time_in_session"), "The plot", call)
  groups <- stream_columns(data)
  points <- vctrs::data_frame(
    row = seq_len(nrow(data)), line = cumsum(c(TRUE, diff(data$response_number) <= 0)),
    time = data$time_in_session, count = data$response_number
  )
  kinds <- sub("^since_", "", grep("^since_", names(data), value = TRUE))
  kinds <- kinds[paste0("after_", kinds) %in% names(data)]
  marked <- if (!is.null(mark)) kinds[find_events(mark, kinds, "mark", call)]
  marks <- lapply(marked, function(kind) {
    # The first response after an event says how long ago it was.
    next_response <- points[which(data[[paste0("after_", kind)]] == 1), ]
    next_response$time <- next_response$time - data[[paste0("since_", kind)]][next_response$row]
    next_response$count <- next_response$count - 1L
    next_response
  })
  record_plot(data, points, vctrs::vec_rbind(points[0L, ], !!!marks), groups, chosen, call) +
    ggplot2::labs(
      x = "Time in session", y = "Cumulative responses",
      caption = if (length(marked)) paste("Pips mark", toString(marked))
    )
}

#' Draw cumulative records
#' @param data Data frame that holds the groups' labels.
#' @param steps,marks Data frames of points: the `row` of `data`, the `line` that it lies on, its
#'   `time`, and the `count` of responses by then. `steps` is in order of line and time.
#' @param groups Character vector: the columns that get panels by default.
#' @param chosen List of the user's columns: `along`, `colour` and `panel`.
#' @param call Environment of the user's call.
#' @noRd
record_plot <- function(data, steps, marks, groups, chosen, call) {
  if (length(chosen$along)) stop_input("A cumulative record runs {.arg along} time.", call)
  steps <- vctrs::vec_slice(steps, !is.na(steps$time))
  if (nrow(steps) == 0L) stop_input("No response has a time to plot.", call)
  groups <- few_groups(data, setdiff(groups, chosen$colour))
  panel <- group_labels(data[if (length(chosen$panel)) chosen$panel else groups])
  colour <- sorted_labels(data[chosen$colour])
  labelled <- function(points) {
    vctrs::vec_cbind(points, .panel = panel[points$row], .colour = colour[points$row])
  }

  origins <- vctrs::vec_slice(steps, !duplicated(steps$line))
  origins[c("time", "count")] <- 0
  steps <- vctrs::vec_rbind(origins, visible_steps(steps, nrow(origins)))
  steps <- labelled(vctrs::vec_slice(steps, order(steps$line)))
  # As on a cumulative recorder, a pip is a short stroke down and away from the line.
  pip <- 0.02 * c(max(steps$time), max(steps$count))
  ggplot2::ggplot(steps, ggplot2::aes(.data$time, .data$count, group = .data$line)) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$time + pip[[1L]] / 2, yend = .data$count - pip[[2L]]),
      labelled(marks[!is.na(marks$time), ]),
      colour = palette_safe[[if (nlevels(colour) > 1L) "grey" else "vermilion"]], linewidth = 0.2
    ) +
    ggplot2::geom_step(ggplot2::aes(colour = .data$.colour), linewidth = 0.3) +
    colour_scale(levels(colour), toString(chosen$colour)) +
    facet_groups(steps) +
    ggplot2::scale_x_continuous(
      labels = plain_numbers, guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::scale_y_continuous(breaks = whole_breaks, labels = plain_numbers) +
    theme_storedinfo()
}

# No screen shows more steps than the most across a panel. Many lines crowd each other or get small
# panels, so they share a total that draws in under a second, down to the fewest that keep a shape.
steps_in_line <- c(fewest = 50, most = 2000)
steps_in_plot <- 150000

#' The last step of each line in each narrow strip of time, since a study may have millions
#' @param lines Number: how many lines there are.
#' @inheritParams record_plot
#' @noRd
visible_steps <- function(steps, lines) {
  strips <- min(max(steps_in_plot / lines, steps_in_line[["fewest"]]), steps_in_line[["most"]])
  strip <- round(strips * steps$time / max(steps$time, .Machine$double.xmin))
  vctrs::vec_slice(steps, c(diff(strip) != 0 | diff(steps$line) != 0, TRUE))
}

#' The first of some columns, as many as give few enough groups to tell apart in a plot
#' @param columns Character vector.
#' @inheritParams record_plot
#' @noRd
few_groups <- function(data, columns) {
  while (vctrs::vec_unique_count(data[columns]) > most_panels) columns <- utils::head(columns, -1L)
  columns
}
