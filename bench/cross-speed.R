# The two-series functions beside RTransferEntropy, as ratios from one run.
source("bench/timing.R")
source("tests/testthat/helper-cross.R")
set.seed(2000)

# Four symbols of equal counts, as whole numbers for the peer.
quartiles <- function(x) findInterval(x, quantile(x, 1:3 / 4)) + 1L
peer_on_codes <- function(x, y, calculate = RTransferEntropy::calc_te, ...) {
  calculate(x, y, type = "limits", limits = 1:3 + 0.5, ...)
}

#' @param n Number of values.
symbol_speed <- function(n) {
  codes <- lapply(coupled_pair(n), quartiles)
  symbols <- lapply(codes, factor)
  versus(
    paste(format_events(n), "values"),
    transfer_entropy(symbols$x, symbols$y), peer_on_codes(codes$x, codes$y)
  )
}

codes <- lapply(coupled_pair(1e5), quartiles)
symbols <- lapply(codes, factor)
network <- as.data.frame(replicate(30, quartiles(coupled_pair(1e4)$y)))
network_symbols <- as.data.frame(lapply(network, factor))
report("transfer_entropy() of symbols", rbind(
  symbol_speed(1e5),
  symbol_speed(1e7),
  versus(
    "100 surrogates of 100,000 values",
    transfer_entropy(symbols$x, symbols$y, surrogates = 100),
    peer_on_codes(codes$x, codes$y, RTransferEntropy::calc_ete, shuffles = 100)
  ),
  # The peer's time is that of one source, times their number.
  versus(
    "870 pairs of 10,000 values",
    transfer_entropy(network_symbols),
    for (target in network[-1]) peer_on_codes(network[[1]], target),
    repeats = ncol(network)
  )
))

#' @param n Number of values.
measurement_speed <- function(n) {
  pair <- coupled_pair(n)
  versus(
    paste(format_events(n), "values"),
    transfer_entropy(pair$x, pair$y),
    RTransferEntropy::calc_te(pair$x, pair$y, quantiles = c(25, 50, 75))
  )
}
report(
  "transfer_entropy() of measurements, with the history chosen",
  rbind(measurement_speed(1e5), measurement_speed(1e7))
)

pair <- cbind(coupled_pair(1e5), session = rep(1:100, each = 1000))
seconds <- median_seconds(
  "transfer_entropy() in 100 sessions" =
    transfer_entropy(pair, from = x, to = y, session = session),
  "transfer_entropy() in 100 groups" = transfer_entropy(pair, from = x, to = y, by = session),
  "cross_information() at 41 lags" = cross_information(pair$x, pair$y, -20:20),
  "transfer_entropy_knn()" = transfer_entropy_knn(pair$x, pair$y)
)
report("Other analyses of 100,000 values", data.frame(job = names(seconds), ms = 1000 * seconds))
