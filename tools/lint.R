# The R half of tools/lint: lintr on every file, and R's code-usage check on the package.
source("tools/setup.R")

# Both tools look names up in the package's namespace, which a fake install gives without compiling.
scratch <- tempfile()
dir.create(scratch)
.libPaths(c(scratch, .libPaths()))
install_package(c("--fake", "--no-docs"), scratch)
namespace <- loadNamespace("storedinfo")

#' The names that some files define at their top level
#' @param files Character vector.
defined_in <- function(files) {
  code <- unlist(lapply(files, function(file) as.list(parse(file, encoding = "UTF-8"))))
  assignments <- Filter(function(line) is.call(line) && identical(line[[1]], quote(`<-`)), code)
  vapply(assignments, function(line) deparse(line[[2]])[[1]], "")
}

#' Lint a file with the names in sight that it takes from testthat, helpers and sourced files
#' @param file String.
lint_file <- function(file) {
  sourced <- grep('^source[(]"', readLines(file), value = TRUE)
  visible <- defined_in(sub('^source[(]"([^"]+)".*', "\\1", sourced))
  if (startsWith(file, "tests/")) {
    helpers <- Sys.glob("tests/testthat/helper*.R")
    visible <- c(visible, defined_in(helpers), getNamespaceExports("testthat"))
  }
  stand_ins <- lapply(stats::setNames(nm = unique(visible)), function(name) function(...) NULL)
  attach(stand_ins, name = "stand-ins", warn.conflicts = FALSE)
  on.exit(detach("stand-ins"))
  lints <- lintr::lint(file)
  print(lints)
  length(lints)
}

written <- mget(setdiff(ls(namespace), defined_in("R/RcppExports.R")), namespace)
misuses <- utils::capture.output(
  codetools::checkUsageEnv(
    list2env(written),
    suppressPartialMatchArgs = FALSE,
    suppressUndefined = c(".Generic", utils::globalVariables(package = namespace))
  )
)
# R keeps only the last of two functions with one name, and says nothing.
own <- defined_in(Sys.glob("R/*.R"))
misuses <- c(misuses, sprintf("%s is defined twice", own[duplicated(own)]))
writeLines(misuses)

files <- setdiff(list.files(".", "[.](R|Rmd)$", recursive = TRUE), "R/RcppExports.R")
files <- files[!grepl("[.]Rcheck/|^_site/", files)]
faults <- length(misuses) + sum(vapply(files, lint_file, 0L))
cat(faults, "faults in", length(files), "R files\n")
quit(status = as.integer(faults > 0))
