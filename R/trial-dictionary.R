# The options that say how typed responses are matched: real words, and the researcher's decisions.

#' Read the options of matching
#' @param typos,dictionary,corrections,intrusion_code The user's options.
#' @param call Environment of the user's call.
#' @return List: the clean `codes` for intrusions, the `corrections`, and the `dictionary`, which is
#'   `NULL` if nothing is to be repaired.
#' @noRd
read_matching <- function(typos, dictionary, corrections, intrusion_code, call) {
  typos <- check_number(typos, 0, 1, whole = TRUE, arg = "typos", call = call)
  list(
    codes = clean_items(intrusion_code %||% character(), "intrusion_code", call, bare = TRUE),
    corrections = if (!is.null(corrections)) read_corrections(corrections, call),
    dictionary = if (typos > 0) read_dictionary(dictionary, call)
  )
}

#' Read the `dictionary` argument
#' @inheritParams read_matching
#' @return List: its `name`; whether it is a `language`; and `has`, a function that says which of
#'   some clean words are real.
#' @noRd
read_dictionary <- function(dictionary, call) {
  if (!rlang::is_string(dictionary) && !inherits(dictionary, "hunspell_dictionary")) {
    words <- clean_items(dictionary %||% character(), "dictionary", call, bare = TRUE)
    return(list(
      name = if (length(words)) "own words" else "none", language = FALSE,
      has = function(typed) typed %in% words
    ))
  }
  speller <- rethrow_input(hunspell::dictionary(dictionary), c(
    "{.arg dictionary} must be a language that hunspell has, or a vector of words.",
    i = "It has {first_few(hunspell::list_dictionaries(), 12L)}. See {.fn hunspell::dictionary}."
  ), call)
  list(
    name = sub("[.]dic$", "", basename(hunspell::hunspell_info(speller)$dict[[1L]])),
    language = TRUE,
    # Names and German nouns are known only with their capital, and other words with or without.
    has = function(typed) {
      hunspell::hunspell_check(stringi::stri_trans_totitle(typed, locale = "en"), speller)
    }
  )
}

#' Is every word of each text in the dictionary?
#' @param text Character vector from `spaced_form()`.
#' @param dictionary List from `read_dictionary()`.
#' @noRd
is_real <- function(text, dictionary) {
  several <- grepl(" ", text, fixed = TRUE)
  if (any(several)) {
    words <- replace(as.list(text), several, strsplit(text[several], " ", fixed = TRUE))
    unknown <- !on_distinct(unlist(words), function(words) is_real(words, dictionary))
    return(tabulate(rep(seq_along(text), lengths(words))[unknown], length(text)) == 0L)
  }
  real <- dictionary$has(text)
  # People type "dont" and "didnt" on purpose.
  contracted <- which(!real & endsWith(text, "nt"))
  replace(real, contracted, dictionary$has(sub("nt$", "n't", text[contracted])))
}

#' Warn if the lists seem to be in another language than the dictionary, or in none
#' @param items Character vector: the distinct studied words, from `spaced_form()`.
#' @inheritParams is_real
#' @noRd
warn_unknown_language <- function(items, dictionary) {
  unknown <- if (dictionary$language) items[!is_real(items, dictionary)]
  if (length(unknown) > length(items) / 2) {
    warn_input(c(
      "Most studied words are not in the dictionary {first_few(dictionary$name)}, such as
       {first_few(unknown, 3L)}.",
      x = "So a real word of their language can be taken for a slip, and credited.",
      i = "Give that language or its words as {.arg dictionary}. For nonsense words, use
           {.code dictionary = NULL} or {.code typos = 0}."
    ))
  }
}

#' Read the `corrections` argument
#' @inheritParams read_matching
#' @return Data frame of clean `typed` text, from `spaced_form()`, and the item that was `meant`.
#' @noRd
read_corrections <- function(corrections, call) {
  typed <- names(corrections) %||% rep(NA, length(corrections))
  typed <- clean_items(typed, "corrections", call, bare = TRUE)
  if (!is.atomic(corrections) || anyNA(typed)) {
    stop_input(
      "{.arg corrections} must be a vector with names, as in {.code c(typed = \"meant\")}.", call
    )
  }
  meant <- clean_items(unname(corrections), "corrections", call, bare = TRUE)
  pairs <- vctrs::vec_unique(
    vctrs::data_frame(typed = spaced_form(typed), meant = replace(meant, is.na(meant), no_answer))
  )
  twice <- unique(pairs$typed[duplicated(pairs$typed)])
  if (length(twice)) {
    stop_input("{.arg corrections} gives more than one meaning for {first_few(twice)}.", call)
  }
  pairs
}

#' Replace the words, and runs of words, that the researcher has decided on, longest first
#' @param corrections Data frame from `read_corrections()`.
#' @inheritParams join_compounds
#' @noRd
apply_corrections <- function(words, studied, corrections) {
  sizes <- lengths(strsplit(corrections$typed, " ", fixed = TRUE))
  for (size in sort(unique(c(sizes, 1L)), decreasing = TRUE)) {
    runs <- word_runs(words, which(!words$decided), size)
    meant <- corrections$meant[match(on_distinct(runs$text, spaced_form), corrections$typed)]
    values <- vctrs::data_frame(
      item = meant, slip = replace(runs$text, which(runs$text == meant), NA), decided = TRUE,
      studied = in_list(runs$trial, meant, studied$trial, studied$item)
    )
    words <- merge_runs(words, runs, size, values)
  }
  words
}
