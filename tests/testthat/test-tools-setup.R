# Makes an empty package in a repository of source packages, and gives its file.
made_up_package <- function(repository, version) {
  contrib <- file.path(repository, "src", "contrib")
  withr::local_dir(withr::local_tempdir())
  dir.create("madeup")
  dir.create(contrib, recursive = TRUE, showWarnings = FALSE)
  write.dcf(list(Package = "madeup", Version = version), "madeup/DESCRIPTION")
  file.create("madeup/NAMESPACE")
  tarball <- file.path(contrib, paste0("madeup_", version, ".tar.gz"))
  utils::tar(tarball, "madeup", "gzip", tar = "internal")
  tools::write_PACKAGES(contrib)
  tarball
}

test_that("the scripts upgrade a package in the project's library, and leave the user's alone", {
  skip_on_cran()
  setup <- normalizePath(test_path("../../tools/setup.R"), mustWork = FALSE)
  skip_if_not(file.exists(setup), "The scripts are not part of the built package.")
  own <- withr::local_tempdir()
  repository <- withr::local_tempdir()
  install.packages(made_up_package(repository, "1.0"), own, NULL, type = "source", quiet = TRUE)
  made_up_package(repository, "2.0")

  withr::local_dir(withr::local_tempdir())
  withr::local_envvar(R_LIBS = own)
  write.dcf(list(Imports = "madeup (>= 2.0)", Suggests = "stats"), "DESCRIPTION")
  writeLines(c(
    sprintf("options(repos = %s)", deparse(paste0("file:", repository))),
    sprintf("source(%s)", deparse(setup)), "install_dependencies()"
  ), "script.R")
  status <- system2(file.path(R.home("bin"), "Rscript"), "script.R", stdout = FALSE, stderr = FALSE)
  expect_identical(status, 0L)
  expect_identical(format(packageVersion("madeup", own)), "1.0")
  expect_identical(format(packageVersion("madeup", Sys.glob(".library/*"))), "2.0")
})
