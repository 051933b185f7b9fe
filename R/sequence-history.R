#' What the last few values together tell about the next
#'
#' A series can hide structure from every single lag: if each value is the parity of the last two,
#' neither tells anything alone. This measures the mutual information between a history of
#' \eqn{d} values and the next one, known as active information storage,
#' \deqn{A_d = I(X_{t-d}, \ldots, X_{t-1}; X_t),}{A[d] = I(X[t - d], ..., X[t - 1]; X[t]),}
#' with the correction and interval of [stored_information()]. Depth 1 is its lag 1.
#'
#' A table has \eqn{\mathrm{bins}^{d + 1}}{bins^(d + 1)} cells, so the default bins are the most
#' that keep more than 10 pairs a cell at the deepest history. Memory follows the histories that
#' occur, and needs 4 bytes a value besides.
#'
#' Printing names the depth that the data support: the deepest whose `gain` exceeds 3 standard
#' errors, among those with more than 10 pairs a cell over the histories seen. Under a `future`
#' plan, groups go to its workers: see [storedinfo-package].
#'
#' @inheritParams stored_information
#' @param depths Whole numbers from 1 to 100: the lengths of history.
#' @return A data frame with a row for each group and depth, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `depth`;
#'   * `bits`: the corrected estimate;
#'   * `gain`: `bits` less its value for a history one step shorter, asked for or not;
#'   * `entropy_rate`: the bits of the next value that the history leaves unexplained;
#'   * `plugin`, `pairs`, `se`, `lower`, `upper`: as in [stored_information()];
#'   * `gain_se`: the standard error of `gain`;
#'   * `histories`: how many distinct ones were seen;
#'   * `bins`, `missing`, `out_of_range`, `binning`, `conf_level`.
#' @family sequences
#' @examples
#' long <- MASS::geyser$duration > 3
#' history_information(long, depths = 1:4)
#' plot(history_information(long, depths = 1:4))
#' @export
history_information <- function(x, depths = 1:3, bins = NULL, ..., value = NULL, session = NULL,
                                by = NULL, level = 0.95) {
  check_dots()
  depths <- check_lags(depths, "depths", most = 100)
  level <- check_level(level)
  series <- as_series(x)
  check_result_size(series, length(depths))
  bins <- resolve_bins(bins, series, depths, history = TRUE)
  columns <- across_groups(
    series, cpp_history_information,
    bins = bins, depths = depths, level = level, label = "Counting histories"
  )
  settings <- list(binning = bins$label, conf_level = level)
  sequence_result(list(depth = depths), columns, settings, series, "storedinfo_history")
}
