# Columns of numbers, as table readers return them.

#' Measurements as a plain double vector
#'
#' Durations and date-times become seconds. A column with nothing in it, which readers give as
#' logical, is all missing.
#' @param x The user's vector.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @noRd
as_numbers <- function(x, arg, call = parent.frame()) {
  x <- unwrap_factor(x)
  if (is.character(x) || is.factor(x)) stop_text_measurements(x, arg, call)
  if (!holds_numbers(x)) stop_input("{.arg {arg}} must hold numbers, not {describe(x)}.", call)
  if (sum(dim(x) > 1L) > 1L) {
    stop_input("{.arg {arg}} must be a vector, not a table of several rows and columns.", call)
  }
  if (inherits(x, "integer64")) {
    return(as.vector(bit64::as.double.integer64(x)))
  }
  if (inherits(x, "difftime")) {
    return(as.double(x, units = "secs"))
  }
  if (inherits(x, c("Date", "POSIXt"))) {
    return(as.double(as.POSIXct(x)))
  }
  numbers <- as.double(x)
  # A class may declare codes such as -99 to be missing.
  if (is.object(x)) numbers[as.vector(is.na(x)) & !is.na(numbers)] <- NA
  numbers
}

#' @param x Any object.
#' @noRd
holds_numbers <- function(x) {
  is.numeric(x) || inherits(x, c("difftime", "POSIXt", "Date")) || (is.logical(x) && all(is.na(x)))
}

#' Explain why text cannot serve as numbers
#' @param x Character vector or factor.
#' @inheritParams as_numbers
#' @noRd
stop_text_measurements <- function(x, arg, call) {
  text <- as.character(x)
  seen <- unique(text)
  cleaned <- shorten(seen)
  unreadable <- seen[is.na(suppressWarnings(as.numeric(cleaned))) & grepl("[^[:space:]]", cleaned)]
  stop_input(c(
    "{.arg {arg}} must hold numbers, but is {if (is.factor(x)) 'a factor' else 'text'}.",
    x = if (length(unreadable)) {
      "Not a number: {first_few(unreadable)}, at {at_positions(which(text %in% unreadable))}."
    },
    i = text_remedy(shorten(unreadable))
  ), call)
}

#' @param unreadable Character vector: the values that are not numbers.
#' @noRd
text_remedy <- function(unreadable) {
  if (length(unreadable) == 0L) {
    "Convert it with {.code as.numeric(as.character())}."
  } else if (any(grepl("[0-9]:[0-9]{2}|[0-9][-/.][0-9]+[-/.][0-9]", unreadable))) {
    "Convert dates and clock times with {.fn as.POSIXct}, giving their {.arg format}."
  } else if (any(grepl("[0-9],[0-9]", unreadable))) {
    "For decimal commas, read the file with {.code dec = \",\"}; remove thousands separators."
  } else if (any(grepl("[0-9]", unreadable))) {
    "Remove units and other marks, then convert it with {.fn as.numeric}."
  } else {
    "If these mark missing values, give them to the reader as {.arg na.strings} or {.arg na}."
  }
}

#' Which cells are missing? Empty text and "n/a" are, and whatever the vector's class calls missing.
#' @param x A vector or list column.
#' @noRd
is_blank <- function(x) {
  x <- unwrap_factor(x)
  if (is.factor(x)) {
    return(is.na(x) | is_blank(levels(x))[as.integer(x)])
  }
  if (!is.character(x)) {
    return(if (is.atomic(x) && is.null(dim(x))) is.na(x) else vctrs::vec_detect_missing(x))
  }
  nothing <- "^(\\s|\\xc2\\xa0)*+(#?[nN]/[aA])?(\\s|\\xc2\\xa0)*+$"
  is.na(x) | grepl(nothing, x, perl = TRUE, useBytes = TRUE)
}

#' The factor inside a class that hides it, as zoo's does; any other vector as it is
#' @param x Any object.
#' @noRd
unwrap_factor <- function(x) {
  if (!is.object(x) || is.factor(x) || typeof(x) != "integer" || is.null(attr(x, "levels"))) {
    return(x)
  }
  structure(as.vector(unclass(x)), levels = attr(x, "levels"), class = "factor")
}
