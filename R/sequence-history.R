#' What the last few values together tell about the next
#'
#' How far back does a series' memory reach? `bits` is what the last `depth` values, taken together,
#' tell about the next one. `gain` is what the oldest of them adds to the more recent ones. Memory
#' reaches as far as the deepest history whose gain is clearly above 0, and printing names that
#' depth.
#'
#' Bins hide part of the recent values, and an older value that reveals that part would seem to add
#' something. So for measurements the gain is found as in [transfer_entropy()], with the older value
#' as the source. It is then no longer the plain difference between two depths' `bits`.
#'
#' A history can show structure that no single lag does. If a value is long whenever the last two
#' differ, neither of them tells anything alone. The measure is also known as active information
#' storage. At depth 1 it equals [stored_information()] with the same bins.
#'
#' Each step of depth multiplies the table's cells by the number of bins, so deep histories need
#' long series. The default is therefore 4 bins, which need 256 values for depth 3 and 4,096 for
#' depth 5. A depth that the data cannot fill gives `NA` for `bits`, though a measurement's `gain`
#' needs only 64 values at any depth. Symbols and bins of your own give a number, which reads too
#' low if printing flags the tables as sparse.
#'
#' Under a `future` plan, groups go to its workers: see [storedinfo-package].
#'
#' @inheritParams stored_information
#' @param depths Whole numbers from 1 to 100: the lengths of history.
#' @return A data frame with a row for each group and depth, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `depth`;
#'   * `bits`, `se`, `lower`, `upper`: what the whole history tells, with its uncertainty;
#'   * `gain`, `gain_se`, `gain_lower`, `gain_upper`: what its oldest value adds;
#'   * `entropy_rate`: the bits of the next value that the history leaves unexplained;
#'   * `histories`: the most distinct histories in any one table;
#'   * `plugin`, `pairs` and the other columns of [stored_information()].
#' @family sequences
#' @examples
#' long <- MASS::geyser$duration > 3
#' history_information(long, depths = 1:4)
#' plot(history_information(long, depths = 1:4))
#' @export
history_information <- function(x, depths = 1:3, bins = NULL, ..., value = NULL, session = NULL,
                                by = NULL, within = "session", given = NULL, level = 0.95) {
  call <- environment()
  check_dots(call)
  depths <- check_lags(depths, "depths", most = 100, call = call)
  level <- check_level(level, call = call)
  within <- check_within(within, call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), enquo(given), call)
  check_result_size(input, length(depths), call)
  bins <- resolve_bins(bins, input, call, default_joint_bins)
  columns <- across_groups(
    input, cpp_history_information,
    bins = bins, within = within, depths = depths, level = level,
    label = "Counting histories", call = call
  )
  settings <- c(binned_settings(bins, within, input), conf_level = level)
  sequence_result(
    list(depth = depths), columns, settings, input, "storedinfo_history", call,
    variables = depths + 1
  )
}
