# The labels of events, matched as people type them.

most_event_labels <- 1e5

#' Number the kinds of event in a column of labels
#' @param event The user's column.
#' @param call Environment of the user's call.
#' @return List: the clean `labels` in natural order, and each row's `kind` among them, or `NA`.
#' @noRd
event_kinds <- function(event, call) {
  check_label_column(event, NROW(event), "event", call)
  event <- unwrap_factor(event)
  if (!is.null(dim(event))) event <- as.vector(event)
  # The first rows nearly always show every label, which saves a hash table as large as the log.
  distinct <- vctrs::vec_unique(utils::head(event, 1e4))
  id <- vctrs::vec_match(event, distinct)
  if (anyNA(id)) {
    later <- which(is.na(id))
    distinct <- vctrs::vec_unique(vctrs::vec_c(distinct, event[later]))
    id[later] <- vctrs::vec_match(event[later], distinct)
  }
  if (length(distinct) > most_event_labels) {
    stop_input(c(
      "{.arg event} may hold at most {format_count(most_event_labels)} different labels.",
      i = "It has {format_count(length(distinct))}. Is it the column that says what happened?"
    ), call)
  }
  clean <- clean_event_labels(distinct)
  check_letter_case(distinct, call)
  labels <- unique(clean[!is.na(clean)])
  labels <- labels[order(natural_ranks(labels))]
  list(kind = match(clean, labels)[id], labels = labels)
}

#' Labels as text in lower case, with no full stop, `_` for inner spaces, and `NA` for blanks
#' @param labels Atomic vector.
#' @noRd
clean_event_labels <- function(labels) {
  codes <- is.double(labels) && !is.object(labels)
  text <- if (codes) number_labels(labels) else as.character(labels)
  text <- trim_labels(valid_text(replace(text, is.na(labels), NA)))
  # In one call, utf8 would leave the case of accented letters alone.
  text <- utf8::utf8_normalize(utf8::utf8_normalize(text, map_compat = TRUE), map_case = TRUE)
  gsub(" +", "_", sub("([^. ]) *[.]$", "\\1", text))
}

#' Numeric codes as text, so that 100000 is the same label whether it is an integer or a double
#' @param codes Numeric vector.
#' @noRd
number_labels <- function(codes) {
  replace(sprintf("%.15g", as.double(codes)), is.na(codes), NA)
}

#' Refuse "r" beside "R", which often stand for a response and a reinforcer
#' @param labels Atomic vector.
#' @inheritParams event_kinds
#' @noRd
check_letter_case <- function(labels, call) {
  text <- if (!is.numeric(labels)) trim_labels(as.character(labels))
  both <- which(letters %in% text & LETTERS %in% text)
  if (length(both)) {
    stop_input(c(
      "{.arg event} has both {first_few(letters[both[1L]])} and {first_few(LETTERS[both[1L]])}.",
      i = "Labels match whatever their case. Spell them alike or, if they differ, rename one."
    ), call)
  }
}

#' Find the labels that a user asked for
#' @param wanted The user's value: text, a factor or numeric codes.
#' @param labels Character vector: the clean labels that occur.
#' @param arg String that names `wanted`.
#' @inheritParams event_kinds
#' @return Integer vector of distinct positions in `labels`, in the order asked.
#' @noRd
find_events <- function(wanted, labels, arg, call) {
  is_labels <- is.character(wanted) || is.factor(wanted) || is.numeric(wanted) ||
    rlang::is_bool(wanted)
  if (!is_labels || !length(wanted) %in% seq_len(1e4)) {
    stop_input("{.arg {arg}} must be labels of events, not {describe(wanted)}.", call)
  }
  found <- match(clean_event_labels(wanted), labels)
  if (anyNA(found)) {
    stop_input(c(
      "{.arg {arg}} names an event that never occurs: {first_few(wanted[is.na(found)])}.",
      i = if (length(labels)) "The events are {first_few(labels, 30L)}."
    ), call)
  }
  unique(found)
}
