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
