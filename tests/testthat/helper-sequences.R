# Plain-R references for the sequence functions, written from the formulas.

geyser_waits <- function() {
  testthat::skip_if_not_installed("MASS")
  MASS::geyser$waiting
}

simulate_ar <- function(n, phi) {
  noise <- stats::rnorm(n, sd = sqrt(1 - phi^2))
  as.numeric(stats::filter(noise, phi, "recursive", init = stats::rnorm(1)))
}

# Each value is the parity of the last two, flipped with probability `flip`.
simulate_parity <- function(n, flip) {
  x <- c(0, 1, stats::rbinom(n - 2, 1, flip))
  for (i in 3:n) x[i] <- (x[i] + x[i - 1] + x[i - 2]) %% 2
  x == 1
}

quantile_codes <- function(x, bins) {
  x[!is.finite(x)] <- NA
  findInterval(x, stats::quantile(x, seq_len(bins - 1) / bins, na.rm = TRUE)) + 1L
}

reference_table <- function(codes, lag, bins = max(codes, na.rm = TRUE), session = NULL) {
  from <- seq_len(max(0, length(codes) - lag))
  if (!is.null(session)) {
    run <- cumsum(c(TRUE, session[-1] != session[-length(session)]))
    from <- from[run[from] == run[from + lag]]
  }
  matrix(tabulate(codes[from] + bins * (codes[from + lag] - 1L), bins^2), bins)
}

reference_plugin <- function(counts) {
  joint <- counts / sum(counts)
  sum((joint * log2(joint / outer(rowSums(joint), colSums(joint))))[joint > 0])
}

reference_corrected <- function(counts) {
  f <- function(n) ifelse(n > 1, n * (log(n) - (n - 1) * log1p(-1 / pmax(n, 2))), 0)
  pairs <- sum(counts)
  by_chance <- Vectorize(function(row, column) {
    values <- 0:min(row, column)
    sum(f(values) * stats::dhyper(values, row, pairs - row, column))
  })
  (sum(f(counts)) - sum(outer(rowSums(counts), colSums(counts), by_chance))) / (pairs * log(2))
}

# Information given some states: each state's own estimate, weighted by its events.
reference_conditional <- function(source, target, known, estimate = reference_corrected) {
  events <- which(stats::complete.cases(source, target, known))
  slices <- split(events, known[events], drop = TRUE)
  bits <- vapply(slices, function(own) estimate(unclass(table(source[own], target[own]))), 0)
  stats::weighted.mean(bits, lengths(slices))
}

# The value some events before each one.
earlier <- function(x, lag) x[replace(seq_along(x) - lag, seq_len(lag), NA)]

in_single_precision <- function(x) readBin(writeBin(x, raw(), size = 4), 0, length(x), size = 4)

# The bin of each value but the last, as the package sees them.
bin_counts <- function(x, bins) {
  cells <- transition_matrix(x, bins = bins)
  as.vector(tapply(cells$count, cells$from, sum))
}

# Results are compared without the columns that name their settings.
numbers_of <- function(result) {
  table <- as.data.frame(result)
  table[vapply(table, is.numeric, NA)]
}

with_portable_kernels <- function(code) {
  allowed <- storedinfo:::cpp_allow_avx2(FALSE)
  on.exit(storedinfo:::cpp_allow_avx2(allowed))
  code
}

# Every function that takes a series, with small settings.
series_functions <- list(
  stored_information = function(...) stored_information(..., lags = 1:2),
  transition_matrix = transition_matrix,
  iterated_information = function(...) iterated_information(..., lags = 1:2),
  bin_sweep = function(...) bin_sweep(..., sizes = 2:3),
  stored_information_test = function(...) {
    withr::with_seed(1, stored_information_test(..., lags = 1:2, surrogates = 19))
  },
  history_information = function(...) history_information(..., depths = 1:2),
  local_information = function(...) suppressMessages(local_information(...)),
  stored_information_knn = function(...) stored_information_knn(..., lags = 1:2)
)

# The whole estimator in plain R.
reference_estimator <- function() {
  functions <- new.env(parent = asNamespace("stats"))
  sys.source(testthat::test_path("reference", "estimator.R"), functions)
  functions
}

# Some runs of sessions whose means differ, as the groups of one table.
differing_sessions <- function(phi, size, sessions, runs = 1, spread = 0.5) {
  session <- rep(seq_len(sessions * runs), each = size)
  x <- simulate_ar(length(session), phi) + stats::rnorm(sessions * runs, 0, spread)[session]
  data.frame(x, session, run = (session - 1) %/% sessions)
}

by_run <- function(data, analyse = stored_information, ...) {
  analyse(data$x, ..., session = data$session, by = data$run)
}

# The information between neighbours of a Gaussian autoregression, in 8 quantile bins.
gaussian_truth <- function(phi) {
  earlier <- stats::qnorm(stats::ppoints(8000))
  below <- stats::pnorm(outer(-phi * earlier, stats::qnorm(0:8 / 8), "+") / sqrt(1 - phi^2))
  reference_plugin(rowsum(below[, -1] - below[, -9], rep(1:8, each = 1000)))
}
