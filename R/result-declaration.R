# Each class of result declares its columns and their roles once. Printing, plotting and
# compare_information() read that declaration. Building a result never does, so it costs nothing.

#' The declaration of a result's class. Each class has a method that calls `new_declaration()`.
#' @param x A result, which may have lost any of its columns or rows.
#' @noRd
declaration <- function(x) {
  UseMethod("declaration")
}

#' Declare a result's own columns
#'
#' Each role is a character vector of column names. Any column without a role belongs to the user:
#' it is a group's label, or something added since. A declared column may be absent, unless it is
#' in `needs`.
#' @param title,notes Functions of the result as a plain data frame, which give plain text.
#' @param labels Columns that tell profiles apart as groups do, but are never averaged over.
#' @param steps Columns that identify a row within a profile, such as the lag. The first is named by
#'   its axis title.
#' @param estimate The main column, named by its axis title.
#' @param interval The lower and the upper limit of `estimate`.
#' @param values Other columns that the table shows.
#' @param counts Columns that say how much data lay behind a row.
#' @param p_values Columns that must never print as 0.
#' @param edges Columns in the data's units, whose small values must keep their figures in print.
#' @param settings Columns that must match for two values to be comparable. The table shows them
#'   only where they differ between rows.
#' @param details Columns that the table leaves out, whatever other role they have.
#' @param text Those of the columns above that hold text or factors. Text in any other shows that
#'   the user has formatted it, and the result then prints as a plain data frame.
#' @param needs The columns without which `title` and `notes` would fail.
#' @param upgrade Function that gives a plain data frame the columns that older releases lacked.
#' @param lines Columns drawn for each profile, named by their words in the legend.
#' @param along The column on the horizontal axis, named by its axis title.
#' @param panel_plot Function of `data` (from `result_data()`), `declared` and `call` that draws a
#'   panel for each of a few groups. Many groups are overlaid without it.
#' @param plot Function of the result, options of its own, `...` and `call`, which takes the place
#'   of the default plot. If it has an argument `chosen`, that receives the names of the columns
#'   given as `along`, `colour` and `panel`; otherwise those options lead to the default plot.
#' @param rows,digits Numbers: the rows and the significant digits that printing shows by default.
#' @noRd
new_declaration <- function(title, notes = function(x) NULL, labels = NULL, steps = NULL,
                            estimate = NULL, interval = NULL, values = NULL, counts = NULL,
                            p_values = NULL, edges = NULL, settings = NULL, details = NULL,
                            text = NULL, needs = NULL, upgrade = identity, lines = estimate,
                            along = steps[seq_along(steps) == 1L], panel_plot = NULL, plot = NULL,
                            rows = 30, digits = 3) {
  own <- c(
    labels, steps, estimate, interval, values, counts, p_values, edges, settings, details, text
  )
  list(
    title = title, notes = notes, labels = labels, steps = steps, estimate = estimate,
    interval = interval, counts = counts, p_values = p_values, edges = edges, settings = settings,
    details = details, text = c(labels, text), needs = needs, upgrade = upgrade, lines = lines,
    along = along, panel_plot = panel_plot, plot = plot, rows = rows, digits = digits,
    own = unique(unname(own))
  )
}

#' The declared columns that should hold numbers, but have been turned into text
#' @param data Data frame.
#' @param declared A declaration.
#' @noRd
formatted_columns <- function(data, declared) {
  numbers <- data[intersect(setdiff(declared$own, declared$text), names(data))]
  names(numbers)[vapply(numbers, function(column) is.character(column) || is.factor(column), NA)]
}

#' A result as a plain data frame, with the columns that older releases lacked
#' @param result A result.
#' @param needs Character vector: the columns that the caller reads.
#' @param purpose String that starts the error message, such as "The plot".
#' @param call Environment of the user's call.
#' @noRd
checked_table <- function(result, needs, purpose, call) {
  declared <- declaration(result)
  data <- as.data.frame(result)
  formatted <- formatted_columns(data, declared)
  if (length(formatted) == 0L) data <- declared$upgrade(data)
  lost <- setdiff(needs, names(data))
  if (length(lost)) {
    stop_input("{purpose} needs the {cli::qty(lost)}column{?s} {.field {lost}}.", call)
  }
  formatted <- intersect(formatted, needs)
  if (length(formatted)) {
    stop_input("{purpose} needs numbers in {.field {formatted}}, but found text.", call)
  }
  if (nrow(data) == 0L) stop_input("The result has no rows.", call)
  data
}
