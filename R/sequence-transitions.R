#' The transition matrix: what follows what
#'
#' Counts how often each bin leads to each other bin, `lag` events later. Use it to see the shape
#' of a dependence that [stored_information()] has found. Each row of the matrix is the distribution
#' of the later value after one bin. The less the rows resemble the plain histogram, the more
#' information the series stores.
#'
#' `residual` shows which transitions carry the structure. It says how many standard errors a count
#' lies above or below what chance would give. About one cell in twenty passes 2 or -2 by chance, so
#' look for a pattern, or for values beyond 3.
#'
#' All of a group's sessions go into one table, and no pair spans two of them. Chance keeps each
#' session's own mix of values, as in [stored_information()], so differences between sessions do not
#' colour the residuals. They do raise the probabilities near the diagonal, and so does drift. To
#' see one session alone, name the session in `by`. [simulate()][simulate.storedinfo_transitions]
#' draws a new series from the matrix.
#'
#' @section Plots:
#' `plot(x, type = "heatmap", from = NULL)` draws one of these:
#' * `"heatmap"` shows the probabilities. Every bin is drawn at one size, and the axes are labelled
#'   with the bins' edges, in the data's units.
#' * `"residuals"` shows the residuals in the same way.
#' * `"distribution"` shows the histogram, with the bins numbered in `from` marked (the 1992 paper's
#'   Figure 2). A long tail gets a logarithmic axis.
#' * `"conditional"` shows the rows in `from`, each over the histogram (its Figure 3). By default
#'   these are the rows of the 10th, 50th and 90th percentiles.
#'
#' Up to 12 groups get a panel each, and more are averaged. `panel = schedule` gives the mean map of
#' each schedule. With `along` or `colour`, each transition's probability is plotted across groups,
#' as in [plot()][plot.storedinfo_result].
#'
#' @inheritParams stored_information
#' @param lag Whole number from 1.
#' @return A data frame with a row for each group and cell. After the group's labels come:
#'   * `from`, `to`: bin numbers, or the symbols as factors;
#'   * `count`: the pairs in the cell;
#'   * `probability`: of `to` given `from` (`NA` if `from` starts no pair);
#'   * `minimum`: the probability of `to`, given nothing, which Shaw calls the minimum information
#'     distribution;
#'   * `expected`, `residual`: the count by chance, and the adjusted residual. With one session
#'     these are those of [chisq.test()];
#'   * `from_lower`, `from_upper`, `to_lower`, `to_upper`: the bins' edges (`NA` for symbols);
#'   * `to_mean`: the mean of the values in the bin `to` (`NA` for symbols);
#'   * `pairs`, `lag` and the columns about the bins: as in [stored_information()].
#'
#'   `as.matrix()` gives one group's probabilities, with `from` in rows.
#' @family sequences
#' @examples
#' waits <- transition_matrix(MASS::geyser$waiting, bins = 5)
#' round(as.matrix(waits), 2)
#' subset(waits, residual > 3)
#' plot(waits)
#' plot(waits, type = "residuals")
#' plot(waits, type = "conditional", from = c(1, 4))
#' @export
transition_matrix <- function(x, lag = 1, bins = NULL, ..., value = NULL, session = NULL,
                              by = NULL) {
  call <- environment()
  check_dots(call)
  lag <- check_lag(lag, call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), call = call)
  bins <- resolve_bins(bins, input, call)
  symbols <- input$series[[1L]]$symbols
  check_result_size(input, max(bins$n, length(symbols))^2, call)
  columns <- cpp_transition_matrix(input, bins, lag, runtime("Counting pairs", call))
  first <- columns$from == 1L & columns$to == 1L
  warn_groups(list(lack = as.integer(columns$pairs[first] == 0)), input, lag)
  if (!is.null(symbols)) columns <- name_symbols(columns, symbols)
  settings <- c(binned_settings(bins, each_session, input), lag = lag)
  keys <- if (length(input$keys)) vctrs::vec_slice(input$keys, cumsum(first))
  columns <- c(columns, lapply(settings, rep_len, length(first)))
  new_result(columns, "storedinfo_transitions", keys, call)
}

#' @param columns Named list from C++, where the bin of symbol i starts at i.
#' @param symbols Character vector.
#' @noRd
name_symbols <- function(columns, symbols) {
  symbols <- factor(symbols, symbols)
  columns$from <- symbols[columns$from_lower]
  columns$to <- symbols[columns$to_lower]
  measured <- c("from_lower", "from_upper", "to_lower", "to_upper", "to_mean")
  columns[measured] <- list(rep(NA_real_, length(columns$from)))
  columns
}

#' @export
as.matrix.storedinfo_transitions <- function(x, ...) {
  if (!all(c("from", "to", "probability") %in% names(x))) {
    return(NextMethod())
  }
  check_one_map(as.data.frame(x), "x", current_env())
  states <- list(from = sort(unique(x$from)), to = sort(unique(x$to)))
  probabilities <- array(NA_real_, unname(lengths(states)), lapply(states, as.character))
  probabilities[cbind(match(x$from, states$from), match(x$to, states$to))] <- x$probability
  probabilities
}
