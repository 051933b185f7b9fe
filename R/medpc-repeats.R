# Sessions that were read more than once: saved again, named twice, or copied to a backup.

#' Keep the fullest record of each session
#' @param sessions Data frame with a row for each record read.
#' @param fields Data frame of the headers' text.
#' @param call Environment of the user's call.
#' @noRd
drop_repeated_sessions <- function(sessions, fields, call) {
  start <- paste(fields$start_date, fields$start_time)
  same <- vctrs::vec_group_id(vctrs::data_frame(
    subject = sessions$subject, box = sessions$box, start = sessions$start,
    unread_start = replace(start, !is.na(sessions$start), NA)
  ))
  rows <- which(vctrs::vec_duplicate_detect(same))
  if (length(rows) == 0L) {
    return(sessions)
  }
  filled <- vapply(sessions$variables[rows], function(variables) {
    sum(unlist(variables, use.names = FALSE) != 0, na.rm = TRUE)
  }, 0)
  rows <- rows[order(sessions$end[rows], filled, decreasing = TRUE, method = "radix")]
  copies <- rows[duplicated(same[rows])]
  fullest <- rows[match(same[copies], same[rows])]
  ended_earlier <- (sessions$end[copies] < sessions$end[fullest]) %in% TRUE
  agree <- mapply(
    records_agree, sessions$variables[copies], sessions$variables[fullest], ended_earlier
  )
  if (!all(agree)) stop_disagreement(sessions, c(fullest[!agree][1L], copies[!agree][1L]), call)
  cli::cli_inform(c(
    "Each session counts once: left out {count_of(length(copies), 'repeated record')}, and kept the
     fullest.",
    i = "The repeats are in {name_files(unique(sessions$file[sort(copies)]))}."
  ), class = "storedinfo_message")
  sessions <- vctrs::vec_slice(sessions, -copies)
  sessions$session <- seq_len(nrow(sessions))
  sessions
}

#' Can two records be of one session?
#' @param copy,fullest Lists of double vectors, named by letter.
#' @param ended_earlier Logical: was `copy` saved while the session still ran?
#' @noRd
records_agree <- function(copy, fullest, ended_earlier) {
  shared <- intersect(names(copy), names(fullest))
  copy <- lapply(copy[shared], without_unused_slots)
  fullest <- lapply(fullest[shared], without_unused_slots)
  kept <- as.logical(Map(is_kept_in, copy, fullest))
  if (!ended_earlier) {
    return(length(shared) > 0L && all(kept))
  }
  # Between two saves, counters rise and working variables take any value. But every list of times
  # must carry on, and so must some array.
  rising <- vapply(copy, function(values) isFALSE(is.unsorted(values)), NA)
  times <- rising & lengths(copy) >= 3L
  counters <- as.logical(Map(has_counted_on, copy, fullest)) & !(rising & lengths(copy) >= 5L)
  carried_on <- kept | counters
  arrays <- lengths(copy) > 1L
  all(carried_on[times]) && (!any(arrays) || any(carried_on[arrays]))
}

#' @param values Double vector.
#' @noRd
without_unused_slots <- function(values) {
  values[seq_len(max(0L, which(values != 0)))]
}

# A little over half of the last decimal that files print.
printing_error <- 6e-4

#' Does every slot that was filled still hold its value, to the three decimals that files print?
#' @param earlier,later Double vectors.
#' @noRd
is_kept_in <- function(earlier, later) {
  filled <- which(earlier != 0)
  apart <- abs(earlier[filled] - later[filled])
  isTRUE(all(earlier[filled] == later[filled] | apart < printing_error))
}

#' Are these the same counters, none of which has fallen?
#' @inheritParams is_kept_in
#' @noRd
has_counted_on <- function(earlier, later) {
  length(earlier) == length(later) && isTRUE(all(later >= earlier))
}

#' @param rows Integer vector: the two records that disagree.
#' @inheritParams drop_repeated_sessions
#' @noRd
stop_disagreement <- function(sessions, rows, call) {
  stop_input(c(
    "Two records have the same subject, box and start, but their data disagree.",
    x = "They are of subject {first_few(sessions$subject[rows[1L]])} at
         {format(sessions$start[rows[1L]])}, in {name_files(unique(sessions$file[rows]))}.",
    i = "Remove the wrong one, or set {.code keep_repeats = TRUE} and choose among the rows."
  ), call)
}
