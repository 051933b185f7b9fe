# What C++ needs from the R session: threads, a progress bar and seeds.

# CRAN allows no more unasked, and a shared machine has other users.
default_threads <- 2

# More than any one machine has cores, so a larger number is a mistake.
most_threads <- 256

# The bar moves in thousandths. It never takes the last, which would close it before the call ends.
progress_steps <- 1000

#' The threads to use and a function that shows progress, for `workers_from()` in C++
#' @param label String that titles the progress bar, or `NULL` for none.
#' @param call Environment of the user's call. The bar closes when it ends.
#' @noRd
runtime <- function(label = NULL, call = parent.frame()) {
  force(call)
  bar <- NULL
  report <- function(share_done) {
    # The bar is made on the first report, so that quick calls never pay for it.
    bar <<- bar %||%
      cli::cli_progress_bar(label, total = progress_steps, current = FALSE, .envir = call)
    step <- floor((progress_steps - 1) * share_done)
    cli::cli_progress_update(set = step, id = bar, .envir = call)
  }
  list(threads = thread_limit(call), report = if (!is.null(label)) report)
}

#' The most threads that the user allows
#' @inheritParams runtime
#' @noRd
thread_limit <- function(call) {
  threads <- getOption("storedinfo.threads")
  if (is.null(threads)) {
    return(default_threads)
  }
  arg <- "options(storedinfo.threads)"
  check_number(threads, 1, most_threads, whole = TRUE, arg = arg, call = call)
}

#' A seed for C++ tasks, drawn from R's stream so that `set.seed()` governs it
#' @return A whole number below 2^52.
#' @noRd
draw_seed <- function() {
  half <- 2^26 # One of R's uniform numbers holds only about 30 random bits.
  floor(stats::runif(1) * half) * half + floor(stats::runif(1) * half)
}
