# The answers of a recognition test: old or new, ratings and confidence.

# What PsychoPy, jsPsych and pandas write when no key was pressed.
unanswered_codes <- c("None", "null", "NaN", "nan")

#' A column, or an expression of columns such as `key == "f"`
#' @inheritParams select_column
#' @param blanks Character vector: text that counts as blank, unless the expression mentions it.
#' @return List: the `value`, and as `sources` a list of the columns that it came from.
#' @noRd
column_or_expression <- function(data, selection, arg, call, blanks = character()) {
  selecting <- c("c", names(tidyselect::vars_select_helpers))
  if (!rlang::quo_is_call(selection) || rlang::quo_is_call(selection, selecting)) {
    value <- blank_to_na(select_column(data, selection, arg, call), blanks)
    return(list(value = value, sources = list(value)))
  }
  expression <- rlang::quo_squash(selection)
  mask <- as.list(data)
  used <- names(mask) %in% all.vars(expression)
  # A blank key must give NA, and not FALSE, when it is compared with "f".
  mask[used] <- lapply(mask[used], blank_to_na, setdiff(blanks, strings_in(expression)))
  sources <- mask[used]
  mask[["%in%"]] <- function(x, table) replace(x %in% table, is.na(x) & !any(is_blank(table)), NA)
  value <- rethrow_input(
    rlang::eval_tidy(selection, mask),
    "{.arg {arg}} must be a column or an expression of columns.", call
  )
  if (rlang::is_string(value, names(data))) {
    return(column_or_expression(data, rlang::quo(!!value), arg, call, blanks))
  }
  if (!is.atomic(value) || length(value) != nrow(data)) {
    stop_input("{.arg {arg}} must give a value for each row, not {describe(value)}.", call)
  }
  list(value = value, sources = sources)
}

#' A column with its text trimmed, and `NA` where it is blank
#' @param column Any vector.
#' @inheritParams column_or_expression
#' @noRd
blank_to_na <- function(column, blanks) {
  if (!is.null(dim(column)) || !(is.character(column) || is.factor(column))) {
    return(column)
  }
  on_distinct(column, function(text) {
    if (is.character(text)) text <- trimws(valid_text(text))
    replace(text, is_blank(text) | text %in% blanks, NA)
  })
}

#' The strings that are written in an expression
#' @param expression A call, name or constant.
#' @noRd
strings_in <- function(expression) {
  if (is.call(expression)) {
    return(unlist(lapply(as.list(expression), strings_in)))
  }
  if (is.character(expression)) expression
}

old_new_words <- c(
  "1" = TRUE, true = TRUE, t = TRUE, old = TRUE, o = TRUE, yes = TRUE, y = TRUE, target = TRUE,
  studied = TRUE, "0" = FALSE, false = FALSE, f = FALSE, new = FALSE, n = FALSE, no = FALSE,
  lure = FALSE, foil = FALSE, distractor = FALSE, unstudied = FALSE
)

#' @param x The user's column.
#' @param arg `"old"` or `"response"`.
#' @param rows Integer vector: the rows to use.
#' @param call Environment of the user's call.
#' @noRd
decode_old_new <- function(x, arg, rows, call) {
  if (rlang::is_bare_logical(x) && is.null(dim(x))) {
    return(as.vector(x)[rows])
  }
  expected <- paste0(
    "TRUE/FALSE, 0/1, or words such as old/new or yes/no. ",
    "For other codes, write an expression such as ",
    if (arg == "old") "type == \"a\"" else "key == \"f\". For ratings, give a `criterion`"
  )
  decode_words(take_rows(x, rows), old_new_words, arg, rows, expected, call)
}

#' Whether each probe was called old, its `rating` if there is one, and the `criterion`
#' @param response List from `column_or_expression()`.
#' @param confidence The user's column, or `NULL`.
#' @param criterion The user's option.
#' @inheritParams decode_old_new
#' @noRd
read_answers <- function(response, confidence, criterion, rows, call) {
  if (is.null(confidence) && !is.null(criterion)) {
    return(read_ratings(response$value, criterion, rows, call))
  }
  said_old <- decode_old_new(response$value, "response", rows, call)
  check_keys_differ(said_old, response$sources, rows, call)
  check_key_case(said_old, response$sources, rows, call)
  if (is.null(confidence)) {
    return(list(said_old = said_old))
  }
  rating <- signed_confidence(said_old, confidence, rows, call)
  if (is.null(criterion)) apply_criterion(rating, 0) else cut_scale(rating, criterion, call)
}

#' Refuse answers that all mean the same although different keys were pressed
#' @param said_old Logical vector.
#' @param sources List: the columns that the answers came from.
#' @inheritParams decode_old_new
#' @noRd
check_keys_differ <- function(said_old, sources, rows, call) {
  if (length(sources) != 1L || (any(said_old, na.rm = TRUE) && !all(said_old, na.rm = TRUE))) {
    return(invisible())
  }
  answered <- vctrs::vec_slice(sources[[1L]], rows[!is.na(said_old)])
  keys <- unique(clean_items(answered, "response", call))
  keys <- keys[!is.na(keys)]
  if (length(keys) > 1L) {
    stop_input(c(
      "Every answer was read as {if (any(said_old, na.rm = TRUE)) 'old' else 'new'}, although
       {.arg response} holds {first_few(keys)}.",
      i = "Say which one means old, as in {.code response = key == \"f\"}."
    ), call)
  }
}

#' Refuse a key that was read as both old and new, as "f" and "F" are by `key == "f"`
#' @inheritParams check_keys_differ
#' @noRd
check_key_case <- function(said_old, sources, rows, call) {
  if (length(sources) != 1L || !(is.character(sources[[1L]]) || is.factor(sources[[1L]]))) {
    return(invisible())
  }
  answers <- vctrs::data_frame(key = take_rows(sources[[1L]], rows), said_old = said_old)
  answers <- vctrs::vec_unique(answers)
  answers <- vctrs::vec_slice(answers, vctrs::vec_detect_complete(answers))
  # A key that means both in one spelling was recoded on purpose, as when hands are balanced.
  if (anyDuplicated(answers$key)) {
    return(invisible())
  }
  key <- clean_items(answers$key, "response", call)
  both <- intersect(key[answers$said_old], key[!answers$said_old])
  both <- as.character(answers$key[key %in% both])
  if (length(both)) {
    stop_input(c(
      "{.arg response} reads {first_few(both)} as different answers. Was Caps Lock on?",
      i = "To ignore the case, write {.code response = tolower(key) == \"f\"}."
    ), call)
  }
}

#' Answers from one scale that runs from "sure new" to "sure old"
#' @param response The user's column.
#' @inheritParams read_answers
#' @noRd
read_ratings <- function(response, criterion, rows, call) {
  if (!is.ordered(response)) {
    return(cut_scale(as_numbers(response, "response", call)[rows], criterion, call))
  }
  chosen <- if (is.atomic(criterion)) as.character(criterion) else criterion
  chosen <- check_choice(chosen, levels(response)[-1L], "criterion", call)
  apply_criterion(level_numbers(response)[rows], match(chosen, levels(response)))
}

#' The place of each value among an ordered factor's levels, `NA` where blank
#' @param x Ordered factor.
#' @noRd
level_numbers <- function(x) {
  as.double(replace(as.integer(x), is_blank(x), NA))
}

#' Apply the user's criterion, which must have ratings on both sides of it
#' @param rating Double vector.
#' @inheritParams read_answers
#' @noRd
cut_scale <- function(rating, criterion, call) {
  answers <- apply_criterion(rating, check_number(criterion, arg = "criterion", call = call))
  if (xor(any(answers$said_old, na.rm = TRUE), !all(answers$said_old, na.rm = TRUE))) {
    stop_input(c(
      "{.arg criterion} must lie within the scale, with some ratings below it.",
      x = "It is {answers$criterion}, and the ratings run from {min(rating, na.rm = TRUE)} to
           {max(rating, na.rm = TRUE)}."
    ), call)
  }
  answers
}

#' @param rating,criterion Double vectors.
#' @noRd
apply_criterion <- function(rating, criterion) {
  rating <- as_written(rating)
  criterion <- as_written(criterion)
  list(said_old = rating >= criterion, rating = rating, criterion = criterion)
}

#' Ratings to the 15 digits that the scores keep as text, so that rounding error decides nothing
#' @param x Numeric vector.
#' @noRd
as_written <- function(x) {
  signif(as.double(x), 15L)
}

#' One scale from answers and their confidence, on which "old" starts at 0
#' @param said_old Logical vector.
#' @inheritParams read_answers
#' @noRd
signed_confidence <- function(said_old, confidence, rows, call) {
  if (is.character(confidence) || (is.factor(confidence) && !is.ordered(confidence))) {
    stop_input(c(
      "{.arg confidence} must hold numbers or an ordered factor, not text.",
      i = "Convert it with {.fn as.numeric}, or give its levels to {.fn ordered}, least sure first."
    ), call)
  }
  if (is.logical(confidence)) confidence <- ordered(confidence, c(FALSE, TRUE))
  if (is.ordered(confidence)) confidence <- level_numbers(confidence)
  confidence <- as_numbers(confidence, "confidence", call)[rows]
  confidence[is.na(confidence)] <- 0
  bad <- rows[confidence < 0 | is.infinite(confidence)]
  if (length(bad)) {
    stop_input(
      "{.arg confidence} must hold finite numbers from 0 up: see {at_positions(bad, 'row')}.", call
    )
  }
  # "New" with no confidence must still fall below 0.
  faintest <- min(1, confidence[confidence > 0]) / 2
  as.double(ifelse(said_old, confidence, -pmax(confidence, faintest)))
}
