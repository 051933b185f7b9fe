# Checks of the arguments of `medpc_events()`. Throughout, the first argument is the user's value,
# and `call` is the environment of the user's call.

#' @noRd
check_sessions <- function(sessions, call) {
  check_table(sessions, "sessions", call)
  variables <- sessions[["variables"]]
  if (!is.list(variables) || is.data.frame(variables) || !all(vapply(variables, is.list, NA))) {
    stop_input(
      "{.arg sessions} must come from {.fn read_medpc}, with its column {.field variables}.", call
    )
  }
}

#' The letter of a MED-PC variable, in upper case
#' @param arg String that names the argument.
#' @noRd
check_letter <- function(x, arg, call) {
  if (!rlang::is_string(x) || !x %in% c(LETTERS, letters)) {
    stop_input("{.arg {arg}} must be one letter, such as \"C\", not {describe(x)}.", call)
  }
  rep(LETTERS, 2L)[[match(x, c(LETTERS, letters))]]
}

#' Letters, named by their kind of event unless there is just one and it was given no name
#' @noRd
check_arrays <- function(array, call) {
  if (!is.character(array) || !length(array) %in% 1:26) check_letter(array, "array", call)
  arrays <- vapply(array, check_letter, "", "array", call, USE.NAMES = FALSE)
  if (anyDuplicated(arrays)) {
    stop_input("{.arg array} names {arrays[anyDuplicated(arrays)]} twice.", call)
  }
  kinds <- rlang::names2(array)
  if (length(arrays) > 1L || nzchar(kinds)) names(arrays) <- ifelse(nzchar(kinds), kinds, arrays)
  arrays
}

#' @noRd
check_unit <- function(unit, call) {
  if (missing(unit)) {
    stop_input(c(
      "{.arg unit} is missing. A MED-PC file does not state its unit of time.",
      i = "Give the seconds in one unit: 1 for seconds, 0.01 for hundredths, 60 for minutes."
    ), call)
  }
  check_number(unit, 1e-9, seconds_a_day, call = call)
}

#' The names of a table's columns, with `NA` for those to leave out; none for `NULL`
#' @noRd
check_table_columns <- function(columns, call) {
  if (is.null(columns)) {
    return(character())
  }
  if (is.character(columns)) columns[is_blank(columns)] <- NA
  named <- if (is.character(columns)) columns[!is.na(columns)]
  if (!"time" %in% named || anyDuplicated(c(named, "event"))) {
    stop_input(c(
      "{.arg columns} must name each column of the table once, and one of them \"time\".",
      i = "For example, {.code columns = c(\"trial\", \"time\", \"code\", NA)}. The name \"event\"
           is kept for the names of codes."
    ), call)
  }
  as.vector(columns)
}

#' Codes as a named double vector; none for `NULL`
#' @noRd
check_code_labels <- function(labels, call) {
  if (is.null(labels)) {
    return(double())
  }
  if (!rlang::is_named(labels) || !is.numeric(unlist(labels))) {
    stop_input(
      "{.arg labels} must give each code a name, as in {.code c(press = 1, food = 2)}.", call
    )
  }
  labels <- lapply(labels, check_numbers, arg = "labels", call = call)
  codes <- rlang::set_names(unlist(labels, use.names = FALSE), rep(names(labels), lengths(labels)))
  if (anyDuplicated(codes)) {
    stop_input("{.arg labels} names the code {codes[anyDuplicated(codes)]} twice.", call)
  }
  codes
}

#' Refuse options that describe different layouts
#' @param arrays Character vector from `check_arrays()`.
#' @param coding List of the other checked options.
#' @param labels Double vector from `check_code_labels()`.
#' @noRd
check_one_layout <- function(arrays, coding, labels, call) {
  second_array <- length(coding$codes) > 0L
  sources_of_codes <- sum(coding$packing != "none", second_array, "code" %in% coding$columns)
  splits_decimals <- coding$time_decimals > 0 | length(coding$code_digits) > 0L
  plain_times <- length(arrays) == 1L & length(coding$columns) == 0L
  named_codes <- length(labels) > 0L
  conflicts <- c(
    "The codes must come from only one of {.arg packing}, {.arg codes} and {.arg columns}." =
      sources_of_codes > 1L,
    "{.arg codes} must name a second array, beside one array of plain times." =
      second_array & (!plain_times | any(arrays %in% coding$codes)),
    "{.arg time_decimals} and {.arg code_digits} need {.code packing = \"time.code\"}." =
      splits_decimals & coding$packing != "time.code",
    "{.arg labels} names codes, so it needs {.arg packing}, {.arg codes} or a column \"code\"." =
      named_codes & sources_of_codes == 0L,
    "With {.arg deltas}, a zero is an event with no delay, so {.arg zeros} does not apply." =
      coding$deltas & length(coding$zeros) > 0L,
    "Name the events either in {.arg array} or in {.arg labels}, not in both." =
      named_codes & length(names(arrays)) == 1L
  )
  if (any(conflicts)) stop_input(names(which(conflicts))[[1L]], call)
}
