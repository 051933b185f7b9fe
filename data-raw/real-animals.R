# Computes inst/extdata/real-animals.rds, the results on real animals that the vignettes show.
# The records belong to others and are not in this repository: see inst/extdata/README.md.
#
#   Rscript data-raw/real-animals.R RATS.csv.gz PIGEONS.csv.gz
#
# The rats' table has the columns subject, phase, date, start, time_ds and code. The pigeons' has
# subject, vi_s, session, time_cs and event.
library(storedinfo)
files <- commandArgs(trailingOnly = TRUE)
stopifnot(length(files) == 2)

rats <- subset(read.csv(files[[1]]), phase == "baseline" & code %in% c(100, 110, 130, 140))
rats$session <- paste(rats$subject, rats$date, rats$start)
# On the first two days, over a quarter of the presses share their tick with the one before.
rats$irt <- interevent_times(rats$time_ds / 10, rats$session, debounce = 0.05)
rats$animal <- rats$subject

log <- read.csv(files[[2]])
log$time <- log$time_cs / 100
log$animal <- paste0(log$subject, " on VI ", log$vi_s, " s")
pecks <- function(...) {
  table <- response_table(log, "time", "event", "resp", session = "session", by = "animal", ...)
  cbind(as.data.frame(table), irt = table$interval)
}
# The paper keeps every interval. The recommended analysis leaves out those that hold food.
pigeons <- pecks()
fed_pigeons <- pecks(interruption = "rft")

#' Each animal's value at lag 1, in each of several analyses
#' @param records Data frame with columns `animal`, `session` and `irt`, and perhaps `after_rft`.
#' @param species String.
typical <- function(records, species) {
  analyse <- function(...) {
    stored_information(records, value = "irt", session = "session", by = "animal", ...)
  }
  records$pause <- records$irt > 2
  analyses <- list(
    "Whole record" = analyse(within = "record"),
    "Within sessions (the default)" = analyse(),
    "Within windows of 200" = analyse(within = 200),
    "Within sessions, in 4 bins" = analyse(bins = 4),
    "The same, given whether the interval is over 2 s" = analyse(bins = 4, given = "pause")
  )
  if ("after_rft" %in% names(records)) {
    records$position <- cut(records$after_rft, c(0, 3, 10, Inf))
    analyses[["The same, given position after food"]] <- analyse(bins = 4, given = "position")
  }
  result <- do.call(rbind, unname(analyses))
  result$species <- species
  result$analysis <- factor(rep(names(analyses), vapply(analyses, nrow, 0L)), names(analyses))
  result
}
typical_values <- rbind(typical(fed_pigeons, "Pigeons"), typical(rats, "Rats"))

#' The rows of the animals with the most responses
#' @param records Data frame with a column `animal`.
#' @param n Number of animals.
busiest <- function(records, n) {
  records[records$animal %in% names(sort(-table(records$animal)))[seq_len(n)], ]
}

#' The paper's analysis at lags 1 to 10, and the corrected one
#' @param records Data frame with columns `animal`, `session` and `irt`.
#' @param bins Number of bins from 0 to 5 s.
profiles <- function(records, bins) {
  listing <- lapply(split(records, records$animal), function(one) {
    result <- lstor2(one$irt, 0, 5, bins, 1:10)
    result$animal <- one$animal[[1]]
    result
  })
  list(
    lstor2 = do.call(rbind, unname(listing)),
    corrected = stored_information(
      records, 1:10, bins_linear(bins, c(0, 5)),
      value = "irt", session = "session", by = "animal", within = "record"
    )
  )
}

#' The five longest pigeons' profiles under the default bins
#' @param within String.
longest <- function(within) {
  stored_information(
    busiest(pigeons, 5), 1:10,
    value = "irt", session = "session", by = "animal", within = within
  )
}

# The paper's rats gave 5,000 to 6,000 intervals, so each rat here gives its last 6,000.
rats <- do.call(rbind, lapply(split(busiest(rats, 2), ~animal), tail, 6000))
one_rat <- rats[rats$animal == rats$animal[[1]], ]
bird <- pigeons[pigeons$animal == "S02 on VI 60 s", ]
test <- function(null, window = NULL) {
  stored_information_test(
    bird, 1:10, bins_linear(30, c(0, 5)),
    value = "irt", session = "session", within = "record", null = null, window = window
  )
}

set.seed(1992)
saveRDS(
  list(
    # Bins of 0.2 s each hold two ticks of the rats' clock.
    distribution = transition_matrix(
      one_rat, 1, bins_linear(25, c(0, 5)),
      value = "irt", session = "session", by = "animal"
    ),
    rats = profiles(rats, 20),
    pigeons = profiles(busiest(pigeons, 5), 30),
    drift = rbind(test("independent"), test("drift", 100)),
    sessions = rbind(longest("record"), longest("session")),
    typical = typical_values
  ),
  "inst/extdata/real-animals.rds",
  compress = "xz"
)
