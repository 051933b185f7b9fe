# Groups whose answers are reliably wrong, which carry bits that are no sign of memory.

# A group's total must be as far below chance as one guesser in 40 falls.
rare_total <- 0.025
# One trial flags its whole group only if hardly one group of guessers in 1,000 would hold it.
rare_trial <- 0.001

#' Is each group clearly below chance, in its total score or in one trial?
#'
#' The second catches keys that were swapped in some blocks only.
#' @inheritParams estimate_groups
#' @noRd
is_below_chance <- function(trials, groups) {
  excess <- trials$correct - score_range(trials)$chance
  if (all(excess >= 0)) {
    return(logical(groups))
  }
  cued <- rep_len(trials[["cued"]] %||% FALSE, nrow(trials))
  guess <- right_guesses(trials) / pmax(1, trials$pool)
  # Reports of a set are drawn without replacement, and answers to cues with it.
  undrawn <- replace((trials$pool - trials$reported) / pmax(1, trials$pool - 1), cued, 1)
  total <- function(values) sum_by(values, trials$group, groups)
  spread <- sqrt(total(trials$reported * guess * (1 - guess) * undrawn))
  low_total <- total(excess) + 0.5 < stats::qnorm(rare_total) * spread

  rows <- which(excess < 0)
  low <- vctrs::vec_slice(trials, rows)
  luck <- stats::pbinom(low$correct, low$reported, guess[rows])
  set <- vctrs::vec_slice(low, !cued[rows])
  luck[!cued[rows]] <- stats::phyper(set$correct, set$shown, set$pool - set$shown, set$reported)
  far <- luck * tabulate(trials$group, groups)[low$group] < rare_trial
  low_total | tabulate(low$group[far], groups) > 0L
}

#' @param flagged Integer vector: the groups that are below chance.
#' @param keys Data frame with a row for each group.
#' @noRd
warn_below_chance <- function(flagged, keys) {
  if (length(flagged)) {
    warn_input(c(
      "Scores are below chance in {name_groups(keys, flagged)}.",
      i = "Reliably wrong answers carry bits too. Check for swapped keys or labels."
    ))
  }
}
