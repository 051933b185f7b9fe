# Finding files and reading their bytes.

most_file_bytes <- 250e6

# Windows and Office hide these by an attribute, which R cannot see, and not by a leading dot.
windows_hidden <- paste0(
  "(^|/)(desktop\\.ini|(eh)?thumbs\\.db|~\\$[^/]*)$|",
  "(^|/)(\\$recycle\\.bin|system volume information)/"
)

#' The files named, with each folder replaced by the files in and below it
#' @param files,pattern The user's values.
#' @param call Environment of the user's call.
#' @return List: the `path` of each file, its `size` in bytes, and whether it was `in_folder`.
#' @noRd
find_files <- function(files, pattern, call) {
  if (!is.character(files) || length(files) == 0L || anyNA(files)) {
    stop_input("{.arg files} must be paths of files or folders, not {describe(files)}.", call)
  }
  check_pattern(pattern, call)
  files <- as.vector(files)
  folder <- file_facts(files, call)$isdir
  paths <- as.list(files)
  paths[folder] <- lapply(sub("(.)/+$", "\\1", files[folder]), files_in_folder, pattern)
  empty <- lengths(paths) == 0L
  if (any(empty)) {
    stop_input(paste0(
      "There are no files in {name_files(files[empty])}",
      if (length(pattern)) " whose names match {.arg pattern}, {first_few(pattern)}", "."
    ), call)
  }
  in_folder <- rep.int(folder, lengths(paths))
  paths <- unlist(paths)
  list(path = paths, size = file_facts(paths, call)$size, in_folder = in_folder)
}

#' A folder's visible files, sorted by bytes so that sessions have the same numbers in every locale
#' @param folder String.
#' @param pattern String or `NULL`.
#' @noRd
files_in_folder <- function(folder, pattern) {
  found <- list.files(folder, pattern, full.names = TRUE, recursive = TRUE, ignore.case = TRUE)
  found <- found[!grepl(windows_hidden, found, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)]
  found[order(`Encoding<-`(found, "bytes"), method = "radix")]
}

#' @inheritParams find_files
#' @noRd
check_pattern <- function(pattern, call) {
  if (is.null(pattern)) {
    return(invisible())
  }
  message <- "{.arg pattern} must be one regular expression, not {describe(pattern)}."
  if (!rlang::is_string(pattern) || !utf8::utf8_valid(pattern)) stop_input(message, call)
  rethrow_input(suppressWarnings(grepl(pattern, "")), message, call)
}

#' @param paths Character vector.
#' @inheritParams find_files
#' @noRd
file_facts <- function(paths, call) {
  facts <- suppressWarnings(file.info(paths, extra_cols = FALSE))
  absent <- is.na(facts$size)
  if (any(absent)) stop_input("Cannot find {name_files(paths[absent])}.", call)
  facts
}

#' Quote the first few paths, in full because they often differ only at the end
#' @param paths Character vector.
#' @param lines Numeric vector of a line in each, or `NULL`.
#' @noRd
name_files <- function(paths, lines = NULL) {
  shown <- seq_len(min(length(paths), 3L))
  names <- paste0('"', shorten(paths[shown], 500L), '"')
  if (length(lines)) names <- paste0(names, " (line ", sprintf("%.0f", lines[shown]), ")")
  rest <- if (length(paths) > 3L) paste(" and", format_count(length(paths) - 3L), "more")
  paste0(paste(names, collapse = ", "), rest)
}

# Large enough that a plain file is read at once.
bytes_in_piece <- 2^24

#' A file's text as UTF-8 bytes, decompressed
#' @param path String.
#' @param size Number: its bytes on disk.
#' @param encoding String.
#' @inheritParams find_files
#' @noRd
read_bytes <- function(path, size, encoding, call) {
  if (size > most_file_bytes) stop_file_size(path, call)
  connection <- gzfile(path, "rb")
  on.exit(close(connection))
  # A compressed file is read in growing pieces, so that one past the limit is never held whole.
  pieces <- list()
  total <- 0
  wanted <- min(size, bytes_in_piece)
  while (length(piece <- readBin(connection, "raw", wanted))) {
    pieces[[length(pieces) + 1L]] <- piece
    total <- total + length(piece)
    if (total > most_file_bytes) stop_file_size(path, call)
    wanted <- if (total == size) 1 else min(total, bytes_in_piece) # A plain file has ended by now.
  }
  if (total != size) check_archive(path, size, total, summary(connection)$class, call)
  bytes <- if (length(pieces) == 1L) pieces[[1L]] else as.raw(unlist(pieces))
  if (encoding == "UTF-8") {
    return(bytes)
  }
  iconv(list(bytes), encoding, "UTF-8", sub = "byte", toRaw = TRUE)[[1L]]
}

#' Refuse a gzip or bzip2 file that was cut short, which R's connections read in silence
#' @param total Number: the bytes that it gave.
#' @param kind String: its connection's class.
#' @inheritParams read_bytes
#' @noRd
check_archive <- function(path, size, total, kind, call) {
  packed <- readBin(normalizePath(path), "raw", size)
  whole <- switch(kind,
    # It ends with the size of its last part. Any other four bytes are likely to be far larger.
    gzfile = size >= 4 && sum(as.double(packed[size - 3:0]) * 256^(0:3)) <= total,
    bzfile = is.raw(tryCatch(memDecompress(packed, "bzip2"), error = identity)),
    TRUE
  )
  if (!whole) stop_input("The archive {name_files(path)} is cut short or damaged.", call)
}

#' @inheritParams read_bytes
#' @noRd
stop_file_size <- function(path, call) {
  stop_input(c(
    "{name_files(path)} holds more than the limit of {most_file_bytes / 1e6} MB.",
    i = "Split it between sessions."
  ), call)
}

#' The name of an encoding that R can read
#' @param encoding The user's value.
#' @inheritParams find_files
#' @noRd
check_file_encoding <- function(encoding, call) {
  message <- "{.arg encoding} must be a name from {.fn iconvlist}, not {describe(encoding)}."
  if (!rlang::is_string(encoding) || !validUTF8(encoding)) stop_input(message, call)
  rethrow_input(iconv("", encoding, "UTF-8"), message, call)
  encoding
}
