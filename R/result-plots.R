#' Plot a result
#'
#' Every table that storedinfo returns has a plot. `plot()` and [ggplot2::autoplot()] give the same
#' ggplot object, so you can add layers, scales and themes to it.
#'
#' Up to 12 groups get a panel each. More are overlaid as thin lines, under their mean and its 95%
#' interval. To arrange the plot yourself, name columns with these options:
#'
#' * `along`: the column on the horizontal axis, such as the day or the dose;
#' * `colour`: the columns that get a colour each, such as the schedule;
#' * `panel`: the columns that get a panel each.
#'
#' Each subject is a thin line, and the interval of the mean is a t interval across them. Of the
#' columns that you leave unnamed, the subject is the one with a name such as `subject`, `id` or
#' `rat`, or else the first that looks like no day, session or condition. A subject's days,
#' sessions, lists or trials are averaged, and the caption says so. Nothing else is: any other
#' column gets panels, as lags, depths and settings do.
#'
#' @param x,object A result of one of this package's functions.
#' @param ... `along`, `colour` and `panel` (tidyselect), and the options of that result's own plot,
#'   which its function's help page lists.
#' @return A ggplot object.
#' @examples
#' plot(stored_information(MASS::geyser$waiting, lags = 1:8)) + ggplot2::ggtitle("Old Faithful")
#'
#' # A learning curve for simulated subjects, whose memory grows under one schedule.
#' set.seed(1)
#' study <- expand.grid(response = 1:500, day = 1:6, subject = 1:5, schedule = c("VI", "VR"))
#' noise <- rnorm(nrow(study))
#' study$irt <- exp(noise + c(0, head(noise, -1)) * (study$schedule == "VR") * study$day / 6)
#' daily <- stored_information(study, value = irt, by = c(subject, schedule, day))
#' plot(daily, along = day, colour = schedule)
#' @exportS3Method base::plot storedinfo_result
plot.storedinfo_result <- function(x, ...) {
  draw_result(x, ..., call = current_env())
}

#' @rdname plot.storedinfo_result
#' @exportS3Method ggplot2::autoplot storedinfo_result
autoplot.storedinfo_result <- function(object, ...) { # nolint: object_name_linter. An S3 method.
  draw_result(object, ..., call = current_env())
}

#' Build a result's ggplot
#' @param result A result.
#' @param ... Options of its own plot.
#' @param along,colour,color,panel The user's selections of columns.
#' @param call Environment of the user's call.
#' @noRd
draw_result <- function(result, ..., along = NULL, colour = NULL, color = NULL, panel = NULL,
                        call) {
  declared <- declaration(result)
  table <- as.data.frame(result)
  choose <- function(selection, arg) names(select_columns(table, selection, arg, call))
  chosen <- list(
    along = choose(enquo(along), "along"), panel = choose(enquo(panel), "panel"),
    colour = c(choose(enquo(colour), "colour"), choose(enquo(color), "color"))
  )
  if (length(chosen$along) > 1L) stop_input("{.arg along} must select one column.", call)
  if (!is.null(declared$plot)) {
    if ("chosen" %in% names(formals(declared$plot))) {
      return(declared$plot(result, ..., chosen = chosen, call = call))
    }
    if (all(lengths(chosen) == 0L)) {
      return(declared$plot(result, ..., call = call))
    }
  }
  check_plot_options(..., call = call)
  default_plot(result, chosen, call)
}

#' Refuse the options that a plot does not have
#' @inheritParams draw_result
#' @noRd
check_plot_options <- function(..., call) {
  if (...length() == 0L) {
    return(invisible())
  }
  named <- setdiff(...names(), c("", NA))
  stop_input(c(
    if (length(named)) "This plot has no option{?s} {.arg {named}}." else "Options must be named.",
    i = "Choose columns with {.arg along}, {.arg colour} and {.arg panel}. Restyle with ggplot2."
  ), call)
}

#' The plot that a declaration implies
#' @inheritParams draw_result
#' @param chosen List of character vectors `along`, `colour` and `panel`: the user's columns.
#' @param declared The result's declaration.
#' @noRd
default_plot <- function(result, chosen, call, declared = declaration(result)) {
  if (is.null(declared$estimate)) {
    stop_input("This result's plot takes no {.arg along}, {.arg colour} or {.arg panel}.", call)
  }
  data <- result_data(result, c(declared$lines, declared$estimate, declared$along), call)
  profiles <- length(varying_names(data, declared$steps)) > 0L || nlevels(data$.panel) == 1L
  if (all(lengths(chosen) == 0L) && nlevels(data$.panel) <= most_panels) {
    if (!is.null(declared$panel_plot)) {
      return(declared$panel_plot(data, declared, call))
    }
    if (profiles && length(declared$along) && is.numeric(data[[declared$along]])) {
      return(profile_plot(data, declared))
    }
  }
  overlay_plot(data, declared, chosen, call)
}

most_panels <- 12L

#' A result as a plain data frame for plotting, with its groups in the factor `.panel`
#'
#' Rows that repeat a step within a group, as after `rbind()`, go to a group of their own.
#' @inheritParams draw_result
#' @param needs Character vector: the columns that the plot reads, besides the steps.
#' @return A data frame, whose attribute `keys` is a data frame of the groups' labels.
#' @noRd
result_data <- function(result, needs, call) {
  declared <- declaration(result)
  data <- checked_table(result, unname(c(declared$steps, needs)), "The plot", call)
  if (length(declared$steps)) {
    data <- vctrs::vec_slice(data, !is.na(data[[declared$steps[[1L]]]]))
    if (nrow(data) == 0L) stop_input("{.field {declared$steps[[1L]]}} is all NA.", call)
  }
  keys <- data[result_groups(data, declared)]
  if (length(declared$steps)) keys <- number_repeats(keys, data[c(names(keys), declared$steps)])
  data$.panel <- group_labels(keys)
  attr(data, "keys") <- keys
  data
}
