# Runs every benchmark, each in a new R process, and prints its tables as Markdown.
# From the repository root: Rscript bench/run.R [name ...]
source("tools/setup.R")

all_names <- c(
  "release", "speed", "inputs", "growth", "cross-speed", "records", "sets-speed", "calibration",
  "sessions", "nulls", "cross-calibration", "events", "study", "sets-calibration"
)
names <- commandArgs(trailingOnly = TRUE)
if (length(names) == 0L) names <- all_names
if (!all(names %in% all_names)) stop("The benchmarks are ", toString(all_names), ".", call. = FALSE)

needs_peer <- any(names %in% c("release", "speed"))
peers <- c(bench = "1.1.0", if (needs_peer) c(nonlinearTseries = "0.2.0", parmigene = "1.1.0"))
# Without this check, minutes of compiling would end in an obscure failure.
builds_curl <- "nonlinearTseries" %in% unmet(peers) && length(unmet(c(curl = "0.0")))
if (builds_curl && .Platform$pkgType == "source" && !nzchar(Sys.which("curl-config"))) {
  stop(
    "nonlinearTseries needs curl's headers. Install libcurl4-openssl-dev (Debian, Ubuntu) or ",
    "libcurl-devel (Fedora), and run this again.",
    call. = FALSE
  )
}
install_dependencies(needed = c("BiasedUrn", "data.table", "knitr", "MASS", "RTransferEntropy"))
install_from_cran(unmet(peers))
if (length(unmet(peers))) stop("Could not install ", toString(unmet(peers)), ".", call. = FALSE)
install_package()

#' Build release 0.1.0 from the repository's history
#' @return String: the temporary library that holds it.
install_release <- function() {
  folders <- c(source = tempfile(), library = tempfile())
  lapply(folders, dir.create)
  archive <- tempfile(fileext = ".tar")
  if (system2("git", c("archive", "-o", shQuote(archive), "5213fe9")) != 0) {
    stop("This needs a git clone that holds commit 5213fe9.", call. = FALSE)
  }
  utils::untar(archive, exdir = folders[["source"]])
  utils::install.packages(folders[["source"]], folders[["library"]], repos = NULL, type = "source")
  folders[["library"]]
}
if ("release" %in% names) Sys.setenv(STOREDINFO_RELEASE_LIBRARY = install_release())

for (script in file.path("bench", paste0(names, ".R"))) {
  cat("\n##", script, "\n")
  if (system2(file.path(R.home("bin"), "Rscript"), script) != 0) stop(script, " failed.")
}
