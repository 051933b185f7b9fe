# Set-up shared by the scripts in this folder. It needs nothing but R and a compiler.

# Whatever the scripts install goes here. They use the packages that R already has, but never change
# them, since a newer vctrs or rlang can break the user's other packages.
project_library <- file.path(getwd(), ".library", paste0(R.version$platform, "-", getRversion()))
dir.create(project_library, recursive = TRUE, showWarnings = FALSE)
.libPaths(c(project_library, .libPaths()))
# Child processes find their packages through R_LIBS.
Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))

#' The packages in some fields of DESCRIPTION
#' @param fields Character vector.
#' @return Character vector of the least version of each, named by package.
dependencies <- function(fields) {
  entries <- trimws(unlist(strsplit(stats::na.omit(c(read.dcf("DESCRIPTION", fields))), ",")))
  versions <- ifelse(grepl(">=", entries), gsub(".*>=|[[:space:])]", "", entries), "0.0")
  stats::setNames(versions, sub("[[:space:](].*", "", entries))
}

#' The names of the packages that are absent or too old
#' @param versions Character vector from `dependencies()`.
unmet <- function(versions) {
  met <- vapply(names(versions), function(package) {
    nzchar(system.file(package = package)) && utils::packageVersion(package) >= versions[[package]]
  }, NA)
  names(versions)[!met]
}

cores <- function() min(4L, max(1L, parallel::detectCores(), na.rm = TRUE))

#' @param packages Character vector, perhaps empty.
install_from_cran <- function(packages) {
  if (length(packages) == 0L) {
    return(invisible())
  }
  repositories <- getOption("repos")
  if (length(repositories) == 0L || "@CRAN@" %in% repositories) utils::chooseCRANmirror(ind = 1)
  Sys.setenv(USE_BUNDLED_LIBUV = "1") # testthat needs fs, which otherwise needs a system library.
  utils::install.packages(packages, project_library, Ncpus = cores())
}

# The plot snapshots were drawn by ggplot2 4, which a new install gets. It brings a newer vctrs and
# rlang, which Debian 12's dplyr and tibble cannot work with.
versions_for_tests <- c(ggplot2 = "4.0.0", dplyr = "1.2.0", tibble = "3.3.0")

#' Install from CRAN what the package needs, and some of what it suggests
#' @param needed Character vector: suggested packages that must be installed.
#' @param wanted Character vector: suggested packages that may fail to install.
#' @param newer Character vector of least versions beyond DESCRIPTION's, named by package.
install_dependencies <- function(needed = character(), wanted = character(), newer = character()) {
  suggested <- dependencies("Suggests")
  required <- c(newer, dependencies(c("Imports", "LinkingTo")), suggested[needed])
  required <- required[!duplicated(names(required))]
  install_from_cran(unique(unmet(c(required, suggested[wanted]))))
  if (length(unmet(required))) {
    stop("Could not install ", toString(unmet(required)), ". See the log above.", call. = FALSE)
  }
  skipped <- unmet(suggested[wanted])
  if (length(skipped)) message("Going on without ", toString(skipped), ".")
}

#' Install the package
#'
#' It is built from a copy of its sources, so that objects made with other flags are never reused
#' and the checkout stays clean.
#' @param flags Character vector of options for `R CMD INSTALL`.
#' @param library String: the folder to install into.
install_package <- function(flags = character(), library = project_library) {
  copy <- file.path(tempfile(), "storedinfo")
  dir.create(copy, recursive = TRUE)
  sources <- c("DESCRIPTION", "LICENSE", "NAMESPACE", "R", "inst", "man", "src")
  file.copy(sources, copy, recursive = TRUE)
  unlink(list.files(copy, "[.](o|so|dll)$", recursive = TRUE, full.names = TRUE))
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = paste0("-j", cores()))
  arguments <- c("CMD", "INSTALL", "-l", shQuote(library), flags, shQuote(copy))
  status <- system2(file.path(R.home("bin"), "R"), arguments)
  if (status != 0) stop("Could not install storedinfo. See the log above.", call. = FALSE)
}
