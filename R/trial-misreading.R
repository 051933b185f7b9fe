# Results that can only come from a misread table are refused, with the likely cause.

#' Refuse typed lists that all seem to have been left unsplit
#' @param studied Data frame from `unpack_items()`.
#' @param pool List from `read_pool()`.
#' @param sep String that separates the studied items, or `NULL`.
#' @param call Environment of the user's call.
#' @noRd
check_lists_split <- function(studied, pool, sep, call) {
  single <- length(studied$trial) > 0L && !anyDuplicated(studied$trial)
  if (!single || any(studied$item %in% pool$items$item)) {
    return(invisible())
  }
  items <- unique(studied$item)
  parts <- lengths(strsplit(items, "[^\\p{L}\\p{M}\\p{N}']+", perl = TRUE))
  hint <- if (mean(parts > 2L | grepl("[,;|]", items)) > 0.5) {
    "Give the sign that separates its items as {.arg sep}."
  } else if (is.null(sep) && is_spelt_out(items, max(0, pool$sizes, na.rm = TRUE))) {
    "If each character is an item, give {.code sep = \"\"}. If not, give {.code sep = \",\"}."
  }
  if (!is.null(hint)) {
    stop_input(
      c("Every studied list was read as one long item, such as {first_few(items, 1L)}.", i = hint),
      call
    )
  }
}

#' Are these strings of digits or consonants, from a pool that could be their alphabet?
#' @param items Character vector of clean items.
#' @param pool Number: the pool's size.
#' @noRd
is_spelt_out <- function(items, pool) {
  pool <= 36 && all(nchar(items) >= 3L) && any(grepl("^[0-9b-df-hj-np-tv-xz]+$", items)) &&
    length(unique(unlist(strsplit(items, "", fixed = TRUE)))) <= pool
}

#' Refuse a table in which no response is correct, unless it is small enough for that to be real
#' @param recalled Data frame of the `trial` and `item` of each response, none of them correct.
#' @param studied Data frame of `trial` and `item`.
#' @param pool List from `read_pool()`.
#' @param call Environment of the user's call.
#' @noRd
check_anything_matches <- function(recalled, studied, pool, call) {
  hint <- if (any(recalled$item %in% c(studied$item, pool$items$item))) {
    misalignment_hint(recalled, studied, pool)
  } else if (nrow(recalled) > 0L) {
    mismatch_hint(recalled, studied)
  }
  if (!is.null(hint)) {
    stop_input(c(
      "No response matches an item of its studied list.",
      x = "Responses look like {first_few(unique(recalled$item), 3L)}, and studied items like
           {first_few(unique(studied$item), 3L)}.",
      i = hint
    ), call)
  }
}

#' Advice if many responses belong to other lists although the pool is large, or else `NULL`
#' @inheritParams check_anything_matches
#' @noRd
misalignment_hint <- function(recalled, studied, pool) {
  roomy <- min(pool$sizes, na.rm = TRUE) > 4 * max(tabulate(studied$trial))
  if (roomy && nrow(recalled) >= 20L && mean(recalled$item %in% studied$item) > 0.5) {
    "Most were studied in other trials. Are the responses lined up with the right lists?"
  }
}

#' Advice for responses of which none is a known item, or `NULL` if they may just be wrong
#' @inheritParams check_anything_matches
#' @noRd
mismatch_hint <- function(recalled, studied) {
  many <- nrow(recalled) >= 8L || length(unique(recalled$trial)) >= 3L
  if (holds_several_items(recalled, studied)) {
    "A response holds several items. Give the sign that separates them as {.arg sep}."
  } else if (many || differ_in_kind(recalled, studied)) {
    "Check that the right columns were chosen, and that both name the items in the same way."
  }
}

#' Is the first response mostly made of studied items, run together?
#' @inheritParams check_anything_matches
#' @noRd
holds_several_items <- function(recalled, studied) {
  items <- studied$item[studied$trial == recalled$trial[[1L]]]
  response <- recalled$item[[1L]]
  inside <- items[vapply(items, grepl, NA, response, fixed = TRUE)]
  length(inside) > 1L && sum(nchar(inside)) >= 0.7 * nchar(gsub("[[:punct:] ]", "", response))
}

#' Are there several responses, all numbers where the lists are words or the other way round?
#' @inheritParams check_anything_matches
#' @noRd
differ_in_kind <- function(recalled, studied) {
  numbers <- function(items) mean(grepl("^[0-9]+$", items))
  nrow(recalled) > 1L && abs(numbers(recalled$item) - numbers(studied$item)) == 1
}
