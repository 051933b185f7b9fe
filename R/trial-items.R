# Words and other symbols, as people type them.

#' Items in the form in which they are compared: one case, one composition, no spare spaces
#' @param x The user's vector of words, codes or numbers.
#' @param arg String that names it.
#' @param call Environment of the user's call.
#' @param bare Logical: also remove the punctuation around each item?
#' @return Character vector, `NA` where blank.
#' @noRd
clean_items <- function(x, arg, call, bare = FALSE) {
  not_plain <- function(text) grepl("[^a-z0-9]|^$", text, perl = TRUE, useBytes = TRUE)
  tidy <- function(text) {
    text <- gsub("^ | $", "", gsub("[\\h\\v]+", " ", text, perl = TRUE), perl = TRUE)
    if (bare) text <- strip_punctuation(text)
    replace(text, is_blank(text), NA)
  }
  # Most items are plain words, which need only their case changed, or nothing at all.
  normalise <- function(text) {
    check_encoding(text, arg, call)
    text <- utf8::utf8_normalize(text, map_case = TRUE, map_quote = TRUE, remove_ignorable = TRUE)
    convert_where(text, not_plain(text), tidy)
  }
  on_distinct(item_vector(x, arg, call), function(distinct) {
    text <- item_text(distinct)
    convert_where(text, not_plain(text), normalise)
  })
}

#' The user's items as a vector with no dimensions
#' @inheritParams clean_items
#' @noRd
item_vector <- function(x, arg, call) {
  if (!is.atomic(x) || is.raw(x) || sum(dim(x) > 1L) > 1L) {
    stop_input("{.arg {arg}} must hold words or numbers, not {describe(x)}.", call)
  }
  if (!is.null(dim(x))) dim(x) <- NULL
  unwrap_factor(x)
}

#' @param text Character vector.
#' @inheritParams clean_items
#' @noRd
check_encoding <- function(text, arg, call) {
  invalid <- which(!utf8::utf8_valid(text))
  if (length(invalid)) {
    stop_input(c(
      "{.arg {arg}} has text that is not valid in its encoding: {first_few(text[invalid])}.",
      i = "Read the file again with its encoding, such as {.code fileEncoding = \"latin1\"}."
    ), call)
  }
}

#' Items as text
#'
#' Numbers are written out, so that 100000 matches "100000". A reader makes a column logical if its
#' only letters are T and F, so those are turned back.
#' @param x Atomic vector.
#' @noRd
item_text <- function(x) {
  if (is.logical(x)) {
    return(c("F", "T")[x + 1L])
  }
  text <- if (is.double(x) && !is.object(x)) sprintf("%.15g", x) else as.character(x)
  if (anyNA(x)) replace(text, is.na(x), NA) else text
}

# The punctuation of sentences. Signs such as % and # can be part of an item, and are not here.
sentence_marks <- paste0(
  "[ .,;:!?\"'`*_/\u00a1\u00bf\u2026\u3002\uff01\uff1f",
  "\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}]" # Dashes, brackets and quotation marks.
)

#' Items without the punctuation around them
#'
#' A number keeps its sign and its decimal point, and an item that is all punctuation stays whole.
#' @param text Character vector.
#' @noRd
strip_punctuation <- function(text) {
  around <- sprintf("^(?:(?!-?[.]?[0-9])%1$s)++|(?<!%1$s)%1$s++$", sentence_marks)
  bare <- gsub(around, "", text, perl = TRUE)
  replace(text, nzchar(bare), bare[nzchar(bare)])
}

#' Items with a single space wherever two of their words meet, as at a hyphen or a slash
#'
#' A sign between two digits is left alone, so that 3.5 stays one number.
#' @param items Character vector of clean items.
#' @noRd
spaced_form <- function(items) {
  joins <- "[\\p{Pd}./\\\\_+&:!?\u2026\u3002]++"
  inner <- sprintf("(?<=[\\p{L}\\p{M}])%1$s(?=.) ?|(?<=[0-9])%1$s(?=\\p{L})", joins)
  odd <- grepl("[^a-z0-9 ]", items, perl = TRUE, useBytes = TRUE)
  convert_where(items, odd, function(text) gsub(inner, " ", text, perl = TRUE))
}

#' Items with their words run together, so that "ice cream", "ice-cream" and "icecream" are equal
#' @param spaced Character vector from `spaced_form()`.
#' @noRd
joined_form <- function(spaced) {
  convert_where(spaced, grepl(" ", spaced, fixed = TRUE), function(text) {
    gsub("(?<![0-9]) | (?![0-9])", "", text, perl = TRUE)
  })
}

#' Convert some values. If there are none, no time goes on compiling the conversion's patterns.
#' @param x Vector.
#' @param chosen Logical vector.
#' @param convert Function from a vector to one of the same length.
#' @noRd
convert_where <- function(x, chosen, convert) {
  if (any(chosen)) replace(x, chosen, convert(x[chosen])) else x
}

#' Convert each distinct value once
#' @param x Vector or data frame.
#' @param convert Function from such a value to another with as many rows.
#' @noRd
on_distinct <- function(x, convert) {
  id <- vctrs::vec_group_id(x)
  example <- integer(attr(id, "n"))
  example[id] <- seq_along(id)
  vctrs::vec_slice(convert(vctrs::vec_slice(x, example)), as.vector(id))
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
  x <- item_vector(x, arg, call)
  on_distinct(x, function(distinct) {
    words <- clean_items(distinct, arg, call)
    found <- match(words, names(meanings))
    unknown <- distinct[is.na(found) & !is.na(words)]
    if (length(unknown)) {
      stop_input(c(
        "{.arg {arg}} must hold {expected}.",
        x = "Not understood: {first_few(unknown)}, at
             {at_positions(rows[vctrs::vec_in(x, unknown)], 'row')}.",
        i = "The values seen are {first_few(distinct[!is.na(words)], 12L)}."
      ), call)
    }
    unname(meanings)[found]
  })
}

#' Where each item is in the matching list, or `NA`
#' @param owner,item Integer and character vectors of one length: the list to look in, counted from
#'   1, and what to look for.
#' @param list_owner,list_item The same for the lists.
#' @noRd
match_in_list <- function(owner, item, list_owner, list_item) {
  if (length(item) == 0L) {
    return(integer())
  }
  distinct <- vctrs::vec_unique(list_item)
  code <- vctrs::vec_match(item, distinct)
  code[is.na(code)] <- length(distinct) + 1L
  match_codes(
    list(owner = owner, code = code),
    list(owner = list_owner, code = vctrs::vec_match(list_item, distinct)), length(distinct)
  )
}

#' `match_in_list()` for items that have been numbered
#' @param sought,lists Lists of the integer vectors `owner` and `code`.
#' @param distinct Integer: the highest code in `lists`.
#' @noRd
match_codes <- function(sought, lists, distinct) {
  if (is.unsorted(sought$owner)) {
    sorted <- order(sought$owner)
    return(replace(sorted, sorted, match_codes(lapply(sought, `[`, sorted), lists, distinct)))
  }
  if (is.unsorted(lists$owner)) {
    sorted <- order(lists$owner)
    return(sorted[match_codes(sought, lapply(lists, `[`, sorted), distinct)])
  }
  cpp_match_in_lists(sought = sought, lists = lists, distinct = distinct)
}

#' Which items are in the matching list?
#' @inheritParams match_in_list
#' @noRd
in_list <- function(owner, item, list_owner, list_item) {
  !is.na(match_in_list(owner, item, list_owner, list_item))
}

#' Which items repeat an earlier one of their trial?
#' @param items Data frame of `trial` and `item`.
#' @noRd
is_repeat <- function(items) {
  code <- vctrs::vec_group_id(items$item)
  numbered <- list(owner = items$trial, code = code)
  match_codes(numbered, numbered, attr(code, "n")) != seq_along(code)
}
