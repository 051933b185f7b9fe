# Counts and detection measures from recognition probes that have been read and checked.

#' The counts, rates and items of each test, for `new_scores()`
#' @param probes Data frame of `trial`, `old` and `said_old`, and perhaps `rating` and `item`.
#' @param size Integer: the number of tests.
#' @param unanswered `"drop"` or `"new"`.
#' @param call Environment of the user's call.
#' @noRd
count_recognition <- function(probes, size, unanswered, call) {
  blank <- is.na(probes$said_old)
  missing <- tabulate(probes$trial[blank], size)
  probes$said_old[blank] <- FALSE
  if (unanswered == "drop" && any(blank)) probes <- vctrs::vec_slice(probes, !blank)
  count <- function(chosen) as.double(tabulate(probes$trial[chosen], size))
  counts <- list(
    pool = as.double(tabulate(probes$trial, size)), shown = count(probes$old),
    reported = count(probes$said_old), correct = count(probes$old & probes$said_old)
  )
  items <- function(chosen) by_trial(probes$item[chosen], probes$trial[chosen], size)
  c(
    counts, list(repeats = 0, outside = 0, missing = missing), detection_measures(counts),
    if (!is.null(probes$item)) {
      list(
        studied = items(probes$old), recalled = items(probes$said_old), foils = items(!probes$old)
      )
    },
    if (!is.null(probes$rating)) rating_columns(probes, counts, call)
  )
}

#' The area under the ROC curve, the bits in the ratings, and the ratings as text
#' @inheritParams count_recognition
#' @inheritParams detection_measures
#' @noRd
rating_columns <- function(probes, counts, call) {
  sorted <- order(probes$trial, !probes$old)
  ratings <- probes$rating[sorted]
  c(
    cpp_rating_measures(counts = counts, ratings = ratings, runtime = runtime("Scoring", call)),
    list(ratings = by_trial(ratings, probes$trial[sorted], length(counts$pool)))
  )
}

#' Hit rate, false-alarm rate and d'
#' @param counts List of `pool`, `shown`, `reported` and `correct`.
#' @noRd
detection_measures <- function(counts) {
  targets <- replace(counts$shown, counts$shown == 0, NA)
  foils <- replace(counts$pool - counts$shown, counts$pool == counts$shown, NA)
  false_alarms <- counts$reported - counts$correct
  normal_score <- function(count, of) stats::qnorm(pmin(pmax(count, 0.5), of - 0.5) / of)
  list(
    hit_rate = counts$correct / targets, false_alarm_rate = false_alarms / foils,
    d_prime = normal_score(counts$correct, targets) - normal_score(false_alarms, foils)
  )
}

#' Do the answers look like those of a task with one key, which the options have misread?
#'
#' All of them are then alike, and some probes have none.
#' @param said_old Logical vector.
#' @inheritParams count_recognition
#' @noRd
is_one_key <- function(said_old, unanswered) {
  anyNA(said_old) &&
    (!any(said_old, na.rm = TRUE) || (unanswered == "drop" && all(said_old, na.rm = TRUE)))
}

#' Give no estimate where leaving out the unanswered probes has left nothing to measure
#' @param scores The table of scores.
#' @param keys Data frame with a row for each test.
#' @param one_key Logical, from `is_one_key()`.
#' @noRd
withhold_one_sided <- function(scores, keys, one_key) {
  lost <- which(scores$shown == 0 | scores$shown == scores$pool | (one_key & scores$missing > 0))
  if (length(lost) == 0L) {
    return(scores)
  }
  warn_input(c(
    "There is no estimate for {name_trials(keys, lost)}, so {.field bits} is NA.",
    x = if (one_key) "All its answers mean the same." else "No old or no new probe was answered.",
    i = "If giving no answer meant \"new\", use {.code unanswered = \"new\"}.",
    i = if (one_key) "Check that {.arg response} is TRUE for the key that meant \"old\"."
  ))
  for (name in c("bits", "lower", "upper", "uncorrected", "below_chance", "d_prime")) {
    scores[[name]][lost] <- NA
  }
  scores
}
