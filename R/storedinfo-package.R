#' storedinfo: measure behaviour in bits
#'
#' The package answers three questions in bits. One bit is what you learn when the possibilities are
#' halved. Start with `vignette("storedinfo")`. The [glossary] explains the terms and
#' the symbols in the papers, and `vignette("methods")` gives the formulas.
#'
#' @section Sequences:
#' How much does one interval tell about a later one? (Pevey, McDowell and Kessel, 1992)
#'
#' | To | Call |
#' |---|---|
#' | read a laboratory's files | [read_medpc()], [medpc_events()] |
#' | turn event times into intervals | [response_table()], [interevent_times()] |
#' | estimate the information | [stored_information()], with its [bins] and [bin_sweep()] |
#' | tell chance from drift from memory | [stored_information_test()], [iterated_information()] |
#' | find how deep it goes | [history_information()] |
#' | see where it lies | [transition_matrix()], [local_information()] |
#' | use the transitions as a model | [simulate()][simulate.storedinfo_transitions] |
#' | do without bins | [stored_information_knn()] |
#' | reproduce the paper | [lstor2()], [simulate_cycle()] |
#'
#' @section Two series:
#' How much does one stream of values or events tell about another?
#'
#' | To | Call |
#' |---|---|
#' | see at which lags they are related | [cross_information()] |
#' | ask what one adds to the other's own past | [transfer_entropy()], [transfer_entropy_knn()] |
#' | do that for trains of event times | [event_transfer()] |
#' | see when the source acts, and which way | [event_response()] |
#'
#' @section Sets:
#' How much of a studied list does an unordered report carry? (Judd and Sutherland, 1959)
#'
#' | To | Call |
#' |---|---|
#' | score trials | [score_recall()], [score_cued()], [score_recognition()] |
#' | turn counts into bits | [set_information()] |
#' | average over trials | [series_information()] |
#' | measure what the order of recall adds | [order_information()] |
#' | draw the serial position curve | [position_information()] |
#' | find the best place to stop | [stopping_curve()] |
#' | test the method's assumptions | [check_assumptions()] |
#' | draw the theory | [information_curve()], [correct_distribution()] |
#'
#' @section Results and errors:
#' [compare_information()] compares any result between conditions, with the subject as the unit.
#' [methods_text()] writes a paper's paragraph on how it was made.
#'
#' Results are data frames with a `print()` method, which takes `n` rows and `digits`, and a
#' [plot()][plot.storedinfo_result] method. All that those need is in the columns, so a result
#' survives `[`, [rbind()], dplyr verbs and [saveRDS()]. A sequence result holds at most 5e6 rows,
#' and a series at most 4e9 values.
#'
#' Errors inherit from `storedinfo_error`, and warnings from `storedinfo_warning`.
#'
#' @section Threads and clusters:
#' `options(storedinfo.threads = )` sets the number of threads; the default is 2, and small jobs use
#' one. Long calls show a progress bar, and Ctrl-C stops them. They are safe inside
#' `parallel::mclapply()`.
#'
#' If you set a plan with `future::plan()`, the groups of [stored_information_test()],
#' [history_information()] and [stored_information_knn()] go to its workers, each on one thread. So
#' do the groups or the pairs of a two-series function that tests, finds neighbours or follows event
#' times. That needs the future.apply package. storedinfo never sets a plan.
#'
#' Random results follow [set.seed()]. No result depends on the number of threads or workers.
#'
#' @useDynLib storedinfo, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang .data %||% caller_env current_env enquo eval_tidy quo_get_expr quo_is_missing
#' @importFrom rlang quo_is_null
#' @importFrom vctrs new_data_frame
"_PACKAGE"
