#' What one series tells about another, lag by lag
#'
#' Cross information is the mutual information between a value of one series and the value of
#' another `lag` events later. It is 0 if they are unrelated, and it finds any kind of relation, not
#' only a straight line. Read the profile as you would a cross-correlation: a peak at a positive lag
#' means that `from` comes first, and a peak at a negative lag that `to` does.
#'
#' A series with memory of its own spreads a peak over nearby lags, on both sides of 0. So a value
#' at a positive lag does not show that `from` adds anything to what `to` already tells about
#' itself. [transfer_entropy()] answers that question. For trains of event times, use
#' [event_transfer()].
#'
#' The bins, the correction, and the handling of sessions, gaps and `given` are those of
#' [stored_information()], which is the cross information of a series with itself. Two smooth series
#' hold few independent values, and so seem to share information by chance. So the mean over 15
#' evenly spaced rotations of `from` within its sessions is taken off. A relation between two strict
#' cycles survives rotation, and therefore reads 0.
#'
#' @inheritSection transfer_entropy The test
#' @inheritSection transfer_entropy Limits
#' @inheritParams transfer_entropy
#' @param lags Whole numbers, which may be negative or 0; at most 10,000 of them.
#' @inherit transfer_entropy return
#' @family two series
#' @examples
#' # The second series echoes the size of the first, three events later. Their correlation is 0.
#' set.seed(1)
#' x <- rnorm(2000)
#' y <- c(0, 0, 0, abs(x[1:1997])) + rnorm(2000)
#' profile <- cross_information(x, y, lags = -5:5, surrogates = 199)
#' profile
#' plot(profile)
#' @export
cross_information <- function(x, y = NULL, lags = 0, bins = NULL, ..., from = NULL, to = NULL,
                              given = NULL, session = NULL, by = NULL, within = "session",
                              surrogates = 0, level = 0.95) {
  call <- environment()
  check_dots(call)
  options <- list(
    lags = check_lags(lags, least = -.Machine$integer.max, call = call),
    within = check_within(within, call), level = check_level(level, call = call)
  )
  input <- read_pairs(x, y, enquo(from), enquo(to), enquo(session), enquo(by), enquo(given), call)
  options$bins <- resolve_bins(bins, input, call)
  binned_flows(input, cpp_cross_information, options, surrogates, NULL, "storedinfo_cross", call, 2)
}
