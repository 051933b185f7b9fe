#' Stored information: what one value tells about a later one
#'
#' Shaw's stored information (Pevey, McDowell and Kessel, 1992) is the mutual information between a
#' binned value and the one `lag` events later. It is 0 for independent values, 1 bit for a series
#' that alternates, and 2 bits for a cycle of four.
#'
#' @section The estimate:
#' Count the \eqn{n} pairs into a table \eqn{N}. Its rows give the transition matrix
#' \eqn{P(j \mid i)}{P(j | i)} and its margins give \eqn{p}. The paper's Eq. 8 is then `plugin`:
#' \deqn{I = \sum_{i,j} p(i) P(j \mid i) \log_2 \frac{P(j \mid i)}{p(j)}.}{
#'   I = sum p(i) P(j | i) log2(P(j | i) / p(j)).}
#' That reads too high: by 0.05 bit on pure noise, with 5,000 values in 20 bins. `bits` is the
#' jackknife estimate less its exact mean under independence. With
#' \eqn{f(c) = c (c \ln c - (c - 1) \ln(c - 1))}{f(c) = c (c ln c - (c - 1) ln(c - 1))}, and
#' \eqn{H} hypergeometric with the table's margins,
#' \deqn{\mathrm{bits} = \frac{1}{n \ln 2} \sum_{i,j} \left( f(N_{ij}) - E f(H_{ij}) \right).}{
#'   bits = sum (f(N[i, j]) - E f(H[i, j])) / (n ln 2).}
#' It uses no random numbers. It can be slightly negative, and stays so, so that averages are fair.
#' Strong dependence with many nearly empty cells can pull it about 0.01 bit low.
#'
#' @section The interval:
#' Pairs overlap and depend on each other, so `se` comes from how the pairs' influences on the
#' estimate differ between consecutive blocks of the series. It uses 16 blocks or 8, whichever
#' varies more; under 1,024 pairs, if 8 do, it tries 4 as well. The table's chi-squared noise is
#' counted once. The interval reaches a t quantile (7 degrees of freedom) of standard errors beyond
#' both `bits` and the plain jackknife, which part only in sparse tables. It stops at 0.
#'
#' A drifting response rate also stores information, and widens the interval.
#' [stored_information_test()] tells drift from memory.
#'
#' @section Sessions, gaps and groups:
#' `by` gives one analysis a group, in sorted order. Within a group, a session ends wherever
#' `session` changes, and no pair spans two sessions. A missing or out-of-range value is a gap: it
#' keeps its place, joins no pair and splices none. A row with no value and no labels is a blank
#' row, and is skipped. Fewer than 4 pairs give `NA` and one warning.
#'
#' Numbers that arrived as text, such as `"1,25"` or `"1.2 s"`, are an error. Whole-number codes are
#' symbols if they come as a factor, or as text with at most 12 of them.
#'
#' @param x A vector of measurements (numeric, `ts`, or `difftime`, which is read in seconds), a
#'   vector of at most 255 symbols (factor, character or logical), or a data frame.
#' @param lags Whole numbers from 1; at most 10,000 of them.
#' @param bins A number of quantile bins, a call such as [bins_linear()], or `NULL` to let the data
#'   decide. Symbols take none.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param value For a data frame, the column that holds the series (tidyselect).
#' @param session,by For a data frame, the columns that label sessions and groups (tidyselect);
#'   dplyr groups count as `by`. For a vector, a vector of labels or a list of them. An unnamed
#'   `by` vector gives the column `group`.
#' @param level Number between 0 and 1: the confidence level.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `bits`, `se`, `lower`, `upper`: the corrected estimate, its standard error and interval;
#'   * `plugin`: Eq. 8 with no correction;
#'   * `normalized`: `bits` over the entropy of the later value (`NA` if that is 0);
#'   * `pairs`: how many were counted;
#'   * `bins`, `missing`, `out_of_range`, `binning`, `conf_level`: the group's number of bins, its
#'     values left out, and the settings.
#' @references Pevey, M. E., McDowell, J. J, and Kessel, R. (1992). Shaw's stored information as a
#'   quantitative measure of sequential structure. *Behavior Research Methods, Instruments, &
#'   Computers*, 24(2), 228-237.
#' @family sequences
#' @examples
#' # Old Faithful alternates long and short waits.
#' waits <- stored_information(MASS::geyser$waiting, lags = 1:6)
#' waits
#' plot(waits)
#'
#' # One analysis a beaver, with no pair across midnight.
#' beavers <- rbind(cbind(beaver1, beaver = 1), cbind(beaver2, beaver = 2))
#' stored_information(beavers, lags = 1:2, value = temp, session = day, by = beaver)
#' @export
stored_information <- function(x, lags = 1, bins = NULL, ..., value = NULL, session = NULL,
                               by = NULL, level = 0.95) {
  check_dots()
  lags <- check_lags(lags)
  level <- check_level(level)
  series <- as_series(x)
  check_result_size(series, length(lags))
  bins <- resolve_bins(bins, series, lags)
  columns <- cpp_stored_information(series, bins, lags, level, runtime("Counting pairs"))
  settings <- list(binning = bins$label, conf_level = level)
  sequence_result(list(lag = lags), columns, settings, series, "storedinfo_lags")
}
