# Running an analysis over pairs of series: its test, its workers and its result.

most_test_values <- 2e7

#' The number of surrogates, and their seed
#' @param surrogates The user's value.
#' @param input An input, or an event log, with its `pairs`.
#' @param lags Integer: how many rows each pair has.
#' @param call Environment of the user's call.
#' @return List: `surrogates` and `seed`. Without a test, no random number is used up.
#' @noRd
plan_test <- function(surrogates, input, lags, call) {
  check_result_size(input, as.double(length(input$pairs$from)) * lags, call)
  if (!identical(surrogates, 0)) {
    surrogates <- check_surrogates(surrogates, 1, call, least = 0)
  }
  if (surrogates * length(input$begins) > most_test_values) {
    stop_input(
      "{.arg surrogates} times the number of groups may be at most
       {format_count(most_test_values)}.",
      call
    )
  }
  list(surrogates = surrogates, seed = if (surrogates > 0) draw_seed() else 0)
}

#' Call a C++ analysis of pairs, here or on the plan's workers, and finish its test
#' @param analyse Function of the input, the options, the test and the runtime.
#' @param options Named list.
#' @param test List from `plan_test()`.
#' @param cut_up Function like `split_groups()`, for this kind of input.
#' @param slow Logical: is the job worth sending to workers?
#' @inheritParams plan_test
#' @return Named list of columns, with a row for each group, pair and lag in turn.
#' @noRd
across_flows <- function(input, analyse, options, test, call, cut_up = split_groups, slow = TRUE) {
  groups <- length(input$begins)
  if (slow && groups * length(input$pairs$from) > 1 && has_future_plan()) {
    parts <- on_workers(split_flows(input, cut_up), analyse, options, test, call = call)
    tables <- lapply(parts, function(part) new_data_frame(part$columns))
    columns <- as.list(vctrs::vec_rbind(!!!tables))
    families <- unlist(lapply(parts, `[[`, "families"), recursive = FALSE)
  } else {
    whole <- analyse(input, options, test, runtime("Measuring flows", call))
    columns <- whole$columns
    families <- whole$families
  }
  if (test$surrogates == 0) {
    return(columns)
  }
  adjusted <- list(p_adjusted = cpp_adjust_flows(columns, families, groups))
  columns[c("shifted_score", "permuted_score")] <- NULL
  append(columns, adjusted, match("p_value", names(columns)))
}

#' Cut a job into pieces: by group if there are enough for the workers, and otherwise by pair too
#' @inheritParams across_flows
#' @return List of inputs, in the order of the result's rows.
#' @noRd
split_flows <- function(input, cut_up) {
  groups <- length(input$begins)
  pairs <- seq_along(input$pairs$from)
  # Each piece of a group carries all of its data, so there are no more than the workers can use.
  wanted <- min(future::nbrOfWorkers(), most_pieces)
  shares <- unname(split(pairs, ceiling(pairs * ceiling(wanted / groups) / length(pairs))))
  pieces <- lapply(cut_up(input, ceiling(seq_len(groups) * most_pieces / groups)), function(piece) {
    lapply(shares, function(some) c(piece, list(pairs = lapply(input$pairs, `[`, some))))
  })
  unlist(pieces, recursive = FALSE)
}

#' The number of surrogates as a setting, if there was a test
#' @inheritParams across_flows
#' @noRd
test_settings <- function(test) {
  if (test$surrogates > 0) list(surrogates = as.integer(test$surrogates))
}

#' The labels of one group's rows
#' @param lags Integer vector.
#' @inheritParams plan_test
#' @noRd
flow_steps <- function(input, lags) {
  list(
    from = rep(input$pairs$from_name, each = length(lags)),
    to = rep(input$pairs$to_name, each = length(lags)),
    lag = rep.int(lags, length(input$pairs$from))
  )
}

#' Estimate, and perhaps test, every pair and lag from binned values
#' @param options List of the checked `lags`, `bins`, `within` and `level`, and whatever else
#'   `analyse` reads.
#' @param settings Named list of single values that the result records, besides the usual ones.
#' @param class String: the result's class.
#' @param variables Number: how many of a table's variables are in bins.
#' @inheritParams across_flows
#' @inheritParams plan_test
#' @noRd
binned_flows <- function(input, analyse, options, surrogates, settings, class, call, variables) {
  test <- plan_test(surrogates, input, length(options$lags), call)
  columns <- across_flows(input, analyse, options, test, call, slow = test$surrogates > 0)
  settings <- c(
    settings, binned_settings(options$bins, options$within, input), test_settings(test),
    conf_level = options$level
  )
  sequence_result(flow_steps(input, options$lags), columns, settings, input, class, call, variables)
}
