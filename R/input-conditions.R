# Messages are cli templates. Users' text enters only as a `{value}`, which cli never evaluates.

#' Signal a `storedinfo_error`
#' @param message Character: cli bullets, written in the source and never built from data.
#' @param call Environment: the frame of the user's call.
#' @param parent A condition that caused this one, or `NULL`.
#' @param .envir Environment in which `message` is interpolated.
#' @noRd
stop_input <- function(message, call = caller_env(), parent = NULL, .envir = parent.frame()) {
  cli::cli_abort(message, class = "storedinfo_error", call = call, parent = parent, .envir = .envir)
}

#' Signal a `storedinfo_warning`
#' @inheritParams stop_input
#' @noRd
warn_input <- function(message, .envir = parent.frame()) {
  cli::cli_warn(message, class = "storedinfo_warning", .envir = .envir)
}

#' Turn another package's error into a `storedinfo_error`
#' @param expr Code to run.
#' @inheritParams stop_input
#' @noRd
rethrow_input <- function(expr, message, call = caller_env(), .envir = parent.frame()) {
  withCallingHandlers(expr, error = function(cause) {
    if (!inherits(cause, "storedinfo_error")) stop_input(message, call, cause, .envir)
  })
}

#' List the first few of some values, such as "1, 2, 3, 4, 5 and 20 more"
#' @param x Atomic vector. Text is quoted.
#' @param most Integer: how many to show.
#' @noRd
first_few <- function(x, most = 5L) {
  shown <- x[seq_len(min(length(x), most))]
  shown <- if (is.numeric(shown)) {
    trimws(formatC(as.double(shown), digits = 15, format = "g"))
  } else {
    encodeString(shorten(as.character(shown)), quote = '"')
  }
  rest <- if (length(x) > most) paste(" and", format_count(length(x) - most), "more")
  paste0(paste(shown, collapse = ", "), rest)
}

#' Name positions, such as "position 3" or "rows 2, 7"
#' @param positions Numeric vector.
#' @param noun String: what is counted.
#' @noRd
at_positions <- function(positions, noun = "position") {
  paste0(noun, if (length(positions) > 1L) "s", " ", first_few(positions))
}

#' Make text safe and short enough to show
#' @param text Character vector, possibly with invalid bytes.
#' @param width Integer: the most characters to keep.
#' @noRd
shorten <- function(text, width = 60L) {
  text <- valid_text(text)
  long <- which(nchar(text) > width)
  text[long] <- paste0(substr(text[long], 1L, width - 3L), "...")
  text
}

#' Text in UTF-8, with any invalid bytes spelt out
#' @param text Character vector.
#' @noRd
valid_text <- function(text) {
  iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
}

#' @param count Numeric vector of whole numbers.
#' @noRd
format_count <- function(count) {
  formatC(as.double(count), format = "f", digits = 0, big.mark = ",", decimal.mark = ".")
}
