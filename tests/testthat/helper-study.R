# Made-up intervals of subjects under two schedules. Only under VR does one depend on the last.
made_up_study <- function(subjects = 6, days = 2, responses = 300) {
  study <- expand.grid(
    response = seq_len(responses), day = seq_len(days), subject = paste0("R", seq_len(subjects)),
    schedule = c("VI", "VR"),
    stringsAsFactors = FALSE
  )
  noise <- withr::with_seed(1, stats::rnorm(nrow(study)))
  study$irt <- exp(noise + 0.6 * c(0, utils::head(noise, -1)) * (study$schedule == "VR"))
  study
}

daily_information <- function(..., lags = 1, bins = 4) {
  study <- made_up_study(...)
  stored_information(study, lags, bins, value = "irt", by = c("subject", "schedule", "day"))
}

expect_t_test <- function(comparison, test) {
  testthat::expect_equal(
    unlist(comparison[c("lower", "upper", "p_value", "statistic", "df")], use.names = FALSE),
    unname(c(test$conf.int, test$p.value, test$statistic, test$parameter))
  )
}

# Made-up bits for groups of the given sizes in each phase, with nothing to find.
made_up_design <- function(sizes = c(6, 6), phases = c("pre", "post"), spread = c(1, 1)) {
  group <- rep(seq_along(sizes), sizes)
  design <- expand.grid(subject = seq_along(group), phase = factor(phases, phases))
  design$group <- letters[group[design$subject]]
  noise <- stats::rnorm(length(group))[design$subject] + stats::rnorm(nrow(design))
  design$bits <- noise * spread[group[design$subject]]
  design
}
