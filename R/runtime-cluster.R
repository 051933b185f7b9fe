# Sending groups to the workers of the user's future plan.

most_pieces <- 256L

#' Call a C++ analysis on a series, here or on the plan's workers
#' @param series A series.
#' @param analyse Function of the series, `...` and `runtime` that returns a list of columns.
#' @param ... Its other arguments. They must settle bins and seeds, so that all workers agree.
#' @param label String that titles the progress bar.
#' @param call Environment of the user's call.
#' @noRd
across_groups <- function(series, analyse, ..., label, call = parent.frame()) {
  groups <- length(series$begins)
  if (groups == 1L || !has_future_plan()) {
    return(analyse(series, ..., runtime = runtime(label, call)))
  }
  if (!requireNamespace("future.apply", quietly = TRUE)) {
    stop_input("Install the {.pkg future.apply} package to use your future plan.", call)
  }
  starts_session <- logical(length(series$values))
  starts_session[series$starts] <- TRUE
  pieces <- lapply(
    unname(split(seq_len(groups), ceiling(seq_len(groups) * most_pieces / groups))),
    some_groups, series, starts_session
  )
  # The plan already decides how many cores work, so each worker keeps to one thread.
  results <- future.apply::future_lapply(
    pieces, analyse, ...,
    runtime = list(threads = 1L, report = NULL), future.globals = FALSE, future.packages = "storedinfo"
  )
  as.list(vctrs::vec_rbind(!!!lapply(results, vctrs::new_data_frame)))
}

#' A plan can be set only once future is loaded, so this never loads it
#' @noRd
has_future_plan <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential")
}

#' A series of just some groups
#' @param groups Integer vector.
#' @param series A series.
#' @param starts_session Logical vector as long as its values.
#' @noRd
some_groups <- function(groups, series, starts_session) {
  sizes <- series$ends[groups] - series$begins[groups] + 1L
  places <- sequence(sizes, series$begins[groups])
  ends <- cumsum(sizes)
  new_series(
    list(values = .subset(series$values, places)), ends - sizes + 1L, ends,
    which(starts_session[places])
  )
}
