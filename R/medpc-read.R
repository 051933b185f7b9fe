#' Read MED-PC data files
#'
#' Reads the text files that MED-PC writes, and gives a table with a row for each session. Print
#' the table to see what each session's arrays hold. Then turn the arrays that hold times into
#' events with [medpc_events()].
#'
#' @section Files:
#' A file may have any name and hold any number of sessions. It may be annotated, with a full or a
#' condensed header, or stripped (one value a line), and it may be compressed with gzip, bzip2 or
#' xz. The limit is 250 MB a file, after decompression. A note that someone typed after a tab, as
#' happens in a spreadsheet, goes to `comment`.
#'
#' A damaged file, or a file of another kind, is an error that names the file and the line. One
#' kind of damage cannot be seen: an annotated file does not state the lengths of its arrays, so it
#' looks whole if it was cut exactly between two rows of values.
#'
#' You get a warning when data may have been lost: if the last line has no line end, if values
#' follow the -987.987 that ends an array (they are left out), or if an array was printed in too
#' narrow a column, so that 312 became 3.1E2.
#'
#' @section Sessions that appear twice:
#' A session counts once, even if it was saved twice or a backup is among the files. Records with
#' the same subject, box and start are taken for one session. The fullest is kept, and a message
#' names the others. If their data contradict each other, as when one was edited, it is an error.
#'
#' @section Dates:
#' MED-PC writes dates in the order that its computer uses, and does not say which that is. The
#' order that fits all the dates is used. If several fit, as for 03/04/24, the month is taken to
#' come first, or failing that the day, and printing the table says so. Set `date_order` to settle
#' it. A date that cannot be read is `NA`, with a warning, and its session's data are still read.
#'
#' @section The example study:
#' `system.file("extdata", "study", package = "storedinfo")` is a folder of **simulated** records:
#' four subjects, each with three sessions of the program `"VI30"` (a variable-interval 30 s
#' schedule) and three of `"VR40"` (variable-ratio 40). Array `C` holds the events, packed as
#' `"time.code"` with a `unit` of 0.01 s. Code 1 is a response and code 2 a reinforcer. Subjects
#' pause after each reinforcer and slow down through each session. Only under `"VR40"` does an
#' interval also depend on the one before it.
#'
#' @param files A character vector of files and folders. A folder stands for every file in and
#'   below it, except hidden ones such as `desktop.ini`, in order of name.
#' @param ... Must be empty.
#' @param pattern `NULL`, or a regular expression that picks the files of a folder by name, in upper
#'   or lower case. For example, `"txt$"` picks names that end in txt, and `"^!"` those that begin
#'   with an exclamation mark.
#' @param date_order `NULL`, `"mdy"`, `"dmy"` or `"ymd"`: the order of month, day and year.
#' @param keep_repeats `TRUE` to keep every record, even those that share a subject, box and start.
#' @param encoding A string: the files' encoding. It matters if a name or comment has accents, for
#'   which MED-PC in western Europe and the Americas writes `"windows-1252"`.
#' @return A data frame with a row for each session:
#' * `file`: the file's path.
#' * `session`: the row's number in this call.
#' * `subject`, `experiment`, `group`, `box`: text, as in the header.
#' * `start`, `end`: the laboratory's clock times, labelled UTC because files name no time zone.
#' * `program`: the header's MSN; `NA` in stripped files.
#' * `comment`: comments, notes and any other header lines; `NA` if there are none.
#' * `assumed_order`: the order of the dates if it had to be assumed, and otherwise `NA`.
#' * `variables`: for each session, a list of numeric vectors named by letter. Unused slots are
#'   kept, and element 1 is MED-PC's index 0.
#'
#' `print()` shows the first `n = 10` sessions. `plot()` shows when each subject ran each program.
#' @family records
#' @examples
#' sessions <- read_medpc(system.file("extdata", "study", package = "storedinfo"))
#' print(sessions, n = 2)
#' plot(sessions)
#' @export
read_medpc <- function(files, ..., pattern = NULL, date_order = NULL, keep_repeats = FALSE,
                       encoding = "UTF-8") {
  call <- current_env()
  check_dots()
  check_supplied(files)
  if (!is.null(date_order)) date_order <- check_choice(date_order, names(date_orders))
  keep_repeats <- check_flag(keep_repeats)
  encoding <- check_file_encoding(encoding, call)
  files <- find_files(files, pattern, call)
  parsed <- parse_medpc_files(files, encoding, call)

  variables <- lapply(parsed, `[[`, "variables")
  file <- rep.int(files$path, lengths(variables))
  fields <- do.call(rbind, lapply(parsed, `[[`, "fields"))
  check_medpc_text(fields, file, call)
  fields <- as.data.frame(fields)
  dates <- read_medpc_dates(fields, file, date_order, call)
  sessions <- new_result(c(
    list(file = file, session = seq_along(file)),
    fields[c("subject", "experiment", "group", "box")],
    dates[c("start", "end")],
    fields[c("program", "comment")],
    list(
      assumed_order = rep(dates$assumed_order, length(file)),
      variables = unlist(variables, recursive = FALSE)
    )
  ), "storedinfo_sessions")
  warn_doubtful_lines(parsed, files$path)
  if (keep_repeats) sessions else drop_repeated_sessions(sessions, fields, call)
}

#' @param files List from `find_files()`.
#' @param encoding String.
#' @param call Environment of the user's call.
#' @noRd
parse_medpc_files <- function(files, encoding, call) {
  path <- NULL
  read <- function(index) {
    path <<- files$path[[index]]
    read_bytes(path, files$size[[index]], encoding, call)
  }
  refuse <- function(index, damage) {
    stop_damaged_file(files$path[[index]], files$in_folder[[index]], damage, call)
  }
  progress <- runtime("Reading files", call)
  # R only warns of a damaged archive, and returns the part that it could read.
  withCallingHandlers(
    cpp_read_medpc(length(files$path), read, refuse, progress),
    warning = function(cause) stop_input("Cannot read {name_files(path)}.", call, cause)
  )
}

#' @param path String.
#' @param in_folder Logical: was the file found in a folder?
#' @param damage List: the number of the `line` at fault, a `cause` that ends the sentence
#'   "Line 7 ...", and an `excerpt` of the line as raw bytes.
#' @param call Environment of the user's call.
#' @noRd
stop_damaged_file <- function(path, in_folder, damage, call) {
  stop_input(c(
    "Cannot read {name_files(path)} as MED-PC data.",
    x = "It stops at line {sprintf('%.0f', damage$line)}, which {damage$cause}.",
    i = if (any(damage$excerpt < 9L)) {
      "The line is not plain text. Unpack a zip archive; for UTF-16, set {.arg encoding}."
    } else if (length(damage$excerpt)) {
      "The line reads {first_few(rawToChar(damage$excerpt))}."
    },
    i = if (in_folder) "If it is not a data file, pick the data files by name with {.arg pattern}."
  ), call)
}

#' @param fields Character matrix with a row for each session.
#' @param file Character vector: each session's file.
#' @param call Environment of the user's call.
#' @noRd
check_medpc_text <- function(fields, file, call) {
  invalid <- which(!validUTF8(fields))
  if (length(invalid)) {
    stop_input(c(
      "{name_files(file[row(fields)[invalid[[1L]]]])} is not in UTF-8.",
      x = "It holds {first_few(fields[invalid[[1L]]])}.",
      i = "Name its encoding, which is often {.code encoding = \"windows-1252\"}."
    ), call)
  }
}

#' @param parsed List from `parse_medpc_files()`.
#' @param paths Character vector.
#' @noRd
warn_doubtful_lines <- function(parsed, paths) {
  warn_of <- function(kind, message) {
    lines <- vapply(parsed, `[[`, 0, kind)
    doubtful <- !is.na(lines)
    if (any(doubtful)) {
      where <- "See {name_files(paths[doubtful], lines[doubtful])}."
      values <- list2env(list(first = parsed[doubtful][[1L]]))
      warn_input(c(message, x = where), values)
    }
  }
  warn_of("without_end", "A file's last line has no line end, so it may have been cut short.")
  warn_of("past_seal", "Values after the -987.987 that ends an array were left out.")
  warn_of("rounded", c(
    "Array {first$rounded_array} has values with an exponent, which keep only
     {count_of(first$rounded_digits, 'digit')}.",
    i = "If they are times, intervals between them are wrong. Widen the program's DISKFORMAT."
  ))
}
