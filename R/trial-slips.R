# Responses that count as a studied item although they are spelt otherwise: its other forms, and
# slips of the keyboard.

# Shorter text is one edit from too many words.
shortest_slip <- 3L
# An edit distance takes memory in proportion to the product of the two lengths.
longest_slip <- 100L
# Text of that length holds about so many words.
most_words_in_slip <- 20L
# Responses meet their lists' words in batches of so many pairs, which bounds the memory.
pairs_in_batch <- 1000000L

#' Repair the words, and runs of words, that can only stand for one studied item
#' @param dictionary List from `read_dictionary()`.
#' @inheritParams join_compounds
#' @noRd
repair_slips <- function(words, studied, compounds, pool, dictionary) {
  words$stretch[words$decided] <- NA
  unmatched <- vctrs::vec_slice(words[c("trial", "item")], is_open(words))
  doubtful <- !all(is_pool_word(unmatched, pool) | unmatched$item == no_answer)
  joinable <- nrow(unmatched) > 0L && any(diff(words$stretch) == 0L, na.rm = TRUE)
  if (!doubtful && !joinable) {
    return(words)
  }
  spellings <- studied_spellings(studied, compounds)
  if (doubtful) warn_unknown_language(spellings$words, dictionary)
  # A slip can add a space or lose one, so a run may be a word longer or shorter than its item.
  sizes <- if (joinable) unique(c(1:2, compounds$size, compounds$size - 1L)) else 1L
  for (size in sort(sizes[sizes <= most_words_in_slip], decreasing = TRUE)) {
    runs <- open_runs(words, size, studied, compounds)
    runs <- vctrs::vec_slice(runs, !is_pool_word(list(trial = runs$trial, item = runs$text), pool))
    item <- meant_items(runs, spellings, dictionary)
    values <- vctrs::data_frame(item = item, slip = runs$text, studied = TRUE)
    words <- merge_runs(words, runs, size, values)
  }
  words
}

#' Which words are still to be judged?
#' @inheritParams word_runs
#' @noRd
is_open <- function(words) {
  !words$studied & !words$decided
}

#' The runs of some size that hold a word to be judged, in trials with an item that they could be
#' @inheritParams word_runs
#' @inheritParams join_compounds
#' @noRd
open_runs <- function(words, size, studied, compounds) {
  open <- which(is_open(words))
  if (size > 2L) {
    long <- studied$item %in% compounds$item[compounds$size %in% (size + 0:1)]
    open <- open[words$trial[open] %in% studied$trial[long]]
  }
  starts <- if (size == 1L) open else sort(unique(c(outer(open, seq_len(size) - 1L, `-`))))
  word_runs(words, starts[starts > 0L], size)
}

#' The right spellings of the studied words
#'
#' Codes are left out, because one wrong sign in a code is a wrong answer. A code has a digit or
#' another sign, is a string of consonants, or is one letter.
#' @inheritParams join_compounds
#' @return List: the distinct `words`; their `other_forms`; `forms`, a data frame of each spelling's
#'   `text` and `item`; and the `form` of each studied word, sorted by `trial`.
#' @noRd
studied_spellings <- function(studied, compounds) {
  items <- vctrs::vec_unique(studied$item)
  words <- spaced_form(items)
  is_word <- is_spelt(words) & !grepl("^[b-df-hj-np-tv-xz ]+$", words, perl = TRUE) &
    nchar(words) <= longest_slip + 1L
  items <- items[is_word]
  words <- words[is_word]
  form <- vctrs::vec_match(studied$item, items)
  joined <- if (nrow(compounds)) length(items) + match(items, compounds$item)[form]
  trial <- c(studied$trial, studied$trial[!is.na(joined)])
  form <- c(form, joined[!is.na(joined)])
  kept <- which(!is.na(form))
  if (is.unsorted(trial)) kept <- kept[order(trial[kept])]
  list(
    words = words, other_forms = other_forms(joined_form(words)),
    forms = vctrs::data_frame(text = c(words, compounds$joined), item = c(items, compounds$item)),
    form = form[kept], trial = trial[kept]
  )
}

#' Is each text made of two or more letters, with no sign but spaces and apostrophes?
#' @param text Character vector.
#' @noRd
is_spelt <- function(text) {
  grepl("^(?:[' ]*+\\p{L}\\p{M}*+){2}[\\p{L}\\p{M}' ]*+$", text, perl = TRUE)
}

#' The forms that count for a word even if they are real words: the other number, and no accents
#' @param words Character vector from `joined_form()`.
#' @return Data frame of `text`, which includes `words` themselves, and `form`, its place in them.
#' @noRd
other_forms <- function(words) {
  # "As" is no plural of "a", nor "his" of "hi".
  countable <- function(singular, form) replace(form, nchar(singular) < 3L, NA)
  singular <- function(ending, replacement) {
    stem <- convert_where(words, endsWith(words, ending), function(plural) {
      stem <- paste0(substr(plural, 1L, nchar(plural) - nchar(ending)), replacement)
      ifelse(plural_of(stem) == plural, stem, plural)
    })
    countable(stem, stem)
  }
  accented <- grepl("[^ -~]", words, perl = TRUE, useBytes = TRUE)
  plain <- function(rules) {
    convert_where(words, accented, function(text) stringi::stri_trans_general(text, rules))
  }
  text <- c(
    words, countable(words, plural_of(words)), singular("s", ""), singular("es", ""),
    singular("ies", "y"), plain("Latin-ASCII"), plain("de-ASCII")
  )
  forms <- vctrs::data_frame(text = text, form = rep_len(seq_along(words), length(text)))
  vctrs::vec_unique(vctrs::vec_slice(forms, !is.na(text)))
}

# The English endings that do not just take an s. Of two that fit, the later holds.
plural_endings <- c(
  s = "ses", x = "xes", z = "zes", tch = "tches", nch = "nches", rch = "rches", each = "eaches",
  oach = "oaches", uch = "uches", ich = "iches", sh = "shes", ato = "atoes", hero = "heroes",
  y = "ies", ay = "ays", ey = "eys", oy = "oys", uy = "uys", lf = "lves", eaf = "eaves",
  oaf = "oaves", arf = "arves", thief = "thieves", ife = "ives", man = "men", foot = "feet",
  tooth = "teeth", goose = "geese", mouse = "mice", child = "children"
)

#' @param words Character vector.
#' @noRd
plural_of <- function(words) {
  ending <- rep(NA_integer_, length(words))
  for (i in seq_along(plural_endings)) ending[endsWith(words, names(plural_endings)[[i]])] <- i
  odd <- which(!is.na(ending))
  stem <- substr(words[odd], 1L, nchar(words[odd]) - nchar(names(plural_endings))[ending[odd]])
  replace(paste0(words, "s", recycle0 = TRUE), odd, paste0(stem, plural_endings[ending[odd]]))
}

#' The one studied item that each run stands for, or `NA` if there is none or there are several
#' @param runs Data frame from `word_runs()`.
#' @param spellings List from `studied_spellings()`.
#' @inheritParams repair_slips
#' @noRd
meant_items <- function(runs, spellings, dictionary) {
  typed <- on_distinct(runs$text, spaced_form)
  joined <- joined_form(typed)
  listed <- which(vctrs::vec_in(joined, spellings$other_forms$text))
  same <- vctrs::vec_locate_matches(joined[listed], spellings$other_forms$text)
  found <- vctrs::data_frame(
    run = listed[same$needles], form = spellings$other_forms$form[same$haystack]
  )
  own <- match_codes(
    list(owner = runs$trial[found$run], code = found$form),
    list(owner = spellings$trial, code = spellings$form), nrow(spellings$forms)
  )
  found <- vctrs::vec_slice(found, !is.na(own))

  rest <- nchar(joined) >= shortest_slip & nchar(typed) <= longest_slip & !typed %in% empty_answers
  rest <- which(replace(rest, found$run, FALSE))
  near <- near_forms(runs$trial[rest], typed[rest], spellings)
  run <- rest[near$row]
  slip <- on_distinct(typed[run], function(text) is_spelt(text) & !is_real(text, dictionary))
  # In a nonsense syllable, one wrong letter is a wrong answer.
  short <- which(slip & nchar(joined[run]) == shortest_slip)
  slip[short] <- is_real(spellings$forms$text[near$form[short]], dictionary)
  found <- vctrs::vec_unique(vctrs::data_frame(
    run = c(found$run, run[slip]), item = spellings$forms$item[c(found$form, near$form[slip])]
  ))
  alone <- !vctrs::vec_duplicate_detect(found$run)
  replace(rep(NA_character_, nrow(runs)), found$run[alone], found$item[alone])
}

#' Pair each typed text with the spellings of its own trial that are one edit away
#' @param trial Integer vector: each text's trial.
#' @param typed Character vector.
#' @inheritParams meant_items
#' @return Data frame of `row` in `typed`, and `form` in `spellings$forms`.
#' @noRd
near_forms <- function(trial, typed, spellings) {
  right <- spellings$forms$text
  text <- c(right, typed)
  size <- nchar(text)
  first <- vctrs::vec_group_id(substr(text, 1L, 1L))
  last <- vctrs::vec_group_id(substring(text, size))
  in_trial <- tabulate(spellings$trial, max(0L, trial))
  counts <- in_trial[trial]
  starts <- run_starts(in_trial)[trial] + 1L
  batches <- vctrs::vec_group_loc(cumsum(as.double(counts)) %/% pairs_in_batch)$loc
  pairs <- lapply(batches, function(rows) {
    row <- rep(rows + length(right), counts[rows])
    form <- spellings$form[sequence(counts[rows], starts[rows])]
    # One edit cannot change both ends of a word, and these tests cost far less than a distance.
    kept <- which(first[row] == first[form] | last[row] == last[form])
    kept <- kept[abs(size[row[kept]] - size[form[kept]]) <= 1L]
    edits <- stringdist::stringdist(text[row[kept]], text[form[kept]], "osa", nthread = 1L)
    kept <- kept[edits <= 1]
    vctrs::data_frame(row = row[kept] - length(right), form = form[kept])
  })
  vctrs::list_unchop(pairs, ptype = vctrs::data_frame(row = integer(), form = integer()))
}
