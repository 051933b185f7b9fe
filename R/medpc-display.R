# Printing and plots of MED-PC sessions and events.

#' @export
print.storedinfo_sessions <- function(x, n = 10, ...) {
  needs <- c("file", "session", "subject", "box", "start", "end", "program", "variables")
  if (nrow(x) == 0L || !all(needs %in% names(x))) {
    print(as.data.frame(x), ...)
    return(invisible(x))
  }
  n <- check_number(n, 1, Inf, whole = TRUE)
  files <- count_of(length(unique(x$file)), "file")
  writeLines(paste(count_of(nrow(x), "MED-PC session"), "from", files))
  for (row in seq_len(min(n, nrow(x)))) {
    writeLines(c("", describe_session(x[row, ]), describe_variables(x$variables[[row]])))
  }
  if (nrow(x) > n) {
    writeLines(c("", paste0(count_of(nrow(x) - n, "more session"), ": use print(n = Inf).")))
  }
  print_lines(describe_assumed_order(x[["assumed_order"]]))
  invisible(x)
}

#' A count with its noun, such as "1 file" or "1,200 files"
#' @param count Numeric vector.
#' @param noun String.
#' @noRd
count_of <- function(count, noun) {
  paste0(format_count(count), " ", noun, ifelse(count == 1, "", "s"))
}

#' @param session Data frame of one session.
#' @noRd
describe_session <- function(session) {
  labels <- vapply(session[c("subject", "program", "box")], as.character, "")
  labels <- labels[!is_blank(labels)]
  minutes <- (as.double(session$end) - as.double(session$start)) / 60
  parts <- c(
    paste(names(labels), encodeString(shorten(labels))),
    if (!is.na(session$start)) format(session$start, "%Y-%m-%d %H:%M"),
    if (!is.na(minutes)) paste(signif(minutes, 3), "min")
  )
  heading <- paste0("Session ", session$session, ": ", toString(parts))
  strwrap(heading, getOption("width"), exdent = 4)
}

#' A line for each array, with the values that fit, and then the single values
#' @param variables Named list of double vectors.
#' @noRd
describe_variables <- function(variables) {
  width <- getOption("width")
  show <- function(values) sprintf("%.12g", values)
  arrays <- variables[lengths(variables) != 1L]
  used <- vapply(arrays, function(values) max(0L, which(values != 0)), 0)
  sizes <- paste0(
    count_of(lengths(arrays), "value"),
    ifelse(used < lengths(arrays), paste0(", ", format_count(used), " used"), "")
  )
  lines <- mapply(function(start, values) {
    words <- show(utils::head(values, width))
    fit <- nchar(start) + cumsum(nchar(words) + 1L) <= width - 4L
    line <- paste(c(start, words[fit], if (sum(fit) < length(values)) "..."), collapse = " ")
    trimws(line, "right")
  }, sprintf("  %s  %s ", names(arrays), format(sizes[seq_along(arrays)])), arrays)
  single <- unlist(variables[lengths(variables) == 1L])
  single <- paste0(names(single), "=", show(single), collapse = " ", recycle0 = TRUE)
  c(unlist(lines), if (nzchar(single)) strwrap(single, width, indent = 2, exdent = 2))
}

#' @export
declaration.storedinfo_sessions <- function(x) { # nolint: object_name_linter. An S3 method.
  new_declaration(title = function(data) "MED-PC sessions", plot = plot_sessions)
}

#' @export
declaration.storedinfo_events <- function(x) { # nolint: object_name_linter. An S3 method.
  hidden <- intersect(header_columns, names(x))
  new_declaration(
    values = c("time", "code"), details = hidden, text = c("event", hidden),
    needs = c("session", "time", "code"), rows = 10, digits = 9, plot = plot_events,
    title = function(data) {
      sessions <- count_of(vctrs::vec_unique_count(data$session), "session")
      paste0(count_of(nrow(data), "event"), " in ", sessions, "; time in seconds")
    },
    notes = function(data) {
      c(
        describe_counts(data[["event"]], "Events") %||%
          describe_counts(data$code, "Codes (events)"),
        describe_hidden(hidden)
      )
    }
  )
}

# Columns from a file's header, which would push the events off the screen.
header_columns <- c("file", "experiment", "group", "box", "start")

#' @param columns Character vector: those that printing leaves out.
#' @noRd
describe_hidden <- function(columns) {
  if (length(columns)) paste0("Other columns: ", toString(columns), ".")
}

# They fill about five lines.
most_counts_shown <- 30L

#' How often each label occurs, or nothing if there are none
#' @param labels A vector, or `NULL`.
#' @param heading String.
#' @noRd
describe_counts <- function(labels, heading) {
  if (all(is.na(labels))) {
    return(NULL)
  }
  counts <- vctrs::vec_count(labels[!is.na(labels)], sort = "key")
  shown <- utils::head(counts, most_counts_shown)
  unshown <- nrow(counts) - nrow(shown)
  paste0(
    heading, ": ", toString(paste0(shown$key, " (", format_count(shown$count), ")")),
    if (unshown > 0L) paste(" and", format_count(unshown), "more"), "."
  )
}

#' When each subject ran each program
#' @param result Sessions from `read_medpc()`.
#' @param ... Must be empty.
#' @param call Environment of the user's call.
#' @noRd
plot_sessions <- function(result, ..., call) {
  check_plot_options(..., call = call)
  data <- checked_table(result, c("subject", "start", "program"), "The plot", call)
  data <- data[!is.na(data$start), ]
  if (nrow(data) == 0L) stop_input("No session has a start time to plot.", call)
  subjects <- group_labels(data["subject"], named = FALSE)
  data$subject <- factor(subjects, rev(levels(subjects)))
  data$program <- group_labels(data["program"], named = FALSE)
  # Colours repeat after 8 programs and shapes after 7, so their pairs stay distinct.
  programs <- nlevels(data$program)
  ggplot2::ggplot(data, ggplot2::aes(.data$start, .data$subject)) +
    ggplot2::geom_point(ggplot2::aes(colour = .data$program, shape = .data$program), size = 2.5) +
    ggplot2::scale_colour_manual(values = rep_len(unname(palette_safe), programs)) +
    ggplot2::scale_shape_manual(values = rep_len(c(16, 17, 15, 18, 1, 2, 0), programs)) +
    ggplot2::scale_x_datetime(limits = range(data$start) + c(-3600, 3600)) +
    ggplot2::labs(x = "Start of session", y = "Subject", colour = "Program", shape = "Program") +
    theme_storedinfo()
}

#' Each session's cumulative record
#' @param result Events from `medpc_events()`.
#' @param response,mark The user's labels or codes, or `NULL`.
#' @inheritParams plot_sessions
#' @inheritParams record_plot
#' @noRd
plot_events <- function(result, ..., response = NULL, mark = NULL, chosen, call) {
  check_plot_options(..., call = call)
  data <- checked_table(result, c("session", "time", "code"), "The plot", call)
  groups <- Filter(function(name) !all(is.na(data[[name]])), c("subject", "program"))
  line <- vctrs::vec_group_id(data[intersect(c("file", "session", groups), names(data))])
  rows <- order(line, data$time, na.last = NA)
  data <- vctrs::vec_slice(data, rows)
  line <- line[rows]
  labels <- data[["event"]] %||% data$code
  picked <- function(wanted, arg) {
    column <- if (is.numeric(wanted) && !all(is.na(data$code))) data$code else labels
    kinds <- event_kinds(column, call)
    kinds$kind %in% find_events(wanted, kinds$labels, arg, call)
  }
  response <- response %||% vctrs::vec_count(labels)$key[1L]
  counted <- if (identical(is.na(response), TRUE)) is.na(labels) else picked(response, "response")
  total <- cumsum(counted)
  first <- match(line, line)
  points <- vctrs::data_frame(
    row = seq_along(line), line = line, time = data$time / 60,
    count = total - total[first] + counted[first]
  )
  name <- function(wanted) paste0(if (is.numeric(wanted)) "code ", toString(wanted))
  record_plot(
    data, vctrs::vec_slice(points, counted | !duplicated(line, fromLast = TRUE)),
    points[if (is.null(mark)) 0L else picked(mark, "mark"), ], groups, chosen, call
  ) + ggplot2::labs(
    x = "Time (min)",
    y = paste("Cumulative", if (anyNA(response)) "events" else paste("responses,", name(response))),
    caption = if (length(mark)) paste("Pips mark", name(mark))
  )
}
