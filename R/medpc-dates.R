# The dates and times in MED-PC headers, which follow the settings of the laboratory's computer.

seconds_a_day <- 86400

# February, less a day for the times at which a session starts and ends.
shortest_month <- 27 * seconds_a_day

# In order of preference.
date_orders <- c(mdy = "month/day/year", dmy = "day/month/year", ymd = "year/month/day")

#' When each session started and ended
#' @param fields Data frame of the headers' text.
#' @param file Character vector: each session's file.
#' @param date_order A name in `date_orders`, or `NULL` to find it.
#' @param call Environment of the user's call.
#' @return List: `start` and `end` as date-times, and the `assumed_order` or `NA`.
#' @noRd
read_medpc_dates <- function(fields, file, date_order, call) {
  dates <- c(fields$start_date, fields$end_date)
  times <- c(fields$start_time, fields$end_time)
  distinct <- unique(dates)
  seconds <- seconds_into_day(times)
  readings <- lapply(rlang::set_names(date_order %||% names(date_orders)), function(order) {
    days <- days_since_1970(distinct, order)[match(dates, distinct)]
    matrix(seconds_a_day * days + seconds, ncol = 2L, dimnames = list(NULL, c("start", "end")))
  })
  readings <- fitting_readings(readings, dates, c(file, file), call)
  chosen <- readings[[1L]]
  warn_unread_dates(paste(dates, times)[is.na(chosen)], c(file, file)[is.na(chosen)], date_order)
  list(
    start = .POSIXct(unname(chosen[, "start"]), "UTC"),
    end = .POSIXct(unname(chosen[, "end"]), "UTC"),
    assumed_order = if (length(unique(readings)) > 1L) names(readings)[[1L]] else NA_character_
  )
}

#' The readings under the orders that fit all the dates
#' @param readings Named list with a matrix for each order: each session's start and end in seconds.
#' @param dates,files Character vectors: the text and the file of each element of a matrix.
#' @inheritParams read_medpc_dates
#' @noRd
fitting_readings <- function(readings, dates, files, call) {
  readable <- Reduce(`|`, lapply(readings, Negate(is.na)))
  misfits <- lapply(readings, function(reading) which(is.na(reading) & readable))
  if (all(lengths(misfits) > 0L)) {
    stop_input(c(
      "No one order of month, day and year fits all the dates.",
      x = "{first_few(dates[misfits$mdy[1L]])} in {name_files(files[misfits$mdy[1L]])} does not
           have the month first.",
      x = "{first_few(dates[misfits$dmy[1L]])} in {name_files(files[misfits$dmy[1L]])} does not
           have the day first.",
      i = "Read each computer's files in a call of their own, or set {.arg date_order}."
    ), call)
  }
  readings <- readings[lengths(misfits) == 0L]
  # In the wrong order, a session that runs past midnight seems to last a month or a year.
  overlong <- vapply(readings, function(reading) {
    sum(abs(reading[, "end"] - reading[, "start"]) > shortest_month, na.rm = TRUE)
  }, 0)
  readings[overlong == min(overlong)]
}

#' Dates as days since 1970, or `NA` where they do not fit the order
#' @param dates Character vector.
#' @param order A name in `date_orders`.
#' @noRd
days_since_1970 <- function(dates, order) {
  parts <- strsplit(order, "")[[1L]]
  dates <- gsub(" *[-./] *", "/", sub("[.]$", "", dates))
  # as.Date() would pass over any digits that are left at the end.
  digits <- c(m = "\\d\\d?", d = "\\d\\d?", y = "(\\d\\d?|\\d{4})")
  dates[!grepl(paste0("^", paste(digits[parts], collapse = "/"), "$"), dates, perl = TRUE)] <- NA
  format <- paste0("%", parts, collapse = "/")
  as.double(as.Date(dates, ifelse(grepl("[0-9]{4}", dates), sub("y", "Y", format), format)))
}

#' Times of day as seconds, or `NA` where they are not hour:minute:second
#' @param times Character vector.
#' @noRd
seconds_into_day <- function(times) {
  times <- gsub(": +", ":", times)
  # strptime() would pass over anything that follows, such as "PM".
  times[!grepl("^\\d\\d?(:\\d\\d?){2}$", times, perl = TRUE)] <- NA
  as.double(as.POSIXct(strptime(paste("1970-01-01", times), "%Y-%m-%d %H:%M:%S", tz = "UTC")))
}

#' @param text,files Character vectors: the dates and times that were not read, and their files.
#' @inheritParams read_medpc_dates
#' @noRd
warn_unread_dates <- function(text, files, date_order) {
  if (length(text)) {
    warn_input(c(
      "A date or time that cannot be read is left as NA. The sessions' data were read.",
      x = "Found {first_few(text, 3L)} in {name_files(unique(files))}.",
      i = if (length(date_order)) "{.arg date_order} asks for {date_orders[[date_order]]}."
    ))
  }
}

#' A sentence for printing if the order of the dates was assumed, and otherwise nothing
#' @param assumed_order The column of that name, or `NULL` for sessions saved without it.
#' @noRd
describe_assumed_order <- function(assumed_order) {
  orders <- date_orders[names(date_orders) %in% assumed_order]
  if (length(orders)) {
    paste0(
      "Dates were read as ", paste(orders, collapse = " or "),
      ", but another order fits too. If that is wrong, set date_order."
    )
  }
}
