# The default call beside release 0.1.0 and the fastest peer, and on the real pigeons.
# Their records belong to others. They are read from ../shared/data, or from the folder that
# STOREDINFO_DATA names; inst/extdata/README.md says where they come from.
source("bench/timing.R")
source("bench/series.R")
set.seed(1992)

# Two versions of a package cannot share a process, so each is timed in a process of its own.
processes <- parallel::makeCluster(2)
invisible(parallel::clusterApply(
  processes, list(release = Sys.getenv("STOREDINFO_RELEASE_LIBRARY"), current = character()),
  function(library) {
    .libPaths(c(library, .libPaths()))
    source("bench/timing.R")
    NULL
  }
))
stopifnot(parallel::clusterEvalQ(processes[1], packageVersion("storedinfo"))[[1]] == "0.1.0")

#' Median seconds of one turn in one process
#' @param process Integer: 1 for the release, or 2.
#' @param lags Integer vector.
#' @param threads Number.
#' @param avx2 Logical.
turn_seconds <- function(process, lags, threads = 2, avx2 = TRUE) {
  parallel::clusterCall(processes[process], function(lags, threads, avx2) {
    options(storedinfo.threads = threads)
    asNamespace("storedinfo")$cpp_allow_avx2(avx2)
    median_seconds(stored_information(get("x"), lags, 8), seconds = 0.2)[[1]]
  }, lags, threads, avx2)[[1]]
}

#' @param n,lags Numbers: the events and the longest lag.
release_row <- function(n, lags) {
  x <- simulate_ar(n, 0.5)
  parallel::clusterExport(processes, "x", environment())
  seconds <- apply(replicate(3, c(
    ours = turn_seconds(2, 1:lags), release = turn_seconds(1, 1:lags),
    ours1 = turn_seconds(2, 1:lags, 1), release1 = turn_seconds(1, 1:lags, 1),
    portable = turn_seconds(2, 1:lags, avx2 = FALSE),
    peer = median_seconds(peer_information(x, lags, 8), seconds = 0.2)[[1]]
  )), 1, median)
  data.frame(
    events = n, lags, ms = 1000 * seconds[["ours"]],
    "times 0.1.0" = seconds[["release"]] / seconds[["ours"]],
    "times 0.1.0, 1 thread" = seconds[["release1"]] / seconds[["ours1"]],
    "times the peer" = seconds[["peer"]] / seconds[["ours"]],
    "portable / AVX2" = seconds[["portable"]] / seconds[["ours"]], check.names = FALSE
  )
}

report("stored_information() with 8 quantile bins", do.call(rbind, Map(
  release_row, c(5000, 1e5, 1e5, 1e7, 1e7), c(10, 10, 100, 1, 20)
)))
parallel::stopCluster(processes)

folder <- Sys.getenv("STOREDINFO_DATA", "../shared/data")
file <- file.path(folder, "operant", "pigeons_vi_li2017.csv.gz")
if (file.exists(file)) {
  pecks <- response_table(
    transform(read.csv(file), time = time_cs / 100), "time", "event", "resp",
    session = "session", by = c("subject", "vi_s")
  )
  groups <- c("subject", "vi_s")
  whole <- !is.na(pecks$interval)
  sessions <- split(pecks$interval[whole], pecks[whole, c(groups, "session")], drop = TRUE)
  sessions <- sessions[lengths(sessions) > 20] # The peer crashes on the few that are shorter.
  seconds <- median_seconds(
    stored_information(pecks, 1:10, value = "interval", session = "session", by = !!groups),
    lapply(sessions, peer_information, 10, 8)
  )
  report("All the pigeons, lags 1 to 10", data.frame(
    sessions = length(sessions), ms = 1000 * seconds[[1]], "peer, ms" = 1000 * seconds[[2]],
    "times the peer" = seconds[[2]] / seconds[[1]], check.names = FALSE
  ))
} else {
  cat("\nThe pigeons' records are not here, so they were not timed.\n")
}

#' @param n,lags Numbers: the events and the longest lag.
strata_row <- function(n, lags) {
  x <- simulate_ar(n, 0.5)
  state <- runif(n) < 0.3
  sessions <- lapply(c(1000, 100, 20, 5), function(events) rep(seq_len(n / events), each = events))
  analyse <- function(...) suppressWarnings(stored_information(x, 1:lags, ...))
  seconds <- median_seconds(
    plain = analyse(), "sessions of 1,000" = analyse(session = sessions[[1]]),
    "of 100" = analyse(session = sessions[[2]]), "of 20" = analyse(session = sessions[[3]]),
    "of 5" = analyse(session = sessions[[4]]), "within = 100" = analyse(within = 100),
    given = analyse(given = state),
    seconds = 0.3
  )
  data.frame(
    events = n, lags, "plain, ms" = 1000 * seconds[[1]], t(seconds[-1] / seconds[[1]]),
    check.names = FALSE
  )
}
report("Cost over that of a plain series", do.call(rbind, Map(
  strata_row, rep(c(1e4, 1e6), each = 2), c(1, 10)
)), 2)
