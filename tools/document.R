# Rewrites every generated file: the Rcpp glue, the object list, NAMESPACE and man/.
source("tools/setup.R")
Rcpp::compileAttributes()

makevars <- readLines("src/Makevars")
files_like <- function(pattern) sort(list.files("src", pattern, recursive = TRUE), method = "radix")
listing <- function(start, files) paste(c(start, files), collapse = " \\\n  ")
writeLines(c(
  makevars[seq_len(grep("tools/document.R", makevars))],
  listing("OBJECTS =", sub("cpp$", "o", files_like("[.]cpp$"))), "", "all: $(SHLIB)", "",
  listing("$(OBJECTS):", files_like("[.]h$"))
), "src/Makevars")

roxygen2::roxygenise(load_code = "source")
