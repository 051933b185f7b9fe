# Computes inst/extdata/pigeon-flows.rds, the results that the vignette on two series draws.
# The records belong to others and are not in this repository: see inst/extdata/README.md.
#
#   Rscript data-raw/pigeon-flows.R PIGEONS.csv.gz
#
# The table has the columns subject, vi_s, session, time_cs and event.
library(storedinfo)
file <- commandArgs(trailingOnly = TRUE)
stopifnot(length(file) == 1)

records <- read.csv(file)
log <- data.frame(
  schedule = paste0("VI ", records$vi_s, " s"), bird = records$subject, session = records$session,
  time = records$time_cs / 100,
  event = unname(c(start = "start", resp = "peck", rft = "food")[records$event])
)
pecks <- response_table(log, time, event, "peck", session = session, by = c(schedule, bird))
pecks$fed <- c(pecks$after_food[-1] %in% 1, FALSE)

set.seed(2000)
saveRDS(
  list(
    intervals = transfer_entropy(
      pecks,
      lags = 1:5, from = fed, to = interval, session = session, by = c(schedule, bird),
      surrogates = 999
    ),
    times = event_transfer(
      log, time, event,
      from = "food", to = "peck", session = session, by = c(schedule, bird), surrogates = 999
    ),
    response = event_response(
      log, time, event,
      from = "food", to = "peck", session = session, by = c(schedule, bird)
    )
  ),
  "inst/extdata/pigeon-flows.rds",
  compress = "xz"
)
