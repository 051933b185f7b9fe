# Every analysis, and its print() and plot(), on whole real studies and on ten copies of them.
# The records belong to others. They are read from ../shared/data, or from the folder that
# STOREDINFO_DATA names; inst/extdata/README.md says where they come from.
# Run from the repository root: Rscript bench/whole-studies.R [copies ...]
source("bench/timing.R")
source("tests/testthat/helper-medpc.R")
set.seed(1)
grDevices::png(tempfile(fileext = ".png"), 800, 600)

folder <- Sys.getenv("STOREDINFO_DATA", "../shared/data")
if (!dir.exists(folder)) {
  message("The real records are not in ", folder, ", so whole studies are not timed.")
  quit()
}
real <- list(
  pecks = utils::read.csv(file.path(folder, "operant", "pigeons_vi_li2017.csv.gz")),
  lists = utils::read.csv(file.path(folder, "memory", "peers1_recall.csv")),
  probes = utils::read.csv(file.path(folder, "memory", "peers1_recognition.csv"))
)

#' A study with more subjects, who repeat the real ones
#' @param table Data frame with a column `subject`.
#' @param copies Number.
enlarge <- function(table, copies) {
  larger <- vctrs::vec_rep(table, copies)
  larger$subject <- paste0(larger$subject, "-", rep(seq_len(copies), each = nrow(table)))
  larger
}

#' The real sessions as MED-PC would have saved them, with a file for each subject and schedule
#' @param pecks Data frame: the pigeons' log.
#' @param copies Number.
#' @return String: the folder.
write_study <- function(pecks, copies) {
  pecks <- pecks[pecks$event %in% c("resp", "rft"), ]
  pecks$packed <- pecks$time_cs + ifelse(pecks$event == "resp", 0.001, 0.002)
  study <- tempfile()
  dir.create(study)
  for (record in split(pecks, pecks[c("subject", "vi_s")])) {
    lines <- unlist(lapply(split(record, record$session), function(day) {
      subject <- paste("@", day$subject[[1]], day$vi_s[[1]], day$session[[1]])
      medpc_lines(medpc_session(list(C = day$packed), subject, seconds = 8e4))
    }))
    for (copy in seq_len(copies)) {
      write_medpc(sub("@", copy, lines, fixed = TRUE), tempfile(tmpdir = study))
    }
  }
  study
}

#' The studied words as cues, each answered if it was recalled
#' @param lists Data frame of free recall.
as_cued <- function(lists) {
  key <- paste(lists$subject, lists$list, lists$item)
  studied <- lists$trial_type == "study"
  cued <- lists[studied, c("subject", "list", "position")]
  cued$studied <- lists$item[studied]
  cued$recalled <- ifelse(key[studied] %in% key[!studied], cued$studied, "")
  cued
}

#' A call on each bird's intervals under each schedule
#' @param analysis,... The function and its own arguments, which are not evaluated.
by_bird <- function(analysis, ...) {
  layout <- list(session = "session", by = c("subject", "vi_s"))
  as.call(c(substitute(analysis), rlang::enexprs(...), layout))
}

# Later calls use the results of earlier ones, by name.
calls <- rlang::exprs(
  sessions = read_medpc(study),
  events = medpc_events(sessions, "C", 0.01, packing = "time.code"),
  interevent_times(pecks$time_cs, pecks[c("subject", "vi_s", "session")]),
  responses = !!by_bird(response_table, pecks, time_cs, event, "resp"),
  stored = !!by_bird(stored_information, responses, 1:10, value = interval),
  !!by_bird(stored_information_test, responses, value = interval),
  !!by_bird(stored_information_knn, responses, value = interval),
  !!by_bird(history_information, responses, value = interval),
  !!by_bird(iterated_information, responses, value = interval),
  !!by_bird(local_information, responses, value = interval),
  !!by_bird(bin_sweep, responses, c(2, 4, 8, 16), value = interval),
  !!by_bird(transition_matrix, responses, value = interval),
  lstor2(as.numeric(responses$interval), 0, 500, 30, 1:10),
  !!by_bird(cross_information, responses, from = since_rft, to = interval),
  !!by_bird(transfer_entropy, responses, from = since_rft, to = interval),
  !!by_bird(transfer_entropy_knn, responses, from = since_rft, to = interval),
  !!by_bird(event_transfer, pecks, time_cs, event, from = "rft", to = "resp"),
  !!by_bird(event_response, pecks, time_cs, event, from = "rft", to = "resp"),
  comparison = compare_information(stored, vi_s, subject),
  methods_text(comparison),
  recall = score_recall(lists, 1638, c(subject, list)),
  cued = score_cued(cues, 1638, c(subject, list)),
  score_recognition(probes, subject, old, response, confidence = confidence),
  set_information(recall$correct, recall$reported, recall$shown, 1638),
  series_information(recall, by = subject),
  order_information(recall, by = subject),
  position_information(cued, by = subject),
  stopping_curve(recall, by = subject),
  check_assumptions(recall, by = subject)
)

seconds_of <- function(code) system.time(suppressMessages(suppressWarnings(code)))[["elapsed"]]

#' Seconds that each call takes, and the printing and drawing of its result
#' @param copies Number.
time_study <- function(copies) {
  made <- list2env(lapply(real, enlarge, copies))
  made$cues <- as_cued(made$lists)
  made$study <- write_study(real$pecks, copies)
  on.exit(unlink(made$study, recursive = TRUE))
  do.call(rbind, Map(function(call, name) {
    row <- data.frame(analysis = as.character(call[[1]]), call = NA, print = NA, plot = NA)
    row$call <- seconds_of(result <- eval(call, made))
    if (nzchar(name)) made[[name]] <- result
    if (is.data.frame(result)) {
      row$print <- seconds_of(utils::capture.output(print(result)))
      row$plot <- seconds_of(print(plot(result)))
    }
    row
  }, calls, names(calls)))
}

# The first plot of a session also loads ggplot2.
print(plot(stored_information(stats::rnorm(1000), 1:3)))
sizes <- as.numeric(commandArgs(trailingOnly = TRUE))
for (copies in if (length(sizes)) sizes else c(1, 10)) {
  report(paste("Seconds for", copies, "times the real studies"), time_study(copies), digits = 2)
}
