# Cells that hold a list of items. How a cell is split never depends on other rows.

#' The items in columns that hold a list in each row
#' @param columns Data frame: a list column, a column of typed text, or a column for each item.
#' @param arg String that names them.
#' @param sep String that separates typed items, or `NULL` for the usual rule.
#' @param call Environment of the user's call.
#' @return Data frame of `trial` (the row) and clean `item`, in order and with no blanks. `cut` says
#'   how the cell was split: at its `"marks"`, at its `"spaces"`, or as `"given"`.
#' @noRd
unpack_items <- function(columns, arg, sep, call) {
  if (length(columns) == 0L) stop_input("{.arg {arg}} must select a column.", call)
  cells <- columns[[1L]]
  items <- if (length(columns) > 1L || is.matrix(cells)) {
    if (length(columns) == 1L) columns <- as.data.frame(cells)
    text <- unlist(lapply(columns, clean_items, arg, call, bare = TRUE), use.names = FALSE)
    trial <- rep(seq_len(nrow(columns)), length(columns))
    vctrs::vec_slice(vctrs::data_frame(trial = trial, item = text, cut = "given"), order(trial))
  } else if (is.list(cells) && !is.data.frame(cells)) {
    flatten_cells(plain_cells(unclass(cells), arg, call), "given", arg, call)
  } else {
    typed_items(cells, arg, sep, call)
  }
  if (anyNA(items$item)) vctrs::vec_slice(items, !is.na(items$item)) else items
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
    clean_items(if (is.list(cell)) unlist(cell) %||% NA else cell, arg, call)
  })
  cells
}

#' @param cells List of character or numeric vectors.
#' @param cut Character vector: how each cell, or all of them, was split.
#' @inheritParams unpack_items
#' @noRd
flatten_cells <- function(cells, cut, arg, call) {
  sizes <- lengths(cells)
  items <- unlist(cells[sizes > 0L], use.names = FALSE) %||% character()
  vctrs::data_frame(
    trial = rep(seq_along(cells), sizes), item = clean_items(items, arg, call, bare = TRUE),
    cut = rep(rep_len(cut, length(cells)), sizes)
  )
}

#' @param cells Atomic vector: typed lists.
#' @inheritParams unpack_items
#' @noRd
typed_items <- function(cells, arg, sep, call) {
  if (!is.atomic(cells) || is.raw(cells)) {
    stop_input("{.arg {arg}} must hold text or lists, not {describe(cells)}.", call)
  }
  text <- item_text(cells)
  check_encoding(text, arg, call)
  text <- replace(utf8::as_utf8(text), is_blank(text), "")
  saved <- grepl("^\\s*(?:\\[|c?\\()[\\[\\s]*(?:null,\\s*)*[\"'].*[])]\\s*$", text, perl = TRUE)
  lists <- if (any(saved)) split_saved_lists(text[saved]) else list()
  text <- unwrap_cells(replace(text, saved, ""))
  cut <- rep("given", length(text))
  if (is.null(sep)) {
    text <- drop_list_markers(text)
    # The last three are the commas and semicolon of Chinese and Japanese keyboards.
    text <- gsub("[;|\t\n\r\u3001\uff0c\uff1b]", ",", text, perl = TRUE)
    text <- gsub(", ", ",", text, fixed = TRUE)
    marked <- grepl("[^,\\h]\\h*+,[,\\h]*+[^,\\h]", text, perl = TRUE)
    text[!marked] <- gsub("[\\h\\v]+", ",", text[!marked], perl = TRUE)
    cut[!saved] <- c("spaces", "marks")[marked[!saved] + 1L]
  } else if (sep == "") {
    text <- gsub("[,;\\h\\v]+", "", utf8::utf8_normalize(text), perl = TRUE)
  }
  pieces <- strsplit(text, sep %||% ",", fixed = TRUE)
  flatten_cells(replace(pieces, saved, lists), cut, arg, call)
}

#' Typed text without the bullets or numbers of a list, and with real line breaks
#'
#' Programs save a line break as `<br>`, or as a backslash and an n. Numbers are markers only if the
#' cell starts with "1." or "1)", and each is followed by a word.
#' @param text Character vector.
#' @noRd
drop_list_markers <- function(text) {
  marked <- grepl("[<\\\\]|\\xe2\\x80\\xa2|^\\s*1[.)]", text, perl = TRUE, useBytes = TRUE)
  convert_where(text, marked, function(text) {
    text <- gsub("<br ?/?>|(?:\\\\r)?\\\\n|\u2022", "\n", text, perl = TRUE)
    convert_where(text, grepl("^\\s*1[.)]\\h*\\p{L}", text, perl = TRUE), function(text) {
      gsub("(?<![^\\s,;])[0-9]{1,3}[.)](?=\\h*+(?:\\p{L}|\\v|$))", ",", text, perl = TRUE)
    })
  })
}

#' Typed text without the brackets of a list, or the names in a JSON object, around it
#' @param text Character vector.
#' @noRd
unwrap_cells <- function(text) {
  text <- convert_where(text, startsWith(text, "{\""), function(objects) {
    gsub("\\\\[nrt]", ",", gsub("\"[^\"]*\"\\s*:|[{}\"]", "", objects, perl = TRUE))
  })
  convert_where(text, startsWith(text, "["), function(lists) {
    lists <- sub("^\\[([^][]*)\\]\\s*$", "\\1", lists, perl = TRUE)
    gsub("\\b(null|None|nan)\\b", "", lists, perl = TRUE)
  })
}

#' The quoted items of cells that JSON, Python or R wrote, such as `["cat", "dog"]`
#' @param text Character vector.
#' @return List of character vectors.
#' @noRd
split_saved_lists <- function(text) {
  parts <- "\"((?:[^\"\\\\]|\\\\.)*+)\"|'((?:[^'\\\\]|\\\\.)*+)'|(-?[0-9][0-9.]*)|[^\"'0-9-]+"
  text <- gsub(parts, "\\1\\2\\3\x1f", text, perl = TRUE)
  escaped <- grepl("\\", text, fixed = TRUE)
  escapes <- gregexpr("(?:\\\\u[[:xdigit:]]{4})+|\\\\.", text[escaped], perl = TRUE)
  regmatches(text[escaped], escapes) <- lapply(regmatches(text[escaped], escapes), unescape)
  strsplit(text, "\x1f", fixed = TRUE)
}

#' @param escapes Character vector: each is a backslash and a letter, or a run of Unicode escapes.
#' @noRd
unescape <- function(escapes) {
  vapply(substring(escapes, 2L), function(escape) {
    if (nchar(escape) == 1L) {
      return(chartr("nrt", "   ", escape))
    }
    units <- strtoi(strsplit(substring(escape, 2L), "\\u", fixed = TRUE)[[1L]], 16L)
    text <- intToUtf8(units, allow_surrogate_pairs = TRUE)
    if (is.na(text)) "\ufffd" else text
  }, "")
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
