#' Describe a result's method for a paper
#'
#' Writes three to five sentences for a Methods section: the measure, the bins, the strata, the
#' correction, the test and the version of this package. They are read from the result, so they say
#' what that call did. A result that was saved by an earlier release is described by that release's
#' method.
#'
#' The result does not know what its values were, so say yourself how the intervals were defined and
#' which were left out. A comparison's paragraph describes the test. Put the paragraph of the
#' estimates that it compared before it.
#'
#' @param result An estimate, a test, a table of scores or a comparison from this package.
#' @return A character vector with a paragraph for each method in `result`. That is one, unless its
#'   rows were made with different settings or at several stages. The attribute `references` lists
#'   the works that are cited, and printing shows both.
#' @examples
#' methods_text(stored_information(MASS::geyser$waiting, lags = 1:6))
#' methods_text(set_information(9, 13, 15, 90))
#' @export
methods_text <- function(result) {
  call <- current_env()
  check_supplied(result)
  kind <- sub("^storedinfo_", "", class(result)[[1L]])
  method <- if (inherits(result, "storedinfo_result")) result_method(kind)
  if (is.null(method)) {
    stop_input(
      "{.arg result} must be an estimate or a comparison from storedinfo, not {describe(result)}.",
      call
    )
  }
  release <- result_release(result, call)
  needs <- c(declaration(result)$needs, if (!release$saved) method$needs)
  data <- checked_table(result, needs, "The description", call)
  data$.adjusted <- any(data[["p_adjusted"]] != data[["p_value"]], na.rm = TRUE) ||
    length(varying_names(data, c("from", "to", "lag"))) > 0L
  settings <- data[intersect(method_settings, names(data))]
  paragraphs <- vapply(vctrs::vec_split(data, settings)$val, function(rows) {
    sentences <- method$sentences(rows)
    if (release$saved) sentences <- saved_sentences(sentences, kind, rows, release$version)
    sentences[[1L]] <- paste0(
      sentences[[1L]], " with the R package storedinfo (version ", release$version, ")"
    )
    unwrap(paste0(sentences, ".", collapse = " "))
  }, "")
  cited <- vapply(names(cited_works), function(key) any(grepl(key, paragraphs, fixed = TRUE)), NA)
  references <- unwrap(unname(cited_works[cited]))
  structure(unique(paragraphs), references = references, class = "storedinfo_methods")
}

#' @export
print.storedinfo_methods <- function(x, ...) {
  writeLines(strwrap(paste(x, collapse = "\n\n"), getOption("width")))
  references <- attr(x, "references")
  if (length(references)) print_lines(c("", references))
  invisible(x)
}

#' Join the lines of strings that were written over several
#' @param text Character vector.
#' @noRd
unwrap <- function(text) {
  gsub("\n +", " ", text)
}

#' How a class of result is described
#' @param kind String: the class, without its prefix.
#' @return `NULL` for what is no estimate. Otherwise a list: `sentences`, a function of some rows
#'   that share their settings, which gives a named character vector without full stops; and the
#'   columns that it `needs` besides those for printing.
#' @noRd
result_method <- function(kind) {
  method <- function(sentences, ...) list(sentences = sentences, needs = c(...))
  context <- c("within", "given", "strata", "tables", "pairs")
  binned <- c(context, "bins", "binning", "clock_bound", "clock_loss")
  events <- c("within", "given", "delays", "conf_level")
  switch(kind,
    lags = ,
    sweep = method(lag_sentences, binned, "lag"),
    history = method(history_sentences, binned),
    test = method(test_sentences, context, "lag", "clock_bound", "p_value", "p_adjusted"),
    knn = method(neighbour_sentences, context, "lag"),
    transitions = method(transition_sentences),
    iterated = method(iterated_sentences, "lag"),
    lstor2 = method(lstor2_sentences, "lag"),
    cross = method(cross_sentences, binned, "lag", "conf_level"),
    transfer = method(transfer_sentences, binned, flow_needs, "kinds", "conf_level"),
    transfer_knn = method(neighbour_flow_sentences, context, flow_needs, "theiler_window"),
    event_transfer = method(event_flow_sentences, events),
    event_response = method(event_response_sentences, events),
    set = method(set_sentences, "pool", "shown", "trials"),
    scores = method(score_sentences, "pool", "shown", "scored_as", "dictionary", "unscored"),
    series = method(stage_sentences, "stage", "correction", "scored_as", "rarefied_to"),
    order = method(order_sentences, "stage", "correction"),
    positions = method(position_sentences, "correction", "mean_pool"),
    stopping = method(stopping_sentences, "stage", "correction"),
    assumptions = method(assumption_sentences, "assumption"),
    comparison = method(comparison_method_sentences)
  )
}

# Rows that differ in any of these columns get paragraphs of their own.
method_settings <- c(
  "binning", "bins_asked", "within", "given", "null", "surrogates", "neighbours", "history_asked",
  "source_history", "kinds", "aligned", "delays", "stage", "correction", "rarefied_to", "scored_as",
  "dictionary", "measure", "averaged", "conf_level"
)

# Each work, named by its citation.
cited_works <- c(
  "Pompe, 2007" = "Frenzel, S., & Pompe, B. (2007). Partial mutual information for coupling analysis
    of multivariate time series. Physical Review Letters, 99, 204101.",
  "Holm, 1979" = "Holm, S. (1979). A simple sequentially rejective multiple test procedure.
    Scandinavian Journal of Statistics, 6, 65-70.",
  "Sutherland, 1959" = "Judd, B. R., & Sutherland, N. S. (1959). The information content of
    nonsequential messages. Information and Control, 2, 315-332.",
  "Grassberger, 2004" = "Kraskov, A., St\u00f6gbauer, H., & Grassberger, P. (2004). Estimating
    mutual information. Physical Review E, 69, 066138.",
  "Kessel, 1992" = "Pevey, M. E., McDowell, J. J, & Kessel, R. (1992). Shaw's stored information as
    a quantitative measure of sequential structure. Behavior Research Methods, Instruments, &
    Computers, 24(2), 228-237.",
  "Schreiber, 2000" = "Schreiber, T. (2000). Measuring information transfer. Physical Review
    Letters, 85(2), 461-464.",
  "Lizier, 2017" = "Spinney, R. E., Prokopenko, M., & Lizier, J. T. (2017). Transfer entropy in
    continuous time, with applications to jump and neural spiking processes. Physical Review E, 95,
    032319.",
  "Welch, 1947" = "Welch, B. L. (1947). The generalization of 'Student's' problem when several
    different population variances are involved. Biometrika, 34, 28-35.",
  "Young, 1993" = "Westfall, P. H., & Young, S. S. (1993). Resampling-based multiple testing:
    Examples and methods for p-value adjustment. Wiley."
)

#' Some whole numbers in words, such as "1 to 6" or "1, 2 and 5"
#' @param values Numeric vector.
#' @noRd
list_numbers <- function(values) {
  values <- sort(unique(values))
  run <- length(values) > 2L && all(diff(values) == 1)
  if (run) format_range(values) else list_words(format_count(values))
}

#' @param words Character vector.
#' @noRd
list_words <- function(words) {
  last <- length(words)
  if (last < 2L) words else paste(toString(words[-last]), "and", words[[last]])
}

#' A count in words with its noun, such as "1 event" or "2 to 5 events"
#' @param count,noun Strings.
#' @noRd
counted <- function(count, noun) {
  paste0(count, " ", noun, if (count != "1") "s")
}

#' @param lags Numeric vector.
#' @noRd
at_lags <- function(lags) {
  paste(if (length(unique(lags)) > 1L) "at lags" else "at lag", list_numbers(lags))
}

#' @param data The comparison's rows, as a plain data frame.
#' @noRd
comparison_method_sentences <- function(data) {
  factors <- list_words(unique(stats::na.omit(c(data$compared, data[["crossed_with"]]))))
  averaged <- data$averaged[[1L]]
  unused <- length(left_out_subjects(data))
  c(
    measure = paste(
      data$measure[[1L]], "was",
      if (length(factors)) paste("compared between the levels of", factors) else "tested against 0"
    ),
    unit = paste0(
      "The subject was the unit (n = ", format_range(data$subjects), ")",
      if (!is.na(averaged)) paste(", and its value was its unweighted mean over", averaged),
      if (unused) {
        paste0(
          "; ", counted(format_count(unused), "subject"),
          " lacked a value or did not fit the design, and took no part in some tests"
        )
      }
    ),
    test = comparison_test_sentence(data),
    adjustment = paste0(
      "Tests were two-sided, ", with_intervals(data),
      if (data$.adjusted[[1L]]) {
        "; the p-values, but not the intervals, were adjusted over all the tests (Holm, 1979)"
      }
    ),
    clock = if (any(data$clock_effect > 0, na.rm = TRUE)) {
      "A significant result got no p-value if its interval reached what the clock's coarse ticks
       alone could produce"
    }
  )
}

#' @inheritParams comparison_method_sentences
#' @noRd
comparison_test_sentence <- function(data) {
  if (any(is_crossed(data))) {
    designs <- unique(stats::na.omit(data$design))
    return(paste0(
      "With ", paste(designs, collapse = ", or "), ", the main effects and the interaction were ",
      "t-tests of contrasts of the cells' unweighted means",
      if (any(grepl("between subjects", designs))) {
        ", which did not assume that the groups had equal variances (Welch, 1947)"
      }
    ))
  }
  tests <- c("a paired t-test", "a t-test for unequal variances (Welch, 1947)")
  if (all(is.na(data$paired))) {
    return("The subjects' mean was given a one-sample t-test")
  }
  used <- tests[c(TRUE, FALSE) %in% data$paired]
  paste("Each pair of conditions was given", paste(used, collapse = " or, between subjects, "))
}
