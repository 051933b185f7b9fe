# The one print method: a title, the table and notes.

#' @export
print.storedinfo_result <- function(x, n = NULL, digits = NULL, ...) {
  declared <- declaration(x)
  call <- current_env()
  n <- check_number(n %||% declared$rows, 1, Inf, whole = TRUE, arg = "n", call = call)
  shown_digits <- check_number(
    digits %||% declared$digits, 1, 15,
    whole = TRUE, arg = "digits", call = call
  )
  table <- as.data.frame(x)
  intact <- nrow(x) > 0L && length(formatted_columns(table, declared)) == 0L
  data <- if (intact) declared$upgrade(table)
  if (!intact || !all(declared$needs %in% names(data))) {
    print(table, digits = digits, ...)
    return(invisible(x))
  }
  constant <- setdiff(declared$settings, varying_names(data, declared$settings))
  columns <- setdiff(names(data), c(declared$details, constant))
  shown <- data[seq_len(min(n, nrow(x))), columns, drop = FALSE]
  print_lines(declared$title(data))
  rlang::with_options(scipen = 8, print(
    format_table(shown, declared, shown_digits),
    digits = 15, row.names = FALSE, ...
  ))
  if (nrow(x) > n) print_lines(paste(format_count(nrow(x) - n), "more rows: use print(n = Inf)."))
  print_lines(declared$notes(data))
  invisible(x)
}

#' @param lines Character vector of plain text, or `NULL`.
#' @noRd
print_lines <- function(lines) {
  writeLines(strwrap(lines, getOption("width"), exdent = 2))
}

#' Round a table's numbers for printing. Labels stay whole.
#' @param table Data frame.
#' @param declared A declaration.
#' @param digits Number: significant digits.
#' @noRd
format_table <- function(table, declared, digits) {
  p_values <- names(table) %in% declared$p_values
  leading <- cumsum(names(table) %in% declared$own) == 0L
  numbers <- vapply(table, function(column) is.double(column) && !is.object(column), NA)
  edges <- numbers & names(table) %in% declared$edges
  numbers <- numbers & !p_values & !edges & !leading
  table[edges] <- lapply(table[edges], function(column) {
    vapply(column, format, "", digits = min(15, digits + 1))
  })
  table[numbers] <- lapply(table[numbers], round_for_print, digits = digits)
  table[p_values] <- lapply(table[p_values], format_p, digits = digits)
  table
}

#' Round a column to the decimals that give its largest value `digits` + 1 figures
#'
#' Below 0.1 it gets fewer, down to `digits` - 1. Rounding error near zero would otherwise put the
#' whole column into scientific notation.
#' @param values Double vector.
#' @param digits Number.
#' @noRd
round_for_print <- function(values, digits) {
  if (all(values == signif(values, 4), na.rm = TRUE)) {
    return(values) # A dose is short already, and a small one must not show as 0.
  }
  largest <- max(abs(values[is.finite(values)]), 0)
  power <- if (largest > rounding_error) floor(log10(largest)) else 0
  round(values, max(0, digits - max(power, -1), digits - 2 - power))
}

rounding_error <- 1e-10

#' P-values as text, never rounded to 0
#' @param p Numeric vector.
#' @param digits Number: significant digits.
#' @noRd
format_p <- function(p, digits = 3) {
  text <- trimws(formatC(signif(as.double(p), digits), digits = digits, format = "fg"))
  replace(text, which(p < 1e-6), "<0.000001")
}

#' @param levels Numeric vector of confidence levels.
#' @noRd
format_levels <- function(levels) {
  paste0(signif(100 * unique(levels), 8), "%", collapse = ", ")
}

#' The range of some counts, such as "8" or "1,200 to 1,500"
#' @param counts Numeric vector with at least one value.
#' @noRd
format_range <- function(counts) {
  paste(format_count(unique(range(counts, na.rm = !all(is.na(counts))))), collapse = " to ")
}

#' Say how many rows a note concerns, or nothing if it concerns all
#' @param concerned Logical vector with a value for each row.
#' @noRd
in_rows <- function(concerned) {
  count <- sum(concerned, na.rm = TRUE)
  if (count < length(concerned)) {
    paste(" in", format_count(count), "of", format_count(length(concerned)), "rows")
  }
}
