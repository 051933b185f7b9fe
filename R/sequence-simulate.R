#' Simulate a series from a transition matrix
#'
#' Draws a series in which each value depends only on the one `lag` events before, with the
#' matrix's probabilities. It shows what behaviour would look like if that map were the whole story.
#' Whatever the real series has and the simulated one lacks, such as long bouts or information at
#' later lags, needs more than one step of memory. To test that, use [stored_information_test()].
#'
#' A map knows only which bin a value is in, so each simulated value is the mean of the real values
#' in its bin. The series then keeps the real mean and, if it is long, stores the map's information:
#' the `plugin` value of [stored_information()] with `within = "record"`. With `spread = TRUE`,
#' values fill their bins instead, with the most even distribution that has the same mean. Analyse
#' those with the map's own edges, through [bins_at()].
#'
#' The first value is drawn from the histogram. So is the one after a bin in which the real series
#' stopped, as often as it stopped there.
#'
#' @param object One group's result from [transition_matrix()].
#' @param nsim Whole number: how many series to draw.
#' @param seed `NULL` to follow [set.seed()], or a whole number that seeds this call alone.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param length Whole number: the values in each series. By default it gives as many pairs as the
#'   map was made from. All the series together may hold 1e8 values.
#' @param spread Logical: should values vary inside their bins?
#' @return A numeric vector in the data's units, or a factor of symbols. With `nsim` above 1, a data
#'   frame with a column for each series.
#' @family sequences
#' @examples
#' map <- transition_matrix(MASS::geyser$waiting, bins = 4)
#' waits <- simulate(map, length = 10000, seed = 1)
#' head(waits)
#' stored_information(waits, lags = 1:4)
#' @exportS3Method stats::simulate storedinfo_transitions
simulate.storedinfo_transitions <- function(object, nsim = 1, # nolint: object_name_linter. S3.
                                            seed = NULL, ..., length = NULL, spread = FALSE) {
  check_dots()
  call <- current_env()
  nsim <- check_number(nsim, 1, most_simulations, whole = TRUE)
  spread <- check_flag(spread)
  map <- chain_of(object, call)
  size <- length %||% (map$pairs + map$lag)
  size <- check_number(size, 1, most_simulated_values, whole = TRUE, arg = "length")
  if (size * nsim > most_simulated_values) {
    stop_input(
      "{.arg length} times {.arg nsim} may be at most {format_count(most_simulated_values)}."
    )
  }
  if (!is.null(seed)) {
    seed <- check_number(seed, -.Machine$integer.max, .Machine$integer.max, whole = TRUE)
    withr::local_seed(seed)
  }
  drawn <- lapply(seq_len(nsim), function(i) {
    states <- cpp_draw_chain(map$weights, map$histogram, map$lag, size, draw_seed(), runtime())
    if (spread && !is.factor(map$values)) spread_values(map, states) else map$values[states]
  })
  if (nsim == 1) drawn[[1L]] else new_data_frame(stats::setNames(drawn, paste0("sim_", 1:nsim)))
}

# The values take 800 MB, and each simulation is a column of its own.
most_simulated_values <- 1e8
most_simulations <- 1e5

#' A transition matrix as a chain to draw from
#' @param object The user's result.
#' @param call Environment of the user's call.
#' @return List: `weights`, the probabilities out of each state in turn; each state's `histogram`
#'   share, typical `values`, and `lower` and `upper` edge; and the map's `lag` and `pairs`.
#' @noRd
chain_of <- function(object, call) {
  needs <- c(
    "from", "to", "count", "probability", "minimum", "to_lower", "to_upper", "pairs", "lag"
  )
  cells <- checked_table(object, needs, "The simulation", call)
  check_one_map(cells, "object", call)
  bins <- cells[!duplicated(cells$to), ]
  at <- cbind(match(cells$to, bins$to), match(cells$from, bins$to))
  if (anyNA(at) || !setequal(cells$from, bins$to)) {
    stop_input("{.arg object} has lost some of its bins: simulate from the whole matrix.", call)
  }
  probabilities <- c(cells$probability, bins$minimum)
  if (any(probabilities < 0 | probabilities > 1, na.rm = TRUE)) {
    stop_input("{.arg object} has probabilities outside 0 to 1.", call)
  }
  if (!isTRUE(sum(bins$minimum) > 0)) stop_input("{.arg object} holds no pairs to draw from.", call)
  weights <- replace(matrix(0, nrow(bins), nrow(bins)), at, cells$probability)
  weights[is.na(weights)] <- 0
  # A bin that was entered more often than it was left is where the series stopped. Starting afresh
  # that often keeps the chain from being trapped there.
  counts <- replace(0 * weights, at, cells$count)
  stopped <- pmax(rowSums(counts) - colSums(counts), 0) / pmax(rowSums(counts), 1)
  stopped[colSums(weights) == 0] <- 1
  weights <- t(t(weights) * (1 - stopped)) + outer(bins$minimum, stopped)
  means <- bins[["to_mean"]] %||% saved_bin_means(bins)
  list(
    weights = weights, histogram = bins$minimum, lower = bins$to_lower, upper = bins$to_upper,
    values = if (is.factor(bins$to)) bins$to else means, pairs = cells$pairs[[1L]],
    lag = check_number(cells$lag[[1L]], 1, .Machine$integer.max, TRUE, "lag", call)
  )
}

#' Refuse the cells of several matrices
#' @param cells Data frame with `from` and `to`.
#' @param arg String that names it.
#' @inheritParams chain_of
#' @noRd
check_one_map <- function(cells, arg, call) {
  if (vctrs::vec_duplicate_any(cells[c("from", "to")])) {
    stop_input("{.arg {arg}} holds several matrices: take the rows of one group first.", call)
  }
}

#' Draw values inside their bins from a truncated exponential, the most even with a given mean
#' @param map List from `chain_of()`.
#' @param states Integer vector: each value's bin.
#' @noRd
spread_values <- function(map, states) {
  width <- map$upper - map$lower
  middle <- (map$values - map$lower) / width
  open <- which(is.finite(width) & pmin(middle, 1 - middle) > 1e-9)
  rate <- rep(NA_real_, length(width))
  rate[open] <- vapply(pmin(middle, 1 - middle)[open], function(mean) {
    excess <- function(rate) 1 / rate - 1 / expm1(rate) - min(mean, 0.4999)
    stats::uniroot(excess, c(1e-4, 2 / mean), tol = 1e-8)$root
  }, 0)
  rate <- rate[states]
  inside <- -log1p(stats::runif(length(states)) * expm1(-rate)) / rate
  inside <- ifelse(middle[states] > 0.5, 1 - inside, inside)
  ifelse(is.na(rate), map$values[states], map$lower[states] + width[states] * inside)
}
