sessions_dated <- function(starts, ends = starts, ...) {
  lines <- Map(function(start, end) {
    replace(medpc_lines(), 1:2, paste(c("Start Date:", "End Date:"), c(start, end)))
  }, starts, ends)
  read_lines_as_medpc(unlist(lines), ...)
}
days <- function(sessions) format(sessions$start, "%Y-%m-%d")

test_that("dates that fit several orders are month first, and printing says so", {
  assumed <- medpc_case("day-first")
  expect_identical(days(assumed), c("2024-11-03", "2024-12-03", "2024-01-04"))
  expect_match(printed(assumed[2, ]), "read as month/day/year.*date_order")
  settled <- medpc_case("day-first", date_order = "dmy")
  expect_identical(days(settled), c("2024-03-11", "2024-03-12", "2024-04-01"))
  expect_false(grepl("date_order", printed(settled)))
  expect_input_error(medpc_case("day-first", date_order = "day"), "dmy")
})

test_that("the one order that fits all the dates needs no option", {
  expect_identical(format(medpc_case("year-first")$start), "2024-03-04 10:00:00")
  expect_identical(medpc_case("year-first")$assumed_order, NA_character_)
  day_first <- c("2024-03-11", "2024-03-25")
  for (month_and_year in c("/03/24", ".3.2024", "-3-24")) {
    expect_identical(days(sessions_dated(paste0(c(11, 25), month_and_year))), day_first)
  }
  expect_identical(days(sessions_dated(c("98/03/11", "98/03/25"))), c("1998-03-11", "1998-03-25"))
  expect_identical(sessions_dated(c("03/11/24", "03/25/24"))$assumed_order, c(NA_character_, NA))
})

test_that("a session that runs past midnight settles the order", {
  overnight <- sessions_dated("11/03/24", "12/03/24")
  expect_identical(days(overnight), "2024-03-11")
  expect_identical(overnight$assumed_order, NA_character_)
})

test_that("dates in two orders are an error, unless the order is given", {
  mixed <- c("25/12/2021", "12/26/2021")
  expect_input_error(sessions_dated(mixed), "No one order")
  expect_warning(sessions <- sessions_dated(mixed, date_order = "mdy"), "25/12/2021")
  expect_identical(days(sessions), c(NA, "2021-12-26"))
})

test_that("a date that cannot be read is NA with a warning, and costs no data", {
  for (date in c("02/30/21", "", "3 Feb", "02/03/202")) {
    expect_warning(session <- sessions_dated(date, "02/03/2021"), class = "storedinfo_warning")
    expect_identical(is.na(c(session$start, session$end)), c(TRUE, FALSE))
    expect_length(session$variables[[1]]$C, 3)
  }
  expect_warning(read_lines_as_medpc(sub("9:05:07", "9:05:07 PM", medpc_lines())), "PM")
})
