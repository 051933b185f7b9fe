#' Is the stored information chance, drift, or one step of memory?
#'
#' A series can store information for dull reasons. This test compares it with surrogates: copies
#' that are scrambled so as to keep what a null hypothesis allows and to lose the rest. A small
#' p-value says that the series stores more than that null hypothesis explains.
#'
#' | `null` | Each surrogate | A small p-value means |
#' |---|---|---|
#' | `"independent"` | shuffles each session | order matters |
#' | `"drift"` | shuffles short windows | more than a slowly changing rate is at work |
#' | `"markov"` | keeps each session's transitions at lag 1 | memory reaches beyond one step |
#'
#' The statistic is `plugin`, the estimate of [stored_information()] before its correction. Against
#' independence the test also looks at `correlation`, in either direction, and takes the more
#' unusual of the two. With several lags, read `p_adjusted`, which controls the chance of any false
#' positive among one group's lags. The series must also exceed any `clock_bound`.
#'
#' The test tells whether, not how much. Take effect sizes from [stored_information()].
#'
#' The drift null loses structure at lags as long as its window, so it suits short lags.
#' Alternation of long and short intervals can cancel drift: `plugin` then lies below `null_lower`,
#' and a test with `within = 20` reveals it. The Markov null keeps lag 1 as it is, and so tests from
#' lag 2. It does not allow for drift, which also reaches beyond one step; `within = 200` limits
#' that.
#'
#' Results follow [set.seed()], whatever the number of threads or workers. Under a `future` plan,
#' groups go to its workers: see [storedinfo-package].
#'
#' @inheritParams stored_information
#' @param lags Whole numbers from 1. The default is 1, or 2 for the Markov null.
#' @param within As in [stored_information()]. Surrogates always stay inside sessions, and inside
#'   windows if this is a number.
#' @param given As in [stored_information()]. Values are then shuffled only among events that are
#'   alike in these conditions. Numbers are matched more closely than for the estimate, so `plugin`
#'   then differs. The Markov null takes none.
#' @param null String: `"independent"`, `"drift"` or `"markov"`.
#' @param surrogates Whole number up to 1e6. Times the number of lags, it may be at most 2e7.
#' @param window Whole number from 2: the events in each shuffled window under `"drift"`. The
#'   default, `NULL`, follows the sessions' length: from 4 events in short ones, up to 100. It also
#'   leaves a window unshuffled if the rate clearly changes across it.
#' @return A data frame with a row for each group and lag, with [print()] and
#'   [plot()][plot.storedinfo_result]. After the group's labels come:
#'   * `lag`;
#'   * `plugin`: the observed value, in bits;
#'   * `null_mean`, `null_lower`, `null_upper`: the surrogates' mean, and their 5th and 95th
#'     percentiles;
#'   * `excess`: `plugin - null_mean`;
#'   * `p_value`, `p_adjusted`;
#'   * `correlation`, `pairs`, `clock_bound` and the other columns of [stored_information()];
#'   * `null`, `surrogates`, `window`: the settings.
#' @seealso `vignette("methods")` for how the surrogates are drawn.
#' @family sequences
#' @examples
#' set.seed(1)
#' chance <- stored_information_test(MASS::geyser$waiting, lags = 1:6)
#' chance
#' plot(chance)
#' stored_information_test(MASS::geyser$waiting, lags = 2:4, null = "markov")
#' @export
stored_information_test <- function(x, lags = NULL, bins = NULL, ..., value = NULL, session = NULL,
                                    by = NULL, within = "session", given = NULL,
                                    null = "independent", surrogates = 999, window = NULL) {
  call <- environment()
  check_dots(call)
  null <- check_choice(null, c("independent", "drift", "markov"), call = call)
  lags <- check_lags(lags %||% if (null == "markov") 2 else 1, call = call)
  within <- check_within(within, call)
  surrogates <- check_surrogates(surrogates, length(lags), call)
  if (!is.null(window)) window <- check_number(window, 2, longest_series, whole = TRUE, call = call)
  input <- read_series(x, enquo(value), enquo(session), enquo(by), enquo(given), call)
  if (null == "markov") check_chain_testable(lags, input, call)
  check_result_size(input, length(lags), call)
  bins <- resolve_bins(bins, input, call)
  columns <- across_groups(
    input, cpp_stored_information_test,
    bins = bins, within = within, lags = lags,
    null = list(kind = null, window = window %||% NA, surrogates = surrogates, seed = draw_seed()),
    label = "Drawing surrogates", call = call
  )
  settings <- c(binned_settings(bins, within, input), null = null, surrogates = surrogates)
  sequence_result(list(lag = lags), columns, settings, input, "storedinfo_test", call)
}

most_surrogate_values <- 2e7

#' @param surrogates The user's value.
#' @param tests Number: how many tests each group has.
#' @param call Environment of the user's call.
#' @param least Number: the fewest allowed.
#' @return Integer.
#' @noRd
check_surrogates <- function(surrogates, tests, call, least = 1) {
  surrogates <- check_number(surrogates, least, 1e6, whole = TRUE, call = call)
  if (surrogates * tests > most_surrogate_values) {
    stop_input(
      "{.arg surrogates} times the number of tests in a group may be at most
       {format_count(most_surrogate_values)}, not {format_count(surrogates * tests)}.",
      call
    )
  }
  as.integer(surrogates)
}

#' Refuse what the Markov null cannot test
#' @param lags Integer vector.
#' @param input An input from `new_input()`.
#' @inheritParams check_surrogates
#' @noRd
check_chain_testable <- function(lags, input, call) {
  if (all(lags == 1L)) {
    stop_input(c(
      "The Markov null keeps the transitions at lag 1, so it cannot test that lag.",
      i = "Give {.arg lags} from 2, or use another {.arg null}."
    ), call)
  }
  if (length(input$given)) stop_input("The Markov null cannot allow for {.arg given}.", call)
}
