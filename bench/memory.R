# Time and memory on very long series. Each figure comes from a new R process, since a used one has
# spare memory to hide an allocation in.
source("bench/timing.R")

#' One call's seconds and extra memory
#' @param call Language object that reads `x`, and perhaps `y` or `session`.
#' @param n Number: the length of each.
cost_of <- function(call, n) {
  inputs <- c(
    x = "x <- rnorm(n)", y = "y <- rnorm(n)", session = "session <- rep(1:(n / 1000), each = 1000)"
  )
  code <- c(
    'source("bench/timing.R")', "set.seed(1948)", paste("n <-", n), inputs[all.vars(call)],
    sprintf("megabytes <- extra_megabytes(seconds <- system.time(%s)[[3]])", deparse1(call)),
    "cat(seconds, megabytes)"
  )
  rscript <- file.path(R.home("bin"), "Rscript")
  found <- scan(text = system2(rscript, rbind("-e", shQuote(code)), stdout = TRUE), quiet = TRUE)
  data.frame(
    call = paste0("`", deparse1(call), "`"), events = format_events(n), seconds = found[[1]],
    "extra MB" = found[[2]], "bytes an event" = found[[2]] * 2^20 / n, check.names = FALSE
  )
}

report("Beyond the memory that the input takes", rbind(
  cost_of(quote(stored_information(x, 1:20)), 1e7),
  cost_of(quote(stored_information(x, 1:20)), 1e8),
  cost_of(quote(stored_information(x, 1:20, session = session)), 1e7),
  cost_of(quote(stored_information(x, 1:1000, 250)), 1e6),
  cost_of(quote(stored_information_test(x, surrogates = 99)), 1e7),
  cost_of(quote(history_information(x, 1:3)), 1e7),
  cost_of(quote(transfer_entropy(x, y)), 1e7),
  cost_of(quote(stored_information_knn(x)), 1e6)
))
