# Timing shared by every benchmark. Sourced from the repository root.
library(storedinfo)
options(cli.progress_show_after = Inf)

#' Median seconds of each expression, timed in turns so that all meet the same load
#' @param ... Named expressions.
#' @param seconds Number: roughly how long to spend on each.
median_seconds <- function(..., seconds = 1) {
  jobs <- lapply(rlang::enquos(...), function(job) {
    rlang::new_function(NULL, rlang::quo_squash(job), rlang::quo_get_env(job))
  })
  time_once <- function(job) {
    start <- bench::hires_time()
    job()
    bench::hires_time() - start
  }
  lapply(jobs, function(job) job())
  repeats <- pmin(200, ceiling(seconds / 5 / vapply(jobs, time_once, 0)))
  time_often <- function(job, n) median(replicate(n, time_once(job)))
  turns <- replicate(5, mapply(time_often, jobs, repeats))
  stats::setNames(apply(matrix(turns, length(jobs)), 1, median), names(jobs))
}

#' One row of a table: a call's time on two threads, and how many times as fast as its peer it is
#' @param job String that names the row.
#' @param ours,theirs Expressions.
#' @param repeats Number: how many runs of `theirs` make the job.
versus <- function(job, ours, theirs, repeats = 1) {
  on_one_thread <- function(expr) {
    old <- options(storedinfo.threads = 1)
    on.exit(options(old))
    expr
  }
  ours <- rlang::enquo(ours)
  alone <- rlang::quo_set_expr(ours, rlang::call2(on_one_thread, rlang::quo_get_expr(ours)))
  seconds <- median_seconds({{ theirs }}, !!ours, !!alone) * c(repeats, 1, 1)
  data.frame(
    job, ms = 1000 * seconds[[2]], "peer, ms" = 1000 * seconds[[1]],
    "times as fast" = seconds[[1]] / seconds[[2]], "on one thread" = seconds[[1]] / seconds[[3]],
    check.names = FALSE
  )
}

#' @param n Number.
format_events <- function(n) format(n, big.mark = ",", scientific = FALSE)

#' The most memory, in MB, that an expression adds to the process. Linux only; `NA` elsewhere.
#' @param expr Code to run.
extra_megabytes <- function(expr) {
  if (!file.exists("/proc/self/clear_refs")) {
    return(NA_real_)
  }
  megabytes <- function(field) {
    as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024
  }
  gc()
  cat("5", file = "/proc/self/clear_refs") # Resets the high-water mark.
  before <- megabytes("VmRSS")
  force(expr)
  megabytes("VmHWM") - before
}

#' Print a table as Markdown, ready for bench/README.md
#' @param title String.
#' @param table Data frame.
#' @param digits Integer: significant digits.
report <- function(title, table, digits = 3) {
  numeric <- vapply(table, is.numeric, NA)
  table[numeric] <- lapply(table[numeric], function(column) {
    vapply(signif(column, digits), format, "", big.mark = ",", scientific = 6)
  })
  cat("\n###", title, "\n")
  print(knitr::kable(table, row.names = FALSE))
}
