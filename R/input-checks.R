# Checks of options. Each returns its clean value. The passing path calls no other package,
# because a small analysis takes only a tenth of a millisecond.
#
# In every check, `x` is the user's value, `arg` a string that names it, and `call` the
# environment of the user's call.

#' Refuse anything in the caller's `...`
#' @noRd
check_dots <- function(call = parent.frame()) {
  if (eval(quote(...length()), call) == 0L) {
    return(invisible())
  }
  named <- setdiff(names(eval(quote(substitute(list(...))), call)), "")
  stop_input(c(
    "{.arg ...} must be empty.",
    x = if (length(named)) "Unknown argument{?s}: {.arg {named}}.",
    i = "Options must be named in full."
  ), call)
}

#' Refuse a required argument that was left out
#' @noRd
check_supplied <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  if (missing(x)) stop_input("{.arg {arg}} is missing, and has no default.", call)
}

#' Numbers within limits, none of them missing, as a plain double vector
#' @param min,max Numbers: the limits, both allowed.
#' @param whole Logical: must they be whole numbers?
#' @noRd
check_numbers <- function(x, min = -.Machine$double.xmax, max = .Machine$double.xmax,
                          whole = FALSE, arg = deparse(substitute(x)), call = parent.frame()) {
  if (missing(x)) check_supplied(x, arg, call)
  if (length(x) > 1e7) stop_input("{.arg {arg}} may hold at most 10,000,000 values.", call)
  if (is.object(x) && inherits(x, c("Date", "POSIXt"))) {
    stop_input("{.arg {arg}} must hold numbers, not dates.", call)
  }
  values <- if (is.numeric(x) && is.null(attributes(x))) as.double(x) else as_numbers(x, arg, call)
  if (length(values) == 0L) stop_input("{.arg {arg}} must not be empty.", call)
  bad <- is.na(values) | values < min | values > max | (whole & values != trunc(values))
  if (any(bad)) {
    stop_input(c(
      "{.arg {arg}} must be {describe_numbers(min, max, whole, length(values))}.",
      x = paste0(
        "It has {first_few(values[bad])}",
        if (length(values) > 1L) " at {at_positions(which(bad))}", "."
      )
    ), call)
  }
  values
}

#' One number within limits
#' @inheritParams check_numbers
#' @noRd
check_number <- function(x, min = -.Machine$double.xmax, max = .Machine$double.xmax,
                         whole = FALSE, arg = deparse(substitute(x)), call = parent.frame()) {
  if (missing(x)) check_supplied(x, arg, call)
  if (length(x) != 1L) stop_input("{.arg {arg}} must be one number, not {describe(x)}.", call)
  plain <- is.double(x) && is.null(attributes(x)) && !is.na(x)
  if (plain && all(x >= min, x <= max, !whole | x == trunc(x))) {
    return(x)
  }
  check_numbers(x, min, max, whole, arg, call)
}

#' A confidence level
#' @noRd
check_level <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  if (identical(x, 0.95)) {
    return(x)
  }
  level <- check_number(x, arg = arg, call = call)
  if (level <= 0 || level >= 1) {
    stop_input("{.arg {arg}} must lie between 0 and 1, such as 0.95, not {level}.", call)
  }
  level
}

#' `TRUE` or `FALSE`
#' @noRd
check_flag <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  if (!isTRUE(x) && !isFALSE(x)) {
    stop_input("{.arg {arg}} must be TRUE or FALSE, not {describe(x)}.", call)
  }
  isTRUE(x)
}

#' One of some strings
#' @param choices Character vector.
#' @noRd
check_choice <- function(x, choices, arg = deparse(substitute(x)), call = parent.frame()) {
  if (!is.character(x) || length(x) != 1L || !x %in% choices) {
    stop_input(
      "{.arg {arg}} must be one of {first_few(choices, Inf)}, not {describe(x)}.", call
    )
  }
  as.vector(x)
}

#' @param min,max,whole As in `check_numbers()`.
#' @param size Integer: how many numbers there are.
#' @noRd
describe_numbers <- function(min, max, whole, size) {
  noun <- paste0(if (whole) "whole" else "finite", " number")
  limit <- function(value) if (value == trunc(value)) format_count(value) else format(value)
  paste0(
    if (size == 1L) paste("a", noun) else paste0(noun, "s"),
    if (min > -.Machine$double.xmax) paste(" from", limit(min)),
    if (max < .Machine$double.xmax) paste(" up to", limit(max))
  )
}

#' Say what a wrong value is
#' @noRd
describe <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.atomic(x) && length(x) == 1L && !is.object(x)) {
    first_few(x)
  } else {
    paste0("an object of class <", class(x)[[1L]], "> and length ", format_count(length(x)))
  }
}
