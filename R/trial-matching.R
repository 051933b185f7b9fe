# From what was typed to the items that were meant: items of several words, and slips.

#' Match responses to the items of their trials
#' @param recalled,studied Data frames from a reader of recall.
#' @param pool Character vector: the clean items of the pool, perhaps none.
#' @param codes Character vector: the clean codes for intrusions.
#' @param typos Number: 1 to repair slips, or 0.
#' @return Data frame of `trial`, `item`, `studied` (is it in its trial's list?) and `slip`, which
#'   is the text that was repaired, or `NA`.
#' @noRd
match_responses <- function(recalled, studied, pool, codes, typos) {
  known <- vctrs::vec_unique(c(vctrs::vec_unique(studied$item), pool))
  compounds <- compound_items(known)
  words <- split_phrases(recalled, studied)
  words <- join_compounds(words, studied, compounds, pool)
  if (typos > 0) words <- repair_slips(words, studied, known, compounds)
  words <- restore_phrases(words, recalled, codes)
  # Punctuation alone is no answer, but transcribers write [???] for a word that they did not catch.
  marks <- paste0("^(?!\\[.+\\]$)(?:[&+]|", sentence_marks, ")+$")
  unknown <- setdiff(words$item[!words$studied], known)
  no_answers <- if (length(unknown)) unknown[grepl(marks, unknown, perl = TRUE)]
  words <- words[c("trial", "item", "studied", "slip")]
  if (length(no_answers)) vctrs::vec_slice(words, !words$item %in% no_answers) else words
}

#' The items that have several words
#' @param items Character vector of distinct clean items.
#' @return Data frame: each `item`, its `spaced` and `joined` forms, `first` word and `size`.
#' @noRd
compound_items <- function(items) {
  spaced <- spaced_form(items)
  several <- grepl(" ", spaced, fixed = TRUE)
  spaced <- spaced[several]
  vctrs::data_frame(
    item = items[several], spaced = spaced, joined = joined_form(spaced),
    first = sub(" .*", "", spaced), size = lengths(strsplit(spaced, " ", fixed = TRUE))
  )
}

#' Split typed responses into words, except those that were studied just as they stand
#' @inheritParams match_responses
#' @return Data frame of `trial`, `item`, `slip` and `studied` (is it in its trial's list?), with
#'   `phrase`, its row in `recalled`. Only neighbours that share a `stretch` can be joined.
#' @noRd
split_phrases <- function(recalled, studied) {
  is_studied <- function(words) in_list(words$trial, words$item, studied$trial, studied$item)
  words <- new_words(recalled)
  words$studied <- is_studied(words)
  unclear <- which(!words$studied)
  unclear <- unclear[recalled$cut[unclear] != "given"]
  parts <- on_distinct(words$item[unclear], function(items) {
    strsplit(spaced_form(items), " ", fixed = TRUE)
  })
  several <- lengths(parts) > 1L
  if (!any(several)) {
    return(words)
  }
  sizes <- replace(rep(1L, nrow(words)), unclear[several], lengths(parts)[several])
  words <- vctrs::vec_rep_each(words, sizes)
  new <- which(sizes[words$phrase] > 1L)
  words$item[new] <- on_distinct(unlist(parts[several]), strip_punctuation)
  words$studied[new] <- is_studied(vctrs::vec_slice(words, new))
  words
}

#' @param items Data frame from a reader of recall.
#' @noRd
new_words <- function(items) {
  size <- nrow(items)
  continues <- items$cut == "spaces" & items$trial == c(0L, items$trial)[seq_len(size)]
  vctrs::data_frame(
    trial = items$trial, item = items$item, slip = NA_character_, studied = FALSE,
    phrase = seq_len(size), stretch = cumsum(!continues)
  )
}

#' Runs of neighbouring words that could be one item
#' @param words Data frame from `split_phrases()`.
#' @param starts Integer vector: the first word of each run to try.
#' @param size Integer: the words in a run.
#' @return Data frame: each run's `start`, `trial`, `text`, and how many words are `studied`.
#' @noRd
word_runs <- function(words, starts, size) {
  starts <- starts[which(words$stretch[starts] == words$stretch[starts + size - 1L])]
  members <- lapply(seq_len(size) - 1L, `+`, starts)
  text <- lapply(members, function(rows) words$item[rows])
  vctrs::data_frame(
    start = starts, trial = words$trial[starts],
    text = if (size == 1L) text[[1L]] else do.call(paste, text),
    studied = Reduce(`+`, lapply(members, function(rows) words$studied[rows]))
  )
}

#' Replace runs of words by one item each. Of two runs that overlap, the first is taken.
#' @param runs Data frame from `word_runs()`.
#' @param values Data frame with a row for each run: its new `item`, or `NA` to leave the run alone,
#'   and other columns of `words` to set.
#' @inheritParams word_runs
#' @noRd
merge_runs <- function(words, runs, size, values) {
  found <- which(!is.na(values$item))
  starts <- runs$start[found]
  kept <- rep(TRUE, length(starts))
  last_start <- starts
  for (later in which(diff(starts) < size) + 1L) {
    kept[[later]] <- starts[[later]] - last_start[[later - 1L]] >= size
    if (!kept[[later]]) last_start[[later]] <- last_start[[later - 1L]]
  }
  starts <- starts[kept]
  if (length(starts) == 0L) {
    return(words)
  }
  for (name in names(values)) words[[name]][starts] <- values[[name]][found[kept]]
  if (size == 1L) {
    return(words)
  }
  words$stretch[starts] <- NA
  vctrs::vec_slice(words, -as.vector(outer(starts, seq_len(size - 1L), `+`)))
}

#' Find the items of several words, longest first, with or without their spaces and hyphens
#' @param compounds Data frame from `compound_items()`.
#' @inheritParams word_runs
#' @inheritParams match_responses
#' @noRd
join_compounds <- function(words, studied, compounds, pool) {
  if (nrow(compounds) == 0L) {
    return(words)
  }
  shown <- vctrs::vec_slice(studied, studied$item %in% compounds$item)
  shown$joined <- compounds$joined[match(shown$item, compounds$item)]
  pooled <- vctrs::vec_slice(compounds, compounds$item %in% pool)
  for (size in sort(unique(c(compounds$size, 1L)), decreasing = TRUE)) {
    first <- compounds$first[compounds$size == size]
    runs <- word_runs(words, which(if (size == 1L) !words$studied else words$item %in% first), size)
    joined <- on_distinct(runs$text, function(text) joined_form(spaced_form(text)))
    own <- shown$item[match_in_list(runs$trial, joined, shown$trial, shown$joined)]
    # An item of the pool is no better reading than two studied words, or than another such item.
    other <- pooled$item[match(joined, pooled$joined)]
    other[runs$studied == size | (size == 1L & runs$text %in% pool)] <- NA
    values <- vctrs::data_frame(item = ifelse(is.na(own), other, own), studied = !is.na(own))
    words <- merge_runs(words, runs, size, values)
  }
  words
}

#' Join the words of studied lists that were split at spaces, where they make an item of the pool
#' @inheritParams match_responses
#' @noRd
join_studied <- function(studied, pool) {
  compounds <- if (length(pool) && any(studied$cut == "spaces")) compound_items(unique(pool))
  if (NROW(compounds) == 0L) {
    return(studied)
  }
  words <- join_compounds(new_words(studied), vctrs::vec_ptype(studied), compounds, pool)
  vctrs::data_frame(trial = words$trial, item = words$item, cut = studied$cut[words$phrase])
}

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
  form <- vctrs::vec_match(studied$item, known)
  joined <- length(known) + match(known, compounds$item)[form]
  trial <- c(studied$trial, studied$trial[!is.na(joined)])
  form <- c(form, joined[!is.na(joined)])
  kept <- which(is_word[form])
  if (is.unsorted(trial)) kept <- kept[order(trial[kept])]
  list(
    forms = word_outlines(forms), item = c(known, compounds$item),
    known = c(known, compounds$spaced), form = form[kept], trial = trial[kept]
  )
}

#' The one studied item within one edit of each response, or `NA` if there is none or several
#' @param trial Integer vector: each response's trial.
#' @param text Character vector: the responses.
#' @param spellings List from `studied_spellings()`.
#' @noRd
nearest_items <- function(trial, text, spellings) {
  nearest <- rep(NA_character_, length(text))
  counts <- tabulate(spellings$trial, max(0L, trial))
  starts <- run_starts(counts)[trial] + 1L
  typed <- on_distinct(text, function(text) word_outlines(spaced_form(text)))
  right <- spellings$forms
  wanted <- which(typed$size <= longest_slip & !typed$text %in% spellings$known)
  # Responses are taken in batches, so that long lists need little memory.
  batches <- vctrs::vec_group_loc(cumsum(as.double(counts[trial[wanted]])) %/% 1e6)$loc
  for (batch in batches) {
    batch <- wanted[batch]
    response <- rep(batch, counts[trial[batch]])
    form <- spellings$form[sequence(counts[trial[batch]], starts[batch])]
    # One edit leaves the first or the last letter in place, and changes the length by one at most.
    close <- which(typed$first[response] == right$first[form] |
      typed$last[response] == right$last[form])
    close <- close[abs(typed$size[response[close]] - right$size[form[close]]) <= 1L]
    pairs <- vctrs::data_frame(typed = typed$text[response[close]], right = right$text[form[close]])
    close <- close[on_distinct(pairs, is_slip)]
    found <- vctrs::vec_unique(
      vctrs::data_frame(response = response[close], item = spellings$item[form[close]])
    )
    alone <- !vctrs::vec_duplicate_detect(found$response)
    nearest[found$response[alone]] <- found$item[alone]
  }
  nearest
}

#' Each `text` with its `size`, and a number for its `first` and for its `last` letter
#' @param text Character vector.
#' @noRd
word_outlines <- function(text) {
  size <- nchar(text)
  code_points <- function(letters) vapply(letters, utf8ToInt, 0L, USE.NAMES = FALSE)
  letter <- function(place) on_distinct(substr(text, place, place), code_points)
  vctrs::data_frame(text = text, size = size, first = letter(1L), last = letter(size))
}

#' Put back together each phrase that holds no studied item, so that it is one wrong report
#' @inheritParams word_runs
#' @inheritParams match_responses
#' @noRd
restore_phrases <- function(words, recalled, codes) {
  parts <- tabulate(words$phrase, nrow(recalled))[words$phrase]
  if (all(parts == 1L)) {
    return(words)
  }
  recognised <- words$studied | words$item %in% codes
  unknown <- parts > 1L & tabulate(words$phrase[recognised], nrow(recalled))[words$phrase] == 0L
  words$item[unknown] <- recalled$item[words$phrase[unknown]]
  vctrs::vec_slice(words, !(unknown & duplicated(words$phrase)))
}
