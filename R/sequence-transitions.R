#' The transition matrix of a series
#'
#' How often each bin leads to each other bin, `lag` events later. Row \eqn{i} is the conditional
#' distribution \eqn{P(j \mid i) = N_{ij} / \sum_j N_{ij}}{P(j | i) = N[i, j] / sum(N[i, ])}. The
#' less the rows resemble the plain histogram, which Shaw calls the minimum information
#' distribution, the more information the series stores.
#'
#' @section Plots:
#' `plot(x, type = "heatmap", from = NULL)` draws one of:
#' * `"heatmap"`: the whole matrix;
#' * `"distribution"`: the histogram, with the bins in `from` marked (the paper's Figure 2);
#' * `"conditional"`: the rows in `from`, each over the histogram (its Figure 3). By default these
#'   are the rows at the quartiles.
#'
#' @inheritParams stored_information
#' @param lag Whole number from 1.
#' @return A data frame with a row for each group and cell. After the group's labels come:
#'   * `from`, `to`: bin numbers, or the symbols as factors;
#'   * `count`: the pairs in the cell;
#'   * `probability`: of `to` given `from` (`NA` if `from` starts no pair);
#'   * `minimum`: the probability of `to`, given nothing;
#'   * `from_lower`, `from_upper`, `to_lower`, `to_upper`: the bins' edges (`NA` for symbols);
#'   * `pairs`, `bins`, `missing`, `out_of_range`, `binning`, `lag`: as in [stored_information()].
#'
#'   `as.matrix()` gives one group's probabilities, with `from` in rows.
#' @family sequences
#' @examples
#' waits <- transition_matrix(MASS::geyser$waiting, bins = bins_linear(5, c(40, 110)))
#' round(as.matrix(waits), 2)
#' plot(waits)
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
  warn_groups(columns$pairs[first] == 0, columns$pairs[first], input, lag)
  if (!is.null(symbols)) columns <- name_symbols(columns, symbols)
  settings <- c(binned_settings(bins, whole_record, input), lag = lag)
  keys <- if (length(input$keys)) vctrs::vec_slice(input$keys, cumsum(first))
  columns <- c(columns, lapply(settings, rep_len, length(first)))
  new_result(columns, "storedinfo_transitions", keys, call)
}

edge_columns <- c("from_lower", "from_upper", "to_lower", "to_upper")

#' @param columns Named list from C++, where the bin of symbol i starts at i.
#' @param symbols Character vector.
#' @noRd
name_symbols <- function(columns, symbols) {
  symbols <- factor(symbols, symbols)
  columns$from <- symbols[columns$from_lower]
  columns$to <- symbols[columns$to_lower]
  columns[edge_columns] <- list(rep(NA_real_, length(columns$from)))
  columns
}

#' @export
as.matrix.storedinfo_transitions <- function(x, ...) {
  if (!all(c("from", "to", "probability") %in% names(x))) {
    return(NextMethod())
  }
  if (vctrs::vec_duplicate_any(as.data.frame(x)[c("from", "to")])) {
    stop_input("{.arg x} holds several matrices: take the rows of one group first.")
  }
  states <- list(from = sort(unique(x$from)), to = sort(unique(x$to)))
  probabilities <- array(NA_real_, unname(lengths(states)), lapply(states, as.character))
  probabilities[cbind(match(x$from, states$from), match(x$to, states$to))] <- x$probability
  probabilities
}
