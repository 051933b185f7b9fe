# Slips of the keyboard: responses that are one edit from a studied item.

# An edit distance takes memory in proportion to the product of the two lengths.
longest_slip <- 100L

#' Repair the words, and runs of words, that are one edit from one studied item
#' @param known Character vector: the items of the pool and of every list.
#' @inheritParams join_compounds
#' @noRd
repair_slips <- function(words, studied, known, compounds) {
  joinable <- any(diff(words$stretch) == 0L, na.rm = TRUE)
  if (all(words$studied) || (!joinable && all(words$item[!words$studied] %in% known))) {
    return(words)
  }
  spellings <- studied_spellings(studied, known, compounds)
  size_shown <- if (nrow(compounds)) compounds$size[match(studied$item, compounds$item)]
  # A slip can add a space or lose one, so a run may be a word longer or shorter than its item.
  sizes <- if (joinable) unique(c(1:2, compounds$size, compounds$size - 1L)) else 1L
  for (size in sort(sizes[sizes <= longest_slip / 5], decreasing = TRUE)) {
    wanted <- which(!words$studied)
    if (size > 2L) {
      wanted <- wanted[words$trial[wanted] %in% studied$trial[size_shown %in% (size + 0:1)]]
    }
    starts <- if (size == 1L) wanted else sort(unique(c(outer(wanted, seq_len(size) - 1L, `-`))))
    runs <- word_runs(words, starts[starts > 0L], size)
    item <- nearest_items(runs$trial, runs$text, spellings)
    values <- vctrs::data_frame(item = item, slip = runs$text, studied = TRUE)
    words <- merge_runs(words, runs, size, values)
  }
  words
}

#' Is each typed text one edit from the right one, and made of words with four letters or more?
#' @param pairs Data frame of `typed` and `right`, both from `spaced_form()`.
#' @noRd
is_slip <- function(pairs) {
  slip <- stringdist::stringdist(pairs$typed, pairs$right, "osa", nthread = 1L) <= 1
  words <- "^(?:[' ]*+\\p{L}\\p{M}*+){4}[\\p{L}\\p{M}' ]*+$"
  replace(slip, slip, grepl(words, pairs$typed[slip], perl = TRUE))
}

#' The right spellings of the studied words
#'
#' Codes are left out, because one wrong sign in a code is a wrong answer. A code has a digit, or
#' is a string of consonants.
#' @inheritParams repair_slips
#' @return List: the distinct `forms` and the `item` that each spells; the text that is `known`, and
#'   so no slip; and the `form` of each studied word, sorted by `trial`.
#' @noRd
studied_spellings <- function(studied, known, compounds) {
  forms <- c(spaced_form(known), compounds$joined)
  is_word <- !grepl("[0-9]|^[b-df-hj-np-tv-xz ]+$", forms, perl = TRUE, useBytes = TRUE)
  is_word <- is_word & nchar(forms) <= longest_slip + 1L
  form <- vctrs::vec_match(studied$item, known)
  joined <- length(known) + match(known, compounds$item)[form]
  trial <- c(studied$trial, studied$trial[!is.na(joined)])
  form <- c(form, joined[!is.na(joined)])
  kept <- which(is_word[form])
  if (is.unsorted(trial)) kept <- kept[order(trial[kept])]
  list(
    forms = forms, item = c(known, compounds$item),
    known = c(known, compounds$spaced), form = form[kept], trial = trial[kept]
  )
}

#' The one studied item within one edit of each response, or `NA` if there is none or several
#' @param trial Integer vector: each response's trial.
#' @param text Character vector: the responses.
#' @param spellings List from `studied_spellings()`.
#' @noRd
nearest_items <- function(trial, text, spellings) {
  typed <- on_distinct(text, function(text) {
    text <- spaced_form(text)
    size <- nchar(text)
    replace(text, size < 4L | size > longest_slip | text %in% spellings$known, NA)
  })
  wanted <- which(!is.na(typed))
  wanted <- wanted[order(trial[wanted])]
  near <- cpp_near_spellings(
    responses = list(trial = trial[wanted], text = typed[wanted]), spellings = spellings
  )
  response <- wanted[near$row]
  pairs <- vctrs::data_frame(typed = typed[response], right = spellings$forms[near$form])
  slip <- on_distinct(pairs, is_slip)
  found <- vctrs::vec_unique(
    vctrs::data_frame(response = response[slip], item = spellings$item[near$form[slip]])
  )
  alone <- !vctrs::vec_duplicate_detect(found$response)
  replace(rep(NA_character_, length(text)), found$response[alone], found$item[alone])
}
