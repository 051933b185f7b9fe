# How the bits of groups of trials print and plot.

#' @export
declaration.storedinfo_series <- function(x) { # nolint: object_name_linter. An S3 method.
  tried_pools <- tries_pools(x)
  one_stage <- length(unique(x[["stage"]])) == 1L
  steps <- c(if (tried_pools) c("Size of the pool" = "pool"), Stage = "stage")
  new_declaration(
    steps = steps, along = if (tried_pools || !one_stage) steps[1L],
    estimate = bits_a_trial, interval = c("lower", "upper"),
    values = c("se", "bits_per_item", "below_chance"), counts = c("trials", "classes", "omitted"),
    details = c(
      "uncorrected", "classes", series_record, "conf_level", if (one_stage) "stage",
      if (all(x[["omitted"]] %in% 0)) "omitted",
      if (all(x[["below_chance"]] %in% FALSE)) "below_chance"
    ),
    text = c("scored_as", "correction"),
    needs = c("stage", "trials", "bits", "classes", "omitted", "conf_level"),
    title = function(data) {
      paste0(
        "Information in bits a trial, ", if (one_stage) paste0("at stage ", data$stage[[1L]], ", "),
        "with ", format_levels(data$conf_level), " intervals"
      )
    },
    notes = stage_notes, plot = if (tried_pools) plot_pools
  )
}

#' Does a result have a row for each size of pool? A `pool` in front of `stage` came from `by`.
#' @param result Data frame.
#' @noRd
tries_pools <- function(result) {
  isTRUE(match("pool", names(result)) > match("stage", names(result)))
}

#' @param data A result of `series_information()`.
#' @noRd
stage_notes <- function(data) {
  rarefied <- !is.na(data[["rarefied_to"]])
  c(
    if (any(rarefied)) {
      items <- format_range(data$rarefied_to)
      paste0("Rarefied to lists of ", items, " items", in_rows(rarefied), ".")
    },
    if (anyNA(data$bits)) "NA: too few trials for this stage.",
    if (any(data[["below_chance"]] %in% TRUE)) {
      "Where below_chance is TRUE, the bits may come from wrong answers and not from memory."
    },
    if (any(data$stage == 2L & data$trials < 20 * data$classes, na.rm = TRUE)) {
      "With under 20 trials a class, stage 2 sees little of the distribution's shape."
    },
    if (any(data$omitted > 0, na.rm = TRUE)) "Omitted trials have no score."
  )
}

#' Bits against the pool's size, with a few groups side by side in colour
#' @inheritParams default_plot
#' @noRd
plot_pools <- function(result, ..., chosen, call) {
  check_plot_options(..., call = call)
  declared <- declaration(result)
  data <- result_data(result, "bits", call)
  if (all(lengths(chosen) == 0L) && nlevels(data$.panel) <= length(palette_safe)) {
    chosen$colour <- varying_names(data, result_groups(result))
  }
  # Sizes can span several powers of ten, so they are spaced evenly.
  sizes <- sort(unique(data$pool))
  data$pool <- ordered(match(data$pool, sizes), labels = format_count(sizes))
  overlay_plot(data, declared, chosen, call)
}
