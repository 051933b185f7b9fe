test_that("every array of the laboratories' files has its known length and sum", {
  expected <- utils::read.delim(shared_data("medpc", "expected_arrays.tsv"))
  expect_no_warning(sessions <- read_medpc(shared_data("medpc", unique(expected$file))))
  rows <- match(expected$file, basename(sessions$file)) + expected$session - 1
  arrays <- Map(`[[`, sessions$variables[rows], expected$array)
  expect_identical(lengths(arrays), expected$length)
  expect_within(vapply(arrays, sum, 0), expected$sum, 1e-6)
  expect_identical(nrow(sessions), 12L)
  expect_identical(sessions$comment[!is.na(sessions$comment)], c("water volume", "test2"))
  expect_identical(format(sessions$end[[12]]), "2016-08-12 10:34:47")
})

test_that("the sealed and the condensed file are read as described", {
  sealed <- read_medpc(shared_data("medpc", "synthetic_sealed_array.txt"))
  expect_identical(sealed$subject, "007")
  expect_identical(sealed$variables, list(list(A = numeric(), C = c(0, 1.5, 2.25, 4))))
  expect_identical(as.double(sealed$end - sealed$start, units = "secs"), 30)
  condensed <- read_medpc(shared_data("medpc", "synthetic_condensed_header.txt"))
  expect_identical(condensed$subject, "R1")
  expect_identical(lengths(condensed$variables[[1]]), c(A = 1L, D = 6L))
  expect_identical(condensed$variables[[1]]$A, 6)
})

test_that("random sessions in each layout are read back exactly", {
  set.seed(1)
  random_session <- function(...) {
    sizes <- sample(c(0, 1, 1, 2:30), sample(6, 1))
    variables <- lapply(sizes, function(size) round(rnorm(size) * 10^runif(size, 0, 9)) / 1000)
    medpc_session(
      stats::setNames(variables, sort(sample(LETTERS, length(sizes)))),
      subject = sample(c("007", "", "a b", "1e3", "{x}", "NA", "\u00d1u: 2"), 1),
      start = .POSIXct(round(runif(1, 7e8, 2e9)), "UTC"), seconds = sample(1e5, 1)
    )
  }
  for (layout in rep(c("annotated", "condensed", "stripped"), 25)) {
    written <- lapply(seq_len(sample(3, 1)), random_session)
    lines <- lapply(written, function(session) {
      format <- sample(c("%13.3f", " %.3f", "\t%.6f", " %.10E"), 1)
      c(medpc_lines(session, layout, sample(8, 1), format), rep("", sample(0:2, 1)))
    })
    read <- read_medpc(write_medpc(
      unlist(lines),
      end = sample(c("\n", "\r\n", "\r", "\r\r\n"), 1),
      open = sample(c(file, gzfile, bzfile, xzfile), 1)[[1]]
    ))
    for (column in c("subject", "experiment", "group", "box", "start", "end")) {
      expect_identical(read[[column]], do.call(vctrs::vec_c, lapply(written, `[[`, column)))
    }
    expect_identical(unique(read$program), if (layout == "stripped") NA_character_ else "VI 30")
    variables <- lapply(written, `[[`, "variables")
    expect_identical(Map(`[`, read$variables, lapply(variables, names)), variables)
    expect_identical(length(unlist(read$variables)), length(unlist(variables)))
  }
})

test_that("files saved in other ways give the same session", {
  lines <- medpc_lines()
  expected <- as.data.frame(read_lines_as_medpc(lines))[-1]
  same <- function(...) expect_identical(as.data.frame(read_lines_as_medpc(...))[-1], expected)
  same(c("\ufeffFile: C:\\data", "", lines))
  same(paste0(toupper(sub(":.*", "", lines)), sub("[^:]*", "", lines), " \t"))
  same(chartr(".", ",", lines))
  same(c(charToRaw(paste0(lines, "\n", collapse = "")), as.raw(26)))
  utf16 <- iconv(paste0(lines, "\r\n", collapse = ""), "UTF-8", "UTF-16LE", toRaw = TRUE)[[1]]
  same(utf16, encoding = "UTF-16LE")
  expect_input_error(read_lines_as_medpc(utf16), "encoding")
})

test_that("accents need the right encoding", {
  lines <- sub("R1", "Ram\u00f3n", medpc_lines())
  latin <- iconv(paste0(lines, "\n", collapse = ""), "UTF-8", "latin1", toRaw = TRUE)[[1]]
  expect_identical(read_lines_as_medpc(latin, encoding = "windows-1252")$subject, "Ram\u00f3n")
  expect_input_error(read_lines_as_medpc(latin), "windows-1252")
  expect_input_error(read_lines_as_medpc(lines, encoding = "no such"), "encoding")
})

test_that("comments, unknown header lines and undefined values are kept", {
  lines <- c("\\above", append(medpc_lines(), "Room: 4", 3), "X:", " 0: NAN -Inf", "\\ below")
  session <- read_lines_as_medpc(lines)
  expect_identical(session$comment, "above\nRoom: 4\nbelow")
  expect_identical(session$variables[[1]]$X, c(NaN, -Inf))
})

test_that("a seal ends an array at any precision, and values past it are reported", {
  sealed <- medpc_session(list(C = c(1, 2, -987.987, 0, -987.987)))
  for (format in c("%9.0f", "%9.2f", "%12.5f")) {
    expect_no_warning(session <- read_lines_as_medpc(medpc_lines(sealed, format = format)))
    expect_identical(session$variables[[1]]$C, c(1, 2))
  }
  expect_warning(session <- sessions_holding(C = c(-988, -987.987, 5)), "line 11")
  expect_identical(session$variables[[1]]$C, -988)
})

test_that("a note after a tab goes to the comment, even if it is a number", {
  times <- list(list(C = c(1.5, 3, 7.25, 9, 12, 20, 31)))
  for (case in list(c("tab-notes", "checked by AB"), c("tab-number", "42.500"))) {
    session <- medpc_case(case[[1]])
    expect_identical(session$variables, times)
    expect_identical(session$comment, case[[2]])
  }
  lines <- medpc_lines()
  session <- read_lines_as_medpc(paste0(lines, "\tnote ", seq_along(lines)))
  clean <- read_lines_as_medpc(lines)
  same <- setdiff(names(clean), c("file", "comment"))
  expect_identical(session[same], clean[same])
  expect_identical(session$comment, paste("note", seq_along(lines), collapse = "\n"))
})

test_that("tabs between values are not notes", {
  values <- function(row) read_lines_as_medpc(c(medpc_lines(), "X:", row))$variables[[1]]$X
  rows <- c(
    "0:\t1\t2\t3", "0: 1\t2\t3", "0:\t  1\t\t2\t 3", "0:   1   2\t  3", "0:\t1\t2\t3\t\t4",
    "0:   1   2   3\t4"
  )
  for (row in rows) expect_identical(values(row), c(1, 2, 3))
  expect_input_error(values("0:\t1\t2.O"), "not a number")
})

test_that("values that an exponent has rounded get a warning", {
  expect_warning(session <- medpc_case("rounded-by-exponent"), "Array Y.*only\\s+2\\s+digits")
  expect_identical(session$variables[[1]]$Y, c(12, 87, 310, 310, 310, 1200, 1200, 0))
  expect_no_warning(read_lines_as_medpc(medpc_lines(format = " %.10E")))
})

test_that("a stripped header may have an extra line", {
  session <- medpc_case("stripped-extra-line")
  expect_identical(c(session$subject, session$box, session$comment), c("R1", "1", "note"))
  expect_identical(medpc_events(session, "B", 1)$time, c(1.5, 2.25, 4))
  stripped <- medpc_lines(layout = "stripped")
  expect_input_error(read_lines_as_medpc(c(stripped, "2", stripped)), "too\\s+many\\s+or\\s+few")
})

test_that("damage is an error that names the file and the line", {
  lines <- medpc_lines(medpc_session(list(A = 1, C = 1:12 + 0.5)))
  damaged <- function(lines, line, cause) {
    path <- write_medpc(lines)
    message <- gsub("\\s+", " ", conditionMessage(expect_input_error(read_medpc(path))))
    expect_match(message, paste0(basename(path), ".* line ", line, ", .*", cause))
  }
  damaged(lines[-13], 13, "index 10 where 5 is due")
  damaged(lines[c(1:13, 13)], 14, "index 5 where 10 is due")
  damaged(lines[-11], 11, "no array")
  damaged(c(lines[-14], "    10:       11.500       12.5"), 14, "cut short")
  damaged(c(lines[-14], "    10:"), 14, "not a whole row")
  damaged(sub("7.500", "7.5O0", lines), 13, "not a number")
  damaged(sub("7.500", "7,500", lines), 13, "decimal commas")
  damaged(c(lines[1:12], paste(lines[13], "11.500")), 13, "more values")
  damaged(lines[1:9], 9, "no variables")
  damaged(c(lines[1:4], lines), 5, "incomplete")
  damaged(c(lines, lines[10:14]), 15, "repeats a variable")
  damaged(c(lines, "File: next"), 15, "session should begin")
  damaged(c("time,event", "1,2"), 1, "how a MED-PC data file begins")
  damaged(raw(), 1, "empty")
  damaged(as.raw(c(80, 75, 3, 4, 0, 255)), 1, "zip")
  stripped <- medpc_lines(layout = "stripped")
  damaged(stripped[-49], 48, "middle of a session")
  damaged(c(stripped, "2.5"), 50, "too many or few")
  damaged(as.character(1:100), 19, "does not fit")
})

test_that("a file cut within a line is never read in silence", {
  skip_on_cran()
  for (layout in c("annotated", "condensed", "stripped")) {
    bytes <- charToRaw(paste0(medpc_lines(layout = layout), "\n", collapse = ""))
    sizes <- which(bytes != charToRaw("\n"))
    signalled <- vapply(sizes[seq(length(sizes), 1, by = -5)], function(size) {
      class(rlang::catch_cnd(read_lines_as_medpc(bytes[seq_len(size)])))[[1]]
    }, "")
    expect_setequal(signalled, c("storedinfo_error", "storedinfo_warning"))
  }
  in_padding <- charToRaw(paste(c(medpc_lines(), "  "), collapse = "\n"))
  expect_warning(read_lines_as_medpc(in_padding), "cut")
})

test_that("a cut archive is an error", {
  set.seed(2)
  lines <- medpc_lines(medpc_session(list(C = runif(500))))
  for (open in c(gzfile, bzfile, xzfile)) {
    bytes <- readBin(write_medpc(lines, open = open), "raw", 1e5)
    for (size in length(bytes) * 1:4 / 5) {
      expect_input_error(read_lines_as_medpc(bytes[1:size]), "archive|lzma")
    }
    expect_identical(nrow(read_lines_as_medpc(c(bytes, bytes), keep_repeats = TRUE)), 2L)
  }
})

test_that("folders are read in order of name, and any name stays text", {
  folder <- withr::local_tempdir(pattern = "{stop('run')}")
  expect_input_error(read_medpc(folder), "no files in .*\\{stop")
  dir.create(file.path(folder, "b"))
  names <- c("!2021-02-03.Subject {1}", "Z.gz", "b/stdin")
  for (name in names) {
    write_medpc(medpc_lines(medpc_session(subject = name)), file.path(folder, name))
  }
  writeLines("not data", file.path(folder, ".hidden"))
  sessions <- read_medpc(folder)
  expect_identical(sessions$subject, names)
  expect_identical(sessions$session, 1:3)
  expect_input_error(read_medpc(file.path(folder, ".hidden")), "{stop", fixed = TRUE)
  expect_input_error(read_medpc(file.path(folder, "{absent}")), "{absent}", fixed = TRUE)
})

test_that("folders skip the files that Windows hides, and take a pattern", {
  folder <- withr::local_tempdir()
  dir.create(file.path(folder, "$RECYCLE.BIN"))
  write_medpc(path = file.path(folder, "rat.TXT"))
  for (name in c("desktop.ini", "Thumbs.db", "~$notes.xlsx", "$RECYCLE.BIN/old")) {
    writeLines("not data", file.path(folder, name))
  }
  expect_identical(basename(read_medpc(folder)$file), "rat.TXT")
  writeLines("not data", file.path(folder, "notes.csv"))
  expect_input_error(read_medpc(folder), "`pattern`")
  expect_identical(basename(read_medpc(folder, pattern = "txt$")$file), "rat.TXT")
  expect_input_error(read_medpc(folder, pattern = "dat$"), "match\\s+`pattern`")
  expect_input_error(read_medpc(folder, pattern = "("), "regular expression")
})

test_that("a file past the limit is refused, compressed or not", {
  expect_input_error(read_bytes(write_medpc(), most_file_bytes + 1, "UTF-8", NULL), "250 MB")
  skip_on_cran()
  member <- readBin(write_medpc(raw(1e7), open = gzfile), "raw", 1e6)
  expect_input_error(read_lines_as_medpc(rep(member, 1000)), "250 MB")
})
