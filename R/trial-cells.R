# Cells that hold a list of items. How a cell is split never depends on other rows.

#' The items in columns that hold a list in each row
#' @param columns Data frame: a list column, a column of typed text, or a column for each item.
#' @param arg String that names them.
#' @param sep String that separates typed items, or `NULL` for the usual rule.
#' @param call Environment of the user's call.
#' @param in_place Logical: does a blank keep its place, as `NA`?
#' @return Data frame of `trial` (the row) and clean `item`, in order. `cut` says how the cell was
#'   split: at its `"marks"`, at its `"spaces"`, or as `"given"`.
#' @noRd
unpack_items <- function(columns, arg, sep, call, in_place = FALSE) {
  clean <- function(items) clean_items(items, arg, call, bare = TRUE)
  items <- split_cells(columns, arg, sep, call, clean, in_place)
  if (!in_place && anyNA(items$item)) vctrs::vec_slice(items, !is.na(items$item)) else items
}

#' Is this one column of text, numbers or factors?
#' @inheritParams unpack_items
#' @noRd
is_one_column <- function(columns) {
  length(columns) == 1L && is.atomic(columns[[1L]]) && !is.matrix(columns[[1L]])
}

#' `unpack_items()` with its blanks, and with any way of turning the pieces into text
#' @param as_text Function from an atomic vector to a character vector.
#' @inheritParams unpack_items
#' @noRd
split_cells <- function(columns, arg, sep, call, as_text, in_place = FALSE) {
  if (length(columns) == 0L) stop_input("{.arg {arg}} must select a column.", call)
  cells <- columns[[1L]]
  if (length(columns) > 1L || is.matrix(cells)) {
    if (length(columns) == 1L) columns <- as.data.frame(cells)
    text <- unlist(lapply(columns, as_text), use.names = FALSE)
    trial <- rep(seq_len(nrow(columns)), length(columns))
    items <- vctrs::data_frame(trial = trial, item = text, cut = "given")
    return(vctrs::vec_slice(items, order(trial)))
  }
  split <- if (is.list(cells) && !is.data.frame(cells)) {
    list(pieces = plain_cells(unclass(cells), arg, call), cut = "given")
  } else {
    split_text(cells, arg, sep, call, in_place)
  }
  sizes <- lengths(split$pieces)
  vctrs::data_frame(
    trial = rep(seq_along(sizes), sizes),
    item = as_text(unlist(split$pieces[sizes > 0L], use.names = FALSE) %||% character()),
    cut = rep(rep_len(split$cut, length(sizes)), sizes)
  )
}

#' A list column whose cells `unlist()` can join without turning a factor into its codes
#' @param cells List of vectors.
#' @inheritParams unpack_items
#' @noRd
plain_cells <- function(cells, arg, call) {
  plain <- vapply(cells, function(cell) {
    !is.object(cell) && (is.character(cell) || is.numeric(cell) || length(cell) == 0L)
  }, NA)
  cells[!plain] <- lapply(cells[!plain], function(cell) {
    item_text(item_vector(if (is.list(cell)) flatten(cell) else cell, arg, call))
  })
  cells
}

#' The values of a list as one vector, in which an empty element keeps its place
#' @param values List.
#' @noRd
flatten <- function(values) {
  empty <- lengths(values) == 0L
  unlist(if (any(empty)) replace(values, empty, NA) else values, use.names = FALSE) %||% NA
}

# Besides the comma: the semicolon, the bar, tabs and line breaks, and the commas and semicolons of
# Arabic, Chinese and Japanese keyboards. A comma at the end of a line is one separator.
item_separators <- "[,;]?\\h*(?:\r\n?|\n)|[;|\t\u060c\u061b\u3001\uff0c\uff1b]"

#' Split typed lists
#' @param cells Atomic vector.
#' @inheritParams unpack_items
#' @return List: each cell's `pieces`, and how it was `cut`.
#' @noRd
split_text <- function(cells, arg, sep, call, in_place) {
  if (!is.atomic(cells) || is.raw(cells)) {
    stop_input("{.arg {arg}} must hold text or lists, not {describe(cells)}.", call)
  }
  text <- item_text(cells)
  check_encoding(text, arg, call)
  saved <- read_saved_lists(replace(utf8::as_utf8(text), is_blank(text), ""), sep, arg, call)
  text <- saved$text
  cut <- rep("given", length(text))
  if (is.null(sep)) {
    text <- drop_list_markers(text)
    # Most cells hold only letters, digits, spaces and commas, which are quick to recognise.
    signed <- grepl("[^a-zA-Z0-9 ,]", text, perl = TRUE, useBytes = TRUE)
    text <- convert_where(text, signed, function(x) gsub(item_separators, ",", x, perl = TRUE))
    text <- gsub(", ", ",", text, fixed = TRUE)
    between <- if (in_place) ",\\h*[^\\h]" else "[^,\\h]\\h*+,[,\\h]*+[^,\\h]"
    marked <- grepl(between, text, perl = TRUE)
    text[!marked] <- gsub("[\\h\\v]+", ",", trimws(text[!marked]), perl = TRUE)
    cut <- c("spaces", "marks")[marked + 1L]
  } else if (sep == "") {
    if (in_place) text <- gsub("(^|[,;])\\h*(?=[,;])", paste0("\\1", no_answer), text, perl = TRUE)
    text <- gsub("[,;\\h\\v]+", "", utf8::utf8_normalize(text), perl = TRUE)
  }
  list(
    pieces = replace(strsplit(text, sep %||% ",", fixed = TRUE), saved$rows, saved$lists),
    cut = replace(cut, saved$rows, "given")
  )
}

#' Typed text without the bullets or numbers of a list, and with real line breaks
#'
#' Programs save a line break as `<br>`, or as a backslash and an n. Numbers are markers only if the
#' cell starts with one such as "1.", "(1)" or "1 - ", and each comes before a word or a blank.
#' @param text Character vector.
#' @noRd
drop_list_markers <- function(text) {
  marker <- function(number) sprintf("(?:\\(%1$s\\)|%1$s[.)]|%1$s\\h*[\\p{Pd}:](?!\\S))", number)
  any_marker <- marker("[0-9]{1,3}")
  marked <- grepl("[<\\\\]|\\xe2\\x80\\xa2|^\\s*\\(?1\\b", text, perl = TRUE, useBytes = TRUE)
  convert_where(text, marked, function(text) {
    text <- gsub("<br ?/?>|(?:\\\\r)?\\\\n", "\n", text, perl = TRUE)
    text <- gsub("\\s*\u2022", "\n", sub("^\\s*\u2022", "", text, perl = TRUE), perl = TRUE)
    numbered <- sprintf("^\\s*%s(?:\\s*%s)*+\\h*\\p{L}", marker("1"), any_marker)
    convert_where(text, grepl(numbered, text, perl = TRUE), function(text) {
      text <- sub(paste0("^\\s*", marker("1")), "", text, perl = TRUE)
      later <- sprintf("(?:[,;]\\s*|\\s+)%1$s(?=\\h*+(?:\\p{L}|\\v|$|%1$s))", any_marker)
      gsub(later, ",", text, perl = TRUE)
    })
  })
}

#' Read the cells that a program wrote as a list
#'
#' The values of a JSON object, such as `{"Q0": "cat dog"}`, are what the person typed.
#' @param text Character vector.
#' @inheritParams unpack_items
#' @return List: the `rows` that hold lists, their `lists`, and the `text` that is left to split.
#' @noRd
read_saved_lists <- function(text, sep, arg, call) {
  rows <- grep("^\\s*(?:[[{]|c?\\()", text, perl = TRUE, useBytes = TRUE)
  if (length(rows) == 0L) {
    return(list(rows = rows, lists = list(), text = text))
  }
  json <- rows[vapply(text[rows], jsonlite::validate, NA, USE.NAMES = FALSE)]
  values <- rethrow_input(
    jsonlite::parse_json(paste0("[", paste(text[json], collapse = ","), "]")),
    "{.arg {arg}} holds JSON that cannot be read.", call
  )
  values <- lapply(values, flatten)
  numbers <- !vapply(values, is.character, NA)
  values[numbers] <- lapply(values[numbers], item_text)
  object <- grepl("^\\s*\\{", text[json], perl = TRUE)
  text[json[object]] <- vapply(values[object], function(typed) {
    paste(replace(typed, is.na(typed), ""), collapse = sep %||% ",")
  }, "")

  others <- setdiff(rows, json)
  starts_quoted <- "^\\s*(?:\\[|c?\\()[\\[\\s]*(?:(?:None|nan|NA),\\s*)*[\"'].*[])]\\s*$"
  quoted <- others[grepl(starts_quoted, text[others], perl = TRUE)]
  bare <- others[grepl("^\\[[^][]*\\]\\s*$", text[others], perl = TRUE) & !others %in% quoted]
  text[bare] <- gsub("[][]|\\b(?:null|None|nan)\\b", "", text[bare], perl = TRUE)
  rows <- c(json[!object], quoted)
  list(
    rows = rows, lists = c(values[!object], quoted_items(text[quoted])),
    text = replace(text, rows, "")
  )
}

#' The items of lists that Python or R wrote, such as `['cat', None, 'dog']`, which are not JSON
#' @param text Character vector.
#' @return List of character vectors.
#' @noRd
quoted_items <- function(text) {
  item <- "([\"'])((?:(?!\\1)[^\\\\]|\\\\.)*+)\\1|(-?[0-9][0-9.]*)|None|nan|NA"
  ended <- gsub(paste0("(?s)\\G.*?(?:", item, ")"), "\\2\\3\x1f", text, perl = TRUE)
  ended <- gsub("\\\\(.)", "\\1", gsub("\\\\[nrt]", " ", sub("[^\x1f]*$", "", ended)))
  strsplit(ended, "\x1f", fixed = TRUE)
}

#' Read the `sep` argument
#' @param sep The user's option.
#' @param call Environment of the user's call.
#' @return List with a string or nothing for each of `studied` and `recalled`.
#' @noRd
read_separators <- function(sep, call) {
  sides <- c("studied", "recalled")
  given <- if (is.list(sep) || is.character(sep)) as.list(sep) else list(sep)
  if (is.null(names(given)) && length(given) %in% 1:2) {
    given <- stats::setNames(rep_len(given, 2L), sides)
  }
  valid <- vapply(given, function(one) {
    is.null(one) || (rlang::is_string(one) && utf8::utf8_valid(one))
  }, NA)
  if (!all(valid, rlang::names2(given) %in% sides, !duplicated(names(given)), length(given) > 0L)) {
    stop_input(c(
      "{.arg sep} must be one string, not {describe(sep)}.",
      i = "For a different one in each column, write {.code c(studied = \";\", recalled = \" \")}."
    ), call)
  }
  given
}
