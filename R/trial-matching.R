# From what was typed to the items that were meant: items of several words, and non-answers.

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
  words <- drop_connectives(words, recalled, studied, known)
  drop_non_answers(words[c("trial", "item", "studied", "slip")], c(known, codes))
}

# What people and programs write when nothing was recalled.
empty_answers <- c("none", "nothing", "na", "nan", "null")

#' Leave out punctuation, and a trial's only response if it says that there is none
#' @param words Data frame of `trial`, `item` and `studied`.
#' @param known Character vector: the items and codes that are always responses.
#' @noRd
drop_non_answers <- function(words, known) {
  unknown <- setdiff(words$item[!words$studied], known)
  if (length(unknown) == 0L) {
    return(words)
  }
  # Transcribers write [???] for a word that they did not catch, so that is a response.
  marks <- paste0("^(?!\\[.+\\]$)(?:[&+]|", sentence_marks, ")+$")
  dropped <- words$item %in% unknown[grepl(marks, unknown, perl = TRUE)]
  empty <- which(words$item %in% intersect(empty_answers, unknown))
  dropped[empty] <- tabulate(words$trial[!dropped])[words$trial[empty]] == 1L
  if (any(dropped)) vctrs::vec_slice(words, !dropped) else words
}

#' Leave out the words with which people join a typed list, as in "a cat, a dog and the pen"
#'
#' After a list of letters or of pairs of letters, they are responses like any other.
#' @param known Character vector: the items of the pool and of every list.
#' @inheritParams word_runs
#' @inheritParams match_responses
#' @noRd
drop_connectives <- function(words, recalled, studied, known) {
  loose <- which(!words$studied)
  loose <- loose[recalled$cut[words$phrase[loose]] != "given"]
  loose <- loose[words$item[loose] %in% setdiff(c("a", "an", "and", "the"), known)]
  if (length(loose)) {
    wordy <- studied$trial[nchar(studied$item) > 2L]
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
