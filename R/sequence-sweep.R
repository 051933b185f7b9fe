#' Stored information against the number of bins
#'
#' Figure 4 of Pevey, McDowell and Kessel (1992), for any data. More bins first resolve more
#' structure, and then inflate the plug-in value. The plot marks the limit of the paper's Eq. 16,
#' \eqn{\mathrm{bins} < \sqrt{\mathrm{pairs} / 10}}{bins < sqrt(pairs / 10)}.
#'
#' @inheritParams transition_matrix
#' @param x A vector of measurements, or a data frame: see [stored_information()].
#' @param sizes Whole numbers from 2 to 255: the numbers of bins to try.
#' @param bins The kind of bins and their range, such as `bins_linear(range = c(0, 5))`, or `NULL`
#'   for quantile bins. `sizes` takes the place of its `n`.
#' @param level Number between 0 and 1: the confidence level.
#' @return A data frame with a row for each group and size, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come `bins` (the size asked for),
#'   and `bits`, `plugin`, `pairs`, `se`, `lower`, `upper`, `missing`, `out_of_range`, `binning`,
#'   `conf_level` and `lag`, as in [stored_information()].
#' @family sequences
#' @examples
#' plot(bin_sweep(MASS::geyser$waiting, sizes = 2:12))
#' @export
bin_sweep <- function(x, sizes, lag = 1, bins = NULL, ..., value = NULL, session = NULL, by = NULL,
                      level = 0.95) {
  check_dots()
  sizes <- unique(as.integer(check_numbers(sizes, 2, most_bins, whole = TRUE)))
  lag <- check_lag(lag)
  level <- check_level(level)
  series <- as_series(x)
  check_measured(series, "bins to vary")
  check_result_size(series, length(sizes))
  bins <- as_bins(bins, series)
  if (bins$kind == "at") stop_input("{.fn bins_at} fixes its bins, so it cannot be swept.")

  workers <- runtime("Counting pairs")
  by_size <- lapply(sizes, function(size) {
    bins$n <- size
    cpp_stored_information(series, bins, lag, level, workers)
  })
  kept <- c("bits", "plugin", "pairs", "se", "lower", "upper", "missing", "out_of_range")
  columns <- lapply(stats::setNames(nm = kept), function(name) {
    as.vector(do.call(rbind, lapply(by_size, `[[`, name)))
  })
  settings <- list(binning = bins$label, conf_level = level, lag = lag)
  sequence_result(list(bins = sizes), columns, settings, series, "storedinfo_sweep")
}

#' Refuse symbols where only measurements make sense
#' @param series A series.
#' @param lacking String: what symbols do not have.
#' @param call Environment of the user's call.
#' @noRd
check_measured <- function(series, lacking, call = parent.frame()) {
  if (!is.null(series$symbols)) {
    stop_input(c(
      "The series must hold measurements: symbols have no {lacking}.",
      i = "Use {.fn stored_information} for symbols."
    ), call)
  }
}
