# What C++ needs from the R session: threads, a progress bar and seeds.

#' The threads to use and a function that shows progress, for `workers_from()` in C++
#' @param label String that titles the progress bar, or `NULL` for none.
#' @param call Environment of the user's call. The bar closes when it ends.
#' @noRd
runtime <- function(label = NULL, call = parent.frame()) {
  force(call)
  bar <- NULL
  report <- function(share_done) {
    # The bar is made on the first report, so that quick calls never pay for it.
    bar <<- bar %||% cli::cli_progress_bar(label, total = 1000, current = FALSE, .envir = call)
    cli::cli_progress_update(set = floor(999 * share_done), id = bar, .envir = call)
  }
  list(threads = thread_limit(call), report = if (!is.null(label)) report)
}

#' The most threads that the user allows
#' @inheritParams runtime
#' @noRd
thread_limit <- function(call) {
  threads <- getOption("storedinfo.threads")
  if (is.null(threads)) {
    return(2)
  }
  check_number(threads, 1, 256, whole = TRUE, arg = "options(storedinfo.threads)", call = call)
}

#' A seed for C++ tasks, drawn from R's stream so that `set.seed()` governs it
#' @return A whole number below 2^52.
#' @noRd
draw_seed <- function() {
  floor(stats::runif(1) * 2^26) * 2^26 + floor(stats::runif(1) * 2^26)
}

.onUnload <- function(libpath) {
  cpp_dismiss_threads()
}
