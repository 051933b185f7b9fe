# Sending groups to the workers of the user's future plan.

# Enough to keep a cluster busy. Each further piece would only add the cost of sending it.
most_pieces <- 256L

#' Call a C++ analysis on an input, here or on the plan's workers
#' @param input An input from `new_input()`.
#' @param analyse Function of the input, `...` and `runtime` that returns a list of columns.
#' @param ... Its other arguments. They must settle bins and seeds, so that all workers agree.
#' @param label String that titles the progress bar.
#' @param call Environment of the user's call.
#' @noRd
across_groups <- function(input, analyse, ..., label, call) {
  groups <- length(input$begins)
  if (groups == 1L || !has_future_plan()) {
    return(analyse(input, ..., runtime = runtime(label, call)))
  }
  pieces <- split_groups(input, ceiling(seq_len(groups) * most_pieces / groups))
  results <- on_workers(pieces, analyse, ..., call = call)
  as.list(vctrs::vec_rbind(!!!lapply(results, vctrs::new_data_frame)))
}

#' The results of an analysis of each piece, from the plan's workers
#' @param pieces List of inputs.
#' @inheritParams across_groups
#' @noRd
on_workers <- function(pieces, analyse, ..., call) {
  if (!requireNamespace("future.apply", quietly = TRUE)) {
    stop_input("Install the {.pkg future.apply} package to use your future plan.", call)
  }
  # The plan already decides how many cores work, so each worker keeps to one thread.
  future.apply::future_lapply(
    pieces, analyse, ...,
    runtime = list(threads = 1L, report = NULL),
    future.globals = FALSE, future.packages = "storedinfo"
  )
}

#' A plan can be set only once future is loaded, so this never loads it
#' @noRd
has_future_plan <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential")
}

#' An input cut into smaller inputs, each of some whole groups
#' @param piece Numeric vector: the piece that each group goes to.
#' @inheritParams across_groups
#' @noRd
split_groups <- function(input, piece) {
  marks <- lapply(input[c("sessions", "breaks")], function(starts) {
    replace(logical(max(input$ends)), starts, TRUE)
  })
  lapply(unname(split(seq_along(piece), piece)), function(groups) {
    sizes <- input$ends[groups] - input$begins[groups] + 1L
    places <- sequence(sizes, input$begins[groups])
    c(
      list(begins = cumsum(sizes) - sizes + 1L, ends = cumsum(sizes)),
      lapply(marks, function(starts) which(starts[places])), slice_columns(input, places)
    )
  })
}
