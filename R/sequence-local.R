#' The stored information of each event
#'
#' Shows where in a session the structure lies. A value in bin \eqn{j}, `lag` events after one in
#' bin \eqn{i}, gets \deqn{\log_2 \frac{P(j \mid i)}{p(j)},}{log2(P(j | i) / p(j)),} which is Eq. 7
#' of Pevey, McDowell and Kessel (1992) without its stray minus sign. It is positive where the
#' earlier value made this one more likely, and negative where it misled. A group's mean is the
#' `plugin` value of [stored_information()], and shares its upward bias.
#'
#' @inheritParams transition_matrix
#' @return A numeric vector in bits, with one value for each element or row of `x`, in its order.
#'   Each pair's value stands at its later event, and events that end no pair have `NA`.
#' @family sequences
#' @examples
#' local <- local_information(MASS::geyser$waiting)
#' mean(local, na.rm = TRUE)
#' plot(local, type = "h", xlab = "Eruption", ylab = "Local information (bits)")
#' @export
local_information <- function(x, lag = 1, bins = NULL, ..., value = NULL, session = NULL,
                              by = NULL) {
  check_dots()
  lag <- check_lag(lag)
  series <- as_series(x)
  bins <- resolve_bins(bins, series, lag)
  local <- cpp_local_information(series, bins, lag, runtime("Counting pairs"))
  warn_no_pairs(local$pairs, series, lag)
  if (is.null(series$rows)) {
    return(local$values)
  }
  replace(rep(NA_real_, series$size), series$rows, local$values)
}
