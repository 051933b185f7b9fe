# An independent writer of MED-PC files. A session is a list like that of `medpc_session()`.

medpc_session <- function(variables = list(A = 3, C = c(10.001, 25.002, 40.001)), subject = "R1",
                          start = as.POSIXct("2021-02-03 09:05:07", tz = "UTC"), seconds = 3600) {
  list(
    subject = subject, experiment = "Some test", group = "2", box = "11", program = "VI 30",
    start = start, end = start + seconds, variables = variables
  )
}

medpc_lines <- function(session = medpc_session(), layout = "annotated", columns = 5,
                        format = "%13.3f") {
  stamp <- function(which, pattern) format(session[[which]], pattern)
  if (layout == "stripped") {
    parts <- function(which, pattern) as.integer(strsplit(stamp(which, pattern), " ")[[1]])
    values <- session$variables[LETTERS]
    return(c(
      parts("start", "%m %d %y"), parts("end", "%m %d %y"),
      unlist(session[c("subject", "experiment", "group", "box")], use.names = FALSE),
      parts("start", "%H %M %S"), parts("end", "%H %M %S"),
      sum(lengths(values) == 1), sum(lengths(values) > 1), ".3", unname(lengths(values)),
      sprintf("%.17g", unlist(values))
    ))
  }
  header <- if (layout == "condensed") {
    c(
      sprintf(
        "BOX: %2s SUBJECT: %8s EXPERIMENT: %8s GROUP: %8s MSN: %8s",
        session$box, session$subject, session$experiment, session$group, session$program
      ),
      paste(stamp("start", "START: %m/%d/%y  %H:%M:%S "), stamp("end", "END: %m/%d/%y  %H:%M:%S"))
    )
  } else {
    c(
      stamp("start", "Start Date: %m/%d/%Y"), stamp("end", "End Date: %m/%d/%Y"),
      paste(c("Subject:", "Experiment:", "Group:", "Box:"), unlist(session[1:4])),
      sub(": 0", ":  ", stamp("start", "Start Time: %H:%M:%S")), stamp("end", "End Time: %H:%M:%S"),
      paste("MSN:", session$program)
    )
  }
  variables <- Map(function(letter, values) {
    if (length(values) == 1) {
      return(paste0(letter, ":", sprintf(format, values)))
    }
    rows <- split(sprintf(format, values), (seq_along(values) - 1) %/% columns)
    text <- vapply(rows, paste, "", collapse = "")
    c(paste0(letter, ":"), sprintf("%6d:%s", columns * (seq_along(rows) - 1), text))
  }, names(session$variables), session$variables)
  c(header, unlist(variables, use.names = FALSE))
}

write_medpc <- function(lines = medpc_lines(), path = tempfile(), end = "\r\n", open = file) {
  connection <- open(path, "wb")
  on.exit(close(connection))
  writeBin(if (is.raw(lines)) lines else charToRaw(paste0(lines, end, collapse = "")), connection)
  path
}

read_lines_as_medpc <- function(lines, ...) read_medpc(write_medpc(lines), ...)

sessions_holding <- function(..., seconds = 1e6) {
  read_lines_as_medpc(medpc_lines(medpc_session(list(...), seconds = seconds), format = "%20.3f"))
}

study_sessions <- function() read_medpc(system.file("extdata", "study", package = "storedinfo"))

# One of the made-up files in the folder medpc.
medpc_case <- function(name, ...) {
  read_medpc(testthat::test_path("medpc", paste0(name, ".txt")), ...)
}
