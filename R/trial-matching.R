# From what was typed to the items that were meant: items of several words, and non-answers.

#' Match responses to the items of their trials. Only a trial's own list and pool are consulted.
#' @param lists List from a reader of recall.
#' @param pool List from `settle_pool()`.
#' @param matching List from `read_matching()`.
#' @return Data frame of `trial`, `item`, `studied` (is it in its trial's list?), `slip` (the text
#'   that was repaired, or `NA`) and `decided` (was that by the researcher?).
#' @noRd
match_responses <- function(lists, pool, matching) {
  studied <- lists$studied
  compounds <- compound_items(unique(c(vctrs::vec_unique(studied$item), pool$items$item)))
  words <- split_phrases(lists$recalled, studied)
  if (NROW(matching$corrections)) words <- apply_corrections(words, studied, matching$corrections)
  words <- join_compounds(words, studied, compounds, pool)
  if (length(matching$dictionary)) {
    words <- repair_slips(words, studied, compounds, pool, matching$dictionary)
  }
  words <- restore_phrases(words, lists$recalled, matching$codes)
  words <- drop_connectives(words, lists, pool)
  words[c("trial", "item", "studied", "slip", "decided")]
}

# What stands for a blank where it must keep its place.
no_answer <- "_"

# What people and programs write when nothing was recalled.
empty_answers <- c(
  "none", "nothing", "na", "nan", "null", "blank", "pass", "skip", "idk", "dk", "don't know",
  "dont know", "i don't know", "i dont know"
)

#' Which responses are no item of their list or pool, and pass a test?
#' @param words Data frame of `trial`, `item` and `studied`.
#' @param test Function from a character vector to a logical one.
#' @inheritParams match_responses
#' @noRd
is_loose <- function(words, pool, test) {
  rows <- which(!words$studied)
  rows <- rows[test(words$item[rows])]
  pooled <- is_pool_word(list(trial = words$trial[rows], item = words$item[rows]), pool)
  replace(logical(nrow(words)), rows[!pooled], TRUE)
}

#' Which responses are only punctuation? Transcribers write `[???]` for a word, so that is not.
#' @inheritParams is_loose
#' @noRd
is_mark <- function(words, pool) {
  marks <- paste0("^(?!\\[.+\\]$)(?:[&+]|", sentence_marks, ")+$")
  is_loose(words, pool, function(items) {
    signed <- grepl("[^a-z0-9]", items, perl = TRUE, useBytes = TRUE)
    if (any(signed)) replace(signed, signed, grepl(marks, items[signed], perl = TRUE)) else signed
  })
}

#' Which responses say that there is none?
#' @inheritParams is_loose
#' @noRd
says_nothing <- function(words, pool) {
  is_loose(words, pool, function(items) items %in% empty_answers)
}

#' Leave out punctuation, and a trial's only response if it says that there is none
#' @param codes Character vector: the clean codes for intrusions, which are always responses.
#' @inheritParams is_loose
#' @noRd
drop_non_answers <- function(words, pool, codes) {
  if (all(words$studied)) {
    return(words)
  }
  dropped <- is_mark(words, pool)
  empty <- which(says_nothing(words, pool))
  dropped[empty] <- tabulate(words$trial[!dropped])[words$trial[empty]] == 1L
  dropped[dropped] <- !words$item[dropped] %in% codes
  if (any(dropped)) vctrs::vec_slice(words, !dropped) else words
}

#' Leave out the words with which people join a typed list, as in "a cat, a dog and the pen"
#'
#' After a list of letters or of pairs of letters, they are responses like any other.
#' @inheritParams word_runs
#' @inheritParams match_responses
#' @noRd
drop_connectives <- function(words, lists, pool) {
  loose <- which(is_loose(words, pool, function(items) items %in% c("a", "an", "and", "the")))
  loose <- loose[lists$recalled$cut[words$phrase[loose]] != "given"]
  if (length(loose)) {
    wordy <- lists$studied$trial[nchar(lists$studied$item) > 2L]
    loose <- loose[words$trial[loose] %in% wordy]
  }
  if (length(loose)) vctrs::vec_slice(words, -loose) else words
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
#' @param recalled,studied Data frames from a reader of recall.
#' @return Data frame with the columns of `match_responses()`, and `phrase`, each word's row in
#'   `recalled`. Only neighbours that share a `stretch` can be joined.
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
    decided = FALSE, phrase = seq_len(size), stretch = cumsum(!continues)
  )
}

#' Runs of neighbouring words that could be one item
#' @param words Data frame from `split_phrases()`.
#' @param starts Integer vector: the first word of each run to try.
#' @param size Integer: the words in a run.
#' @return Data frame: each run's `start`, `trial`, `text`, and how many words are `studied`.
#' @noRd
word_runs <- function(words, starts, size) {
  starts <- starts[which(words$stretch[starts] == words$stretch[starts + size - 1L] | size == 1L)]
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
#' @inheritParams split_phrases
#' @inheritParams match_responses
#' @noRd
join_compounds <- function(words, studied, compounds, pool) {
  if (nrow(compounds) == 0L) {
    return(words)
  }
  shown <- vctrs::vec_slice(studied, studied$item %in% compounds$item)
  shown$joined <- compounds$joined[match(shown$item, compounds$item)]
  pooled <- vctrs::vec_slice(compounds, compounds$item %in% pool$items$item)
  for (size in sort(unique(c(compounds$size, 1L)), decreasing = TRUE)) {
    first <- compounds$first[compounds$size == size]
    runs <- word_runs(words, which(if (size == 1L) !words$studied else words$item %in% first), size)
    joined <- on_distinct(runs$text, function(text) joined_form(spaced_form(text)))
    own <- shown$item[match_in_list(runs$trial, joined, shown$trial, shown$joined)]
    # An item of the pool is no better reading than two studied words, or than another such item.
    other <- pooled$item[match(joined, pooled$joined)]
    pooled_as <- function(item) is_pool_word(list(trial = runs$trial, item = item), pool)
    other[runs$studied == size | !pooled_as(other) | (size == 1L & pooled_as(runs$text))] <- NA
    values <- vctrs::data_frame(item = ifelse(is.na(own), other, own), studied = !is.na(own))
    words <- merge_runs(words, runs, size, values)
  }
  words
}

#' Join the words of studied lists that were split at spaces, where they make an item of the pool
#' @param studied Data frame from `unpack_items()`.
#' @param pool List from `read_pool()`.
#' @param rows Integer vector: each cell's row in the user's table.
#' @noRd
join_studied <- function(studied, pool, rows) {
  joinable <- length(pool$items) && any(studied$cut == "spaces")
  compounds <- if (joinable) compound_items(unique(pool$items$item))
  if (NROW(compounds) == 0L) {
    return(studied)
  }
  pool$of_trial <- replace(pool$of_row[rows], is.na(pool$of_row[rows]), 0L)
  words <- join_compounds(new_words(studied), vctrs::vec_ptype(studied), compounds, pool)
  vctrs::data_frame(trial = words$trial, item = words$item, cut = studied$cut[words$phrase])
}

#' Put back together each phrase that holds no studied item, so that it is one wrong report
#' @inheritParams word_runs
#' @inheritParams split_phrases
#' @inheritParams drop_non_answers
#' @noRd
restore_phrases <- function(words, recalled, codes) {
  parts <- tabulate(words$phrase, nrow(recalled))[words$phrase]
  if (all(parts == 1L)) {
    return(words)
  }
  recognised <- words$studied | words$decided | words$item %in% codes
  unknown <- parts > 1L & tabulate(words$phrase[recognised], nrow(recalled))[words$phrase] == 0L
  words$item[unknown] <- recalled$item[words$phrase[unknown]]
  vctrs::vec_slice(words, !(unknown & duplicated(words$phrase)))
}
