# Speed of the two-series functions, as ratios to RTransferEntropy in the same run.
source("bench/timing.R")
source("tests/testthat/helper-cross.R")
set.seed(2000)
options(cli.progress_show_after = Inf)

codes <- function(n) {
  lapply(coupled_pair(n), function(x) findInterval(x, quantile(x, 1:3 / 4)) + 1L)
}
peer <- function(x, y, calculate = RTransferEntropy::calc_te, ...) {
  calculate(x, y, type = "limits", limits = 1:3 + 0.5, ...)
}

#' One row: the whole call on factors and on whole numbers, beside the peer
#' @param job String.
#' @param least,goal Numbers: the targets.
#' @param data Data frame of codes.
#' @param ours Function of such a data frame.
#' @param theirs Function of no arguments.
#' @param repeats Number: how many calls of `theirs` make the job.
race <- function(job, least, goal, data, ours, theirs, repeats = 1) {
  factors <- as.data.frame(lapply(data, factor))
  seconds <- median_seconds(factors = ours(factors), numbers = ours(data), peer = theirs())
  peer <- seconds[["peer"]] * repeats
  data.frame(
    job, "ms, factors" = 1000 * seconds[["factors"]], "ms, RTransferEntropy" = 1000 * peer,
    "times faster, factors" = peer / seconds[["factors"]],
    "times faster, whole numbers" = peer / seconds[["numbers"]], "at least" = least, goal,
    check.names = FALSE
  )
}
one_pair <- function(job, least, goal, n) {
  data <- as.data.frame(codes(n))
  race(
    job, least, goal, data, function(d) transfer_entropy(d$x, d$y), function() peer(data$x, data$y)
  )
}
tested <- as.data.frame(codes(1e5))
network <- as.data.frame(replicate(30, codes(1e4)$y))
report("Transfer entropy of symbols", rbind(
  one_pair("1e5 values", 85, 200, 1e5),
  one_pair("1e7 values", 200, 500, 1e7),
  race(
    "100 surrogates of 1e5", 20, 50, tested,
    function(d) transfer_entropy(d$x, d$y, surrogates = 100),
    function() peer(tested$x, tested$y, RTransferEntropy::calc_ete, shuffles = 100)
  ),
  race(
    "870 pairs of 1e4", 200, 600, network, transfer_entropy,
    function() for (target in network[-1]) peer(network[[1]], target), repeats = 30
  )
))

pair <- cbind(coupled_pair(1e5), session = rep(1:100, each = 1000))
small <- pair[1:1000, ]
seconds <- median_seconds(
  "transfer_entropy(), 1,000 values" = transfer_entropy(small$x, small$y),
  "transfer_entropy(), 1e5 values" = transfer_entropy(pair$x, pair$y),
  "the same in 100 sessions" = transfer_entropy(pair, from = x, to = y, session = session),
  "the same in 100 groups" = transfer_entropy(pair, from = x, to = y, by = session),
  "cross_information(), 1e5 values, 41 lags" = cross_information(pair$x, pair$y, -20:20),
  seconds = 0.5
)
report("Continuous values, binning included", data.frame(job = names(seconds), ms = 1000 * seconds))

seconds <- median_seconds(
  stored = stored_information_knn(pair$y), transfer = transfer_entropy_knn(pair$x, pair$y)
)
report("Neighbours, 1e5 values", data.frame(
  "ms, stored_information_knn()" = 1000 * seconds[["stored"]],
  "ms, transfer_entropy_knn()" = 1000 * seconds[["transfer"]],
  "times as long" = seconds[["transfer"]] / seconds[["stored"]], "at most" = 8, check.names = FALSE
))
