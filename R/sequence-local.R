#' The stored information of each event
#'
#' Where in a session does the structure lie? Each event gets the bits that the value `lag` events
#' earlier told about it. The value is positive if the earlier value made this one more likely, and
#' negative if it misled. A group's values average to the `bits` of [stored_information()].
#'
#' Single values are very noisy. Average them over something of interest, such as the time in the
#' session or the position after food, and do not test them as if they were independent.
#'
#' @inheritParams stored_information
#' @param lag Whole number from 1.
#' @param corrected Logical. `TRUE` corrects the values as `bits` is. `FALSE` gives the plain
#'   \eqn{\log_2 (P(j \mid i) / p(j))}{log2(P(j | i) / p(j))} for a value in bin \eqn{j} after one
#'   in bin \eqn{i}, which averages to `plugin`. That is Eq. 7 of Pevey, McDowell and Kessel (1992),
#'   without its misprinted minus sign. With sessions, \eqn{p(j)} is what chance gives in each.
#' @return A numeric vector in bits, with one value for each element or row of `x`, in its order.
#'   Each pair's value stands at its later event, and events that end no pair have `NA`.
#' @family sequences
#' @examples
#' local <- local_information(MASS::geyser$waiting)
#' mean(local, na.rm = TRUE)
#' plot(local, type = "h", xlab = "Eruption", ylab = "Local information (bits)")
#' @export
local_information <- function(x, lag = 1, bins = NULL, ..., value = NULL, session = NULL,
                              by = NULL, within = "session", given = NULL, corrected = TRUE) {
  call <- environment()
  check_dots(call)
  lag <- check_lag(lag, call)
  within <- check_within(within, call)
  corrected <- check_flag(corrected, call = call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), enquo(given), call)
  bins <- resolve_bins(bins, input, call)
  # A vector has no printed notes in which to say this.
  if (endsWith(bins$label, fewer_bins_suffix)) {
    rlang::inform(paste0("The data are too few for the default bins, so ", bins$n, " were used."))
  }
  local <- cpp_local_information(
    input, bins, within, lag, corrected, runtime("Counting pairs", call)
  )
  # The plain values need only a pair.
  if (!corrected) local$groups$lack <- as.integer(local$groups$pairs == 0)
  warn_groups(local$groups, input, lag)
  restore_rows(local$values, input)
}
