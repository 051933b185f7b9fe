test_that("plots are compared with their snapshots", {
  # tools/test.R sets this, so that a run which cannot compare them fails.
  if (Sys.getenv("STOREDINFO_COMPARE_PLOTS") != "true") {
    skip_on_cran()
    skip_if_not(plots_are_compared(), "Plots are only built: comparing needs ggplot2 4 and vdiffr.")
  }
  expect_true(plots_are_compared())
})

layer_of <- function(plot, geom) {
  found <- which(vapply(plot$layers, function(layer) inherits(layer$geom, geom), NA))
  ggplot2::layer_data(plot, found[[length(found)]])
}

test_that("a learning curve has a line for each subject, under the mean and its t interval", {
  daily <- daily_information(days = 5)
  curve <- plot(daily, along = day, colour = schedule)
  bars <- layer_of(curve, "GeomLinerange")
  last <- subset(daily, day == 5 & schedule == "VR")
  expect_equal(c(bars$ymin[[10]], bars$ymax[[10]]), c(t.test(last$bits)$conf.int))
  expect_length(unique(ggplot2::layer_data(curve, 2)$group), 12)
  wrapper <- function(result, ...) plot(result, ...)
  same <- list(
    ggplot2::autoplot(daily, along = "day", color = schedule), plot(daily),
    wrapper(daily, along = day, colour = schedule)
  )
  for (plot in same) expect_identical(layer_of(plot, "GeomLinerange"), bars)
  expect_plot_snapshot("learning curve", curve)
})

test_that("a subject's rows are averaged first, and lags never are", {
  daily <- daily_information(lags = 1:2)
  plot <- plot(daily, along = schedule)
  expect_identical(panels(plot), c("lag 1", "lag 2"))
  means <- with(subset(daily, schedule == "VI" & lag == 1), tapply(bits, subject, mean))
  expect_equal(layer_of(plot, "GeomLinerange")$ymax[[1]], t.test(means)$conf.int[[2]])
  expect_identical(panels(plot(daily, panel = schedule)), c("schedule VI", "schedule VR"))
})

test_that("hundreds of groups are overlaid, by every sequence result", {
  skip_on_cran()
  withr::local_pdf(NULL)
  x <- withr::with_seed(1, rnorm(276 * 150))
  for (analyse in series_functions[names(series_functions) != "local_information"]) {
    plot <- plot(analyse(x, by = rep(1:276, each = 150)))
    expect_lte(length(panels(plot)), 1)
    expect_match(plot$labels$caption, "276")
    expect_silent(print(plot))
  }
})

test_that("dates can run along the axis, and plotting leaves the random seed alone", {
  daily <- transform(daily_information(days = 5), date = as.Date("2024-03-01") + day)
  withr::local_seed(1)
  seed <- .Random.seed
  expect_silent(ggplot2::ggplot_build(plot(daily, along = date, colour = schedule)))
  expect_silent(ggplot2::ggplot_build(plot(subset(daily, day == 1), along = schedule)))
  expect_identical(.Random.seed, seed)
})

test_that("wrong options name their cause", {
  daily <- daily_information()
  expect_input_error(plot(daily, along = dose), "`along` must select columns")
  expect_input_error(plot(daily, along = c(day, schedule)), "one column")
  expect_input_error(ggplot2::autoplot(daily, x = day), "no option `x`.*`along`")
  expect_input_error(plot(daily, colour = "red"), "`colour` must select columns")
  expect_input_error(plot(transform(daily, bits = NA_real_)), "nothing to plot")
})

test_that("transform() and merge() keep a result, and its added columns can be chosen", {
  sexes <- data.frame(subject = paste0("R", 1:6), sex = c("f", "m"))
  merged <- merge(transform(daily_information(), late = day > 1), sexes)
  expect_s3_class(merged, "storedinfo_lags")
  expect_identical(
    panels(plot(merged, along = late, colour = schedule, panel = sex)), c("sex f", "sex m")
  )
})

test_that("attaching the package masks nothing of R's own", {
  own <- c("base", "stats", "graphics", "grDevices", "utils", "methods")
  exports <- getNamespaceExports("storedinfo")
  expect_identical(intersect(exports, unlist(lapply(own, getNamespaceExports))), character())
})

test_that("other code's plot methods and calls work as they do without the package", {
  withr::local_pdf(NULL)
  user <- new.env(parent = globalenv())
  .S3method("plot", "made_up_shape", function(x, ...) "drawn")
  expect_identical(evalq(plot(structure(1, class = "made_up_shape")), user), "drawn")
  expect_silent(evalq(plot(x = a <- 1:10, y = a^2), user))
  # stats4 turns plot() into a formal generic.
  formal_plot <- getExportedValue("stats4", "plot")
  expect_identical(formal_plot(daily_information(), along = day)$labels$x, "day")
})

test_that("days are never taken for the subjects, whatever the order of the columns", {
  study <- expand.grid(response = 1:100, day = 1:5, who = 1:6)
  study$irt <- withr::with_seed(1, rexp(nrow(study)))
  daily <- stored_information(study, value = irt, by = c(day, who))
  expect_match(plot(daily)$labels$caption, "each who (6)", fixed = TRUE)
  names(daily)[1:2] <- c("delay", "rat_id")
  expect_match(plot(daily)$labels$caption, "each rat_id (6)", fixed = TRUE)
})

test_that("only subjects and their days are averaged, and any other column gets panels", {
  study <- expand.grid(
    response = 1:130, day = 1:5, drug = c("saline", "cocaine"), phase = c("A", "B"), rat = 1:4
  )
  study$irt <- withr::with_seed(1, rexp(nrow(study)))
  study$box <- study$rat + 10
  daily <- stored_information(study, value = irt, by = c(rat, box, phase, drug, day))
  phases <- c("phase A", "phase B")
  expect_identical(panels(plot(daily, along = day, colour = drug)), phases)
  one_rat <- plot(subset(daily, rat == 1), along = day, colour = drug)
  expect_identical(panels(one_rat), phases)
  expect_null(one_rat$labels$caption)
  names(daily)[names(daily) == "phase"] <- "lights"
  by_drug <- plot(daily, along = drug)
  expect_identical(panels(by_drug), c("lights A", "lights B"))
  expect_match(by_drug$labels$caption, "each rat (4), averaged over day", fixed = TRUE)
})

test_that("a matrix of flows is averaged over subjects, and never over a condition", {
  study <- made_up_study(subjects = 7, days = 1, responses = 150)
  study$force <- rev(study$irt)
  flows <- transfer_entropy(study, from = irt, to = force, by = c(subject, schedule))
  expect_identical(panels(plot(flows, type = "matrix")), c("schedule VI", "schedule VR"))
})
