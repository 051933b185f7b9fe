# Writes inst/extdata/presses.csv, the made-up log in vignette("storedinfo"). Run from the
# repository root.
set.seed(7)

presses_a_session <- 300
# The correlation between the logs of successive intervals, before each rat's own departure from it.
memory <- c(VI = 0.15, VR = 0.55)

#' One session's presses, with food after about one in forty
#' @param correlation Number.
#' @param pace Number: the median interval in seconds.
simulate_session <- function(correlation, pace) {
  state <- stats::arima.sim(list(ar = correlation), presses_a_session, sd = sqrt(1 - correlation^2))
  fed <- stats::runif(presses_a_session) < 1 / 40
  eating <- c(0, fed[-presses_a_session]) * stats::runif(presses_a_session, 3, 8)
  time <- round(cumsum(pace * exp(0.6 * state) + eating), 2)
  event <- rep(c("press", "food"), c(length(time), sum(fed)))
  log <- data.frame(time = c(time, time[fed]), event = event)
  log[order(log$time), ]
}

sessions <- expand.grid(day = 1:2, schedule = names(memory), rat = paste0("R", 1:6))
departure <- stats::rnorm(nlevels(sessions$rat), sd = 0.07)
logs <- lapply(seq_len(nrow(sessions)), function(row) {
  session <- sessions[row, c("rat", "schedule", "day")]
  correlation <- memory[[session$schedule]] + departure[[session$rat]]
  cbind(session, simulate_session(correlation, exp(stats::rnorm(1, -0.2, 0.25))), row.names = NULL)
})
utils::write.csv(do.call(rbind, logs), "inst/extdata/presses.csv", row.names = FALSE, quote = FALSE)
