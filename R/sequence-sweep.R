#' Stored information against the number of bins
#'
#' Does a finding depend on the number of bins? This repeats [stored_information()] for several
#' numbers, as in Figure 4 of Pevey, McDowell and Kessel (1992). More bins resolve more structure,
#' so `bits` rises and then levels off, while the plain formula (`plugin`) keeps rising with its
#' bias. Use the sweep to check a result, not to choose the bins that give the largest one.
#'
#' The plot marks where the tables fall to 10 pairs a cell. That is the paper's rule of thumb (its
#' Eq. 16) for the plain formula; `bits` holds down to about 2.
#'
#' @inheritParams stored_information
#' @param x A vector of measurements, or a data frame: see [stored_information()].
#' @param sizes Whole numbers from 2 to 255: the numbers of bins to try.
#' @param lag Whole number from 1.
#' @param bins The kind of bins and their range, such as `bins_linear(range = c(0, 5))`, or `NULL`
#'   for quantile bins. `sizes` takes the place of its `n`.
#' @return A data frame with a row for each group and size, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels comes `bins`, the size asked for.
#'   The other columns are those of [stored_information()].
#' @family sequences
#' @examples
#' plot(bin_sweep(MASS::geyser$waiting, sizes = 2:12))
#' @export
bin_sweep <- function(x, sizes, lag = 1, bins = NULL, ..., value = NULL, session = NULL, by = NULL,
                      within = "session", given = NULL, level = 0.95) {
  call <- environment()
  check_dots(call)
  sizes <- unique(as.integer(check_numbers(sizes, 2, most_bins, whole = TRUE, call = call)))
  lag <- check_lag(lag, call)
  level <- check_level(level, call = call)
  within <- check_within(within, call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), enquo(given), call)
  check_measured(input, "bins to vary", call)
  check_result_size(input, length(sizes), call)
  bins <- as_bins(bins, input, call)
  if (bins$kind == "at") stop_input("{.fn bins_at} fixes its bins, so it cannot be swept.", call)

  workers <- runtime("Counting pairs", call)
  by_size <- lapply(sizes, function(size) {
    bins[c("n", "by_default")] <- list(size, FALSE)
    cpp_stored_information(input, bins, within, lag, level, workers)
  })
  kept <- setdiff(c("bits", "plugin", "pairs", names(by_size[[1L]])), c("normalized", "bins"))
  columns <- lapply(stats::setNames(nm = kept), function(name) {
    as.vector(do.call(rbind, lapply(by_size, `[[`, name)))
  })
  settings <- c(binned_settings(bins, within, input), conf_level = level, lag = lag)
  settings$bins_asked <- NULL
  sequence_result(list(bins = sizes), columns, settings, input, "storedinfo_sweep", call)
}
