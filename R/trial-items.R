# Words and other symbols, as people type them.

#' Items in the form in which they are compared: one case, one composition, no spare spaces
#' @param x The user's vector of words, codes or numbers.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @return Character vector, `NA` where blank.
#' @noRd
clean_items <- function(x, arg, call) {
  if (!is.atomic(x) || is.raw(x) || sum(dim(x) > 1L) > 1L) {
    stop_input("{.arg {arg}} must hold words or numbers, not {describe(x)}.", call)
  }
  if (!is.null(dim(x))) dim(x) <- NULL
  distinct <- unique(x)
  text <- item_text(distinct)
  invalid <- which(!utf8::utf8_valid(text))
  if (length(invalid)) {
    stop_input(c(
      "{.arg {arg}} has text that is not valid in its encoding: {first_few(text[invalid])}.",
      i = "Read the file again with its encoding, such as {.code fileEncoding = \"latin1\"}."
    ), call)
  }
  text <- utf8::utf8_normalize(text, map_case = TRUE, map_quote = TRUE, remove_ignorable = TRUE)
  text <- trimws(gsub("[\\h\\v]+", " ", text, perl = TRUE))
  replace(text, !nzchar(text), NA)[vctrs::vec_match(x, distinct)]
}

#' @param x Atomic vector. Numbers are written out, so that 100000 matches "100000".
#' @noRd
item_text <- function(x) {
  if (is.double(x) && !is.object(x)) {
    return(replace(sprintf("%.15g", x), is.na(x), NA))
  }
  as.character(x)
}

#' Convert each distinct value once
#' @param x Vector.
#' @param convert Function from a vector to one of the same length.
#' @noRd
on_distinct <- function(x, convert) {
  distinct <- vctrs::vec_unique(x)
  convert(distinct)[vctrs::vec_match(x, distinct)]
}

#' Words that stand for `TRUE` and `FALSE`, as a logical vector with `NA` where blank
#' @param x The user's vector.
#' @param meanings Named logical vector: the words that are understood.
#' @param arg String that names `x`.
#' @param rows Integer vector: the row number of each value.
#' @param expected String that says what is understood.
#' @param call Environment of the user's call.
#' @noRd
decode_words <- function(x, meanings, arg, rows, expected, call) {
  words <- clean_items(x, arg, call)
  found <- vctrs::vec_match(words, names(meanings))
  unknown <- which(is.na(found) & !is.na(words))
  if (length(unknown)) {
    stop_input(c(
      "{.arg {arg}} must hold {expected}.",
      x = "Not understood: {first_few(unique(x[unknown]))}, at
           {at_positions(rows[unknown], 'row')}.",
      i = "The values seen are {first_few(unique(x[!is.na(words)]), 12L)}."
    ), call)
  }
  unname(meanings)[found]
}

#' The items in columns that hold a list in each row
#' @param columns Data frame: a list column, a column of typed text, or a column for each item.
#' @param arg String that names them.
#' @param known Character vector of clean items, which help to read text that has no separators.
#' @param sep String that separates typed items, or `NULL` for the usual ones.
#' @param call Environment of the user's call.
#' @return Data frame of `row` and clean `item`, in order and with no blanks.
#' @noRd
unpack_items <- function(columns, arg, known, sep, call) {
  if (length(columns) == 0L) stop_input("{.arg {arg}} must select a column.", call)
  cells <- columns[[1L]]
  items <- if (length(columns) > 1L || is.matrix(cells)) {
    if (length(columns) == 1L) columns <- as.data.frame(cells)
    text <- unlist(lapply(columns, clean_items, arg, call), use.names = FALSE)
    row <- rep(seq_len(nrow(columns)), length(columns))
    vctrs::vec_slice(vctrs::data_frame(row = row, item = text), order(row))
  } else if (is.list(cells) && !is.data.frame(cells)) {
    listed_items(unclass(cells), arg, call)
  } else {
    typed_items(cells, arg, known, sep, call)
  }
  vctrs::vec_slice(items, !is.na(items$item))
}

#' @param cells List of vectors.
#' @inheritParams unpack_items
#' @noRd
listed_items <- function(cells, arg, call) {
  # unlist() would turn a factor into its codes.
  special <- vapply(cells, is.object, NA) | !vapply(cells, is.atomic, NA) & lengths(cells) > 0L
  cells[special] <- lapply(cells[special], function(cell) {
    clean_items(if (is.list(cell)) unlist(cell) %||% NA else cell, arg, call)
  })
  sizes <- lengths(cells)
  items <- unlist(cells[sizes > 0L], use.names = FALSE) %||% character()
  vctrs::data_frame(row = rep(seq_along(cells), sizes), item = clean_items(items, arg, call))
}

#' @param cells Atomic vector: typed lists.
#' @inheritParams unpack_items
#' @noRd
typed_items <- function(cells, arg, known, sep, call) {
  if (!is.atomic(cells) || is.raw(cells)) {
    stop_input("{.arg {arg}} must hold text or lists, not {describe(cells)}.", call)
  }
  text <- item_text(cells)
  clean_items(text[which(!utf8::utf8_valid(text))], arg, call)
  text <- utf8::as_utf8(text)
  if (!is.null(sep)) {
    return(listed_items(strsplit(text, sep, fixed = TRUE), arg, call))
  }
  # The last three are the commas and semicolon of Chinese and Japanese keyboards.
  for (mark in c(";", "|", "\t", "\n", "\r", "\u3001", "\uff0c", "\uff1b")) {
    text <- gsub(mark, ",", text, fixed = TRUE)
  }
  pieces <- strsplit(text, ",", fixed = TRUE)

  # Spaces separate a list that has no other mark, unless it looks like one item of several words.
  marked <- grepl(",", text, fixed = TRUE)
  plain <- clean_items(text[!marked], arg, call)
  words <- strsplit(plain, " ", fixed = TRUE)
  cell <- rep(seq_along(words), lengths(words))
  recognised <- tabulate(cell[unlist(words) %in% known], length(words))
  spaced <- !plain %in% known & (recognised >= 2L | !any(marked))
  pieces[!marked][spaced] <- words[spaced]
  listed_items(pieces, arg, call)
}

#' Which items are in the matching list?
#' @param owner,item Vectors of one length: the list to look in, and what to look for.
#' @param list_owner,list_item Vectors of one length: the lists.
#' @noRd
in_list <- function(owner, item, list_owner, list_item) {
  vctrs::vec_in(
    vctrs::data_frame(owner = owner, item = item),
    vctrs::data_frame(owner = list_owner, item = list_item)
  )
}

#' Which rows repeat an earlier one?
#' @param rows Data frame.
#' @noRd
is_repeat <- function(rows) {
  replace(rep(TRUE, nrow(rows)), vctrs::vec_unique_loc(rows), FALSE)
}
