# Checking counts of pool, shown, reported and correct, and turning them into bits.

# Doubles hold every whole number up to here.
largest_pool <- 1e15

# Limits on the time and the memory of one call, far above any study's.
most_total_scores <- 1e11
most_set_rows <- 1e7

# A count that was computed, such as 0.7 * 10, may be off by this much.
count_slack <- 1e-9

#' Vectors of numbers, recycled to the rows of one plain data frame
#' @param values Named list of the user's vectors.
#' @param call Environment of the user's call.
#' @noRd
recycle_numbers <- function(values, call) {
  sizes <- lengths(values)
  size <- if (any(sizes == 0L)) 0L else max(sizes)
  check_set_rows(size, call)
  for (name in names(values)) {
    if (inherits(values[[name]], c("NULL", "Date", "POSIXt", "difftime"))) {
      stop_input("{.arg {name}} must hold plain numbers, not {describe(values[[name]])}.", call)
    }
    values[[name]] <- as_numbers(values[[name]], name, call)
  }
  if (any(sizes != size & sizes != 1L)) {
    stop_input(c(
      "{.arg {names(sizes)[sizes != 1L]}} must have the same length, or length 1.",
      x = "Their lengths are {sizes[sizes != 1L]}."
    ), call)
  }
  vctrs::new_data_frame(lapply(values, rep_len, size), n = size)
}

#' @param size Number: the rows that a call would work through.
#' @param call Environment of the user's call.
#' @noRd
check_set_rows <- function(size, call) {
  if (size > most_set_rows) {
    stop_input(c(
      "One call handles at most {format_count(most_set_rows)} rows, not {format_count(size)}.",
      i = "Split the work into several calls."
    ), call)
  }
}

#' Refuse impossible designs and scores, and tidy rounding error. Missing values pass.
#' @param scores Data frame of doubles: `pool`, `shown`, `reported`, and perhaps `trials`, the
#'   score and the logical `cued`.
#' @param call Environment of the user's call.
#' @param score String: the name of the score's column.
#' @param whole Logical: must the score be a whole number?
#' @param where Function that names some rows, given their numbers.
#' @param hint Character: cli bullets to add when there are too many wrong reports.
#' @noRd
check_scores <- function(scores, call, score = "correct", whole = FALSE,
                         where = function(rows) at_positions(rows, "row"), hint = NULL) {
  refuse <- function(bad, message, ...) {
    if (!any(bad, na.rm = TRUE)) {
      return()
    }
    rows <- which(bad)
    values <- vapply(scores[names(scores) != "cued"], function(x) first_few(x[[rows[[1L]]]]), "")
    detail <- "See {where(rows)}. The first has {paste(names(values), values, collapse = ', ')}."
    facts <- rlang::env(rows = rows, values = values, ...)
    stop_input(c(message[1L], x = detail, message[-1L]), call, .envir = facts)
  }
  for (name in c("pool", "shown", "reported", if (whole) score)) {
    count <- floor(scores[[name]] + 0.5)
    fractional <- abs(count - scores[[name]]) > count_slack
    averaged <- name == "reported" && !is.null(scores[["trials"]])
    if (averaged && any(fractional, na.rm = TRUE)) {
      means <- which(fractional & scores$trials > 1)
      count[means] <- scores$reported[means]
      fractional[means] <- FALSE
    }
    refuse(count < 0 | count > largest_pool | fractional, c(
      "{.arg {name}} must hold whole numbers from 0 to 1e15.",
      i = if (averaged) "For a mean over several trials, give {.arg trials}."
    ), name = name)
    scores[[name]] <- count
  }
  cued <- scores[["cued"]] %||% FALSE
  refuse(!cued & scores$shown > scores$pool, "{.arg shown} cannot be more than {.arg pool}.")
  too_many <- !cued & scores$reported > scores$pool
  refuse(too_many, c("{.arg reported} cannot be more than {.arg pool}.", hint))
  refuse(cued & scores$reported > scores$shown, "There cannot be more answers than cues.")
  ends <- score_range(scores)
  trials <- scores[["trials"]] %||% 1
  refuse(trials < 1 | trials != trunc(trials), "{.arg trials} must be whole, from 1, or Inf.")
  refuse(
    (ends$highest - ends$lowest) * trials > most_total_scores & is.finite(trials),
    "The range of possible scores, times the number of trials, can be at most 1e11."
  )
  given <- scores[[score]]
  if (!is.null(given)) {
    refuse(given < -count_slack, "{.arg {score}} cannot be negative.")
    least <- given - count_slack
    refuse(least > scores$reported, "{.arg {score}} cannot be more than {.arg reported}.")
    refuse(least > scores$shown, "{.arg {score}} cannot be more than {.arg shown}.")
    refuse(
      given < ends$lowest - count_slack,
      c("There cannot be more wrong reports than the pool has symbols that were not shown.", hint)
    )
    scores[[score]] <- pmin.int(pmax.int(given, ends$lowest, na.rm = FALSE), ends$highest)
    unknown <- is.na(ends$lowest)
    scores[[score]][unknown] <- given[unknown]
  }
  scores
}

#' The lowest and highest possible scores, and the mean score of random reports
#' @param designs Data frame with `pool`, `shown`, `reported` and perhaps `cued`.
#' @noRd
score_range <- function(designs) {
  lowest <- pmax.int(0, designs$shown + designs$reported - designs$pool)
  cued <- which(designs[["cued"]] %||% FALSE)
  list(
    lowest = replace(lowest, cued, designs$reported[cued] * (designs$pool[cued] <= 1)),
    highest = pmin.int(designs$shown, designs$reported),
    chance = right_guesses(designs) * designs$reported / pmax.int(1, designs$pool)
  )
}

#' How many of the pool's items would be right as a report: any that was shown, or one for a cue
#' @inheritParams score_range
#' @noRd
right_guesses <- function(designs) {
  replace(designs$shown, which(designs[["cued"]] %||% FALSE), 1)
}

#' Compute on each distinct complete row once, and give every row its answer or `NA`
#' @param rows Data frame of doubles.
#' @param compute Function from such a data frame to a list of columns.
#' @noRd
on_distinct_rows <- function(rows, compute) {
  first <- vctrs::vec_unique_loc(rows)
  if (anyNA(rows)) first <- first[vctrs::vec_detect_complete(rows)[first]]
  if (length(first) == nrow(rows)) {
    return(compute(rows))
  }
  distinct <- vctrs::vec_slice(rows, first)
  lapply(compute(distinct), `[`, vctrs::vec_match(rows, distinct))
}

information_names <- c(
  "trials", "bits", "lower", "upper", "uncorrected", "alpha", "chance", "below_chance",
  "correction", "conf_level"
)

#' The columns that `set_information()` adds to its counts
#' @param scores Data frame from `check_scores()`, with `trials`.
#' @param correction,level The user's options.
#' @param call Environment of the user's call.
#' @noRd
information_columns <- function(scores, correction, level, call) {
  correction <- check_choice(correction, c("graded", "paper"), call = call)
  level <- check_level(level, call = call)
  solve <- function(rows) {
    options <- list(correction = correction, level = level)
    cpp_set_information(scores = rows, options = options, runtime = runtime("Solving", call))
  }
  found <- on_distinct_rows(scores, function(rows) with_mean_reports(rows, solve))
  c(list(trials = scores$trials), found, list(
    chance = score_range(scores)$chance,
    below_chance = found$alpha < 0 & found$lower > 0,
    correction = rep(correction, nrow(scores)),
    conf_level = rep(level, nrow(scores))
  ))
}

#' Solve scores whose number of reports may be a mean
#'
#' A fractional mean is taken as a mixture of trials with the whole numbers on either side. Both
#' kinds lie the same share of the way from chance to the end of their range.
#' @param scores Data frame of complete rows from `check_scores()`.
#' @param solve Function from scores with whole numbers of reports to a list of columns.
#' @noRd
with_mean_reports <- function(scores, solve) {
  weight <- scores$reported - floor(scores$reported)
  mixed <- which(weight > 0)
  if (length(mixed) == 0L) {
    return(solve(scores))
  }
  means <- vctrs::vec_slice(scores, mixed)
  ends <- score_range(means)
  rising <- means$correct >= ends$chance
  reach <- function(ends) ifelse(rising, ends$highest, ends$lowest) - ends$chance
  share <- ifelse(reach(ends) == 0, 0, (means$correct - ends$chance) / reach(ends))
  at_whole <- function(reported) {
    means$reported <- reported
    ends <- score_range(means)
    means$correct <- pmin(pmax(ends$chance + share * reach(ends), ends$lowest), ends$highest)
    means$correct[share == 1] <- ifelse(rising, ends$highest, ends$lowest)[share == 1]
    means
  }
  fewer <- solve(vctrs::vec_assign(scores, mixed, at_whole(floor(means$reported))))
  more <- solve(at_whole(ceiling(means$reported)))
  Map(function(fewer, more) {
    low <- fewer[mixed]
    blend <- (1 - weight[mixed]) * low + weight[mixed] * more
    # Alpha is missing on a side where only one score is possible.
    replace(fewer, mixed, ifelse(is.na(low), more, ifelse(is.na(more), low, blend)))
  }, fewer, more)
}

#' Notes on the correction, the interval and scores below chance, for printing
#' @param x A result with the columns of `set_information()`.
#' @noRd
information_notes <- function(x) {
  below <- sum(x$below_chance, na.rm = TRUE)
  c(
    paste0(
      "Correction: ", paste(unique(x$correction), collapse = ", "), ". Exact ",
      format_levels(x$conf_level), " intervals."
    ),
    if (below > 0) {
      paste0(
        "Below chance: ", format_count(below), " of ", format_count(nrow(x)),
        ". Such scores carry information too; see below_chance."
      )
    }
  )
}
