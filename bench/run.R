# Runs every benchmark, each in a new R process, and prints its tables as Markdown.
# From the repository root: Rscript bench/run.R [name ...]
source("tools/setup.R")

all_names <- c(
  "speed", "cross-speed", "memory", "records", "sets-speed", "calibration", "sessions", "nulls",
  "flows", "events", "study", "sets-calibration", "whole-studies"
)
names <- commandArgs(trailingOnly = TRUE)
if (length(names) == 0L) names <- all_names
if (!all(names %in% all_names)) stop("The benchmarks are ", toString(all_names), ".", call. = FALSE)

needs_peer <- "speed" %in% names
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

for (script in file.path("bench", paste0(names, ".R"))) {
  cat("\n##", script, "\n")
  if (system2(file.path(R.home("bin"), "Rscript"), script) != 0) stop(script, " failed.")
}
