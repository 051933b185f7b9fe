f_values <- function(formula, design) {
  tables <- lapply(unname(summary(aov(formula, design))), function(part) {
    if (is.data.frame(part)) part else part[[1]]
  })
  table <- do.call(rbind, tables)
  table[match(c("group", "phase", "group:phase"), trimws(rownames(table))), "F value"]
}

test_that("in balanced designs of each kind, t squared is the F of aov()", {
  withr::local_seed(1)
  for (run in 1:3) {
    mixed <- made_up_design(rep(2 + run, 2))
    between <- transform(mixed, subject = seq_along(bits))
    within <- transform(mixed, subject = subject %% (2 + run))
    compare <- function(design) compare_information(design, c(group, phase), subject)
    expect_identical(compare(mixed)$term, c("group", "phase", "group:phase"))
    expect_equal(
      compare(mixed)$statistic^2, f_values(bits ~ group * phase + Error(factor(subject)), mixed)
    )
    expect_equal(compare(between)$statistic^2, f_values(bits ~ group * phase, between))
    expect_equal(
      compare(within)$statistic^2,
      f_values(bits ~ group * phase + Error(factor(subject) / (group * phase)), within)
    )
    expect_identical(compare(mixed)$paired, c(FALSE, TRUE, FALSE))
    expect_identical(compare(within)$paired, rep(TRUE, 3))
  }
})

test_that("in unequal groups, the effects are t-tests of the subjects' means and changes", {
  design <- withr::with_seed(2, made_up_design(c(4, 9), spread = c(3, 1)))
  wide <- split(design$bits, design[c("group", "phase")])
  change <- with(wide, list(a = a.post - a.pre, b = b.post - b.pre))
  found <- compare_information(design, c(group, phase), subject)
  expect_t_test(found[1, ], with(wide, t.test((b.pre + b.post) / 2, (a.pre + a.post) / 2)))
  expect_t_test(found[2, ], t.test(change$b / 2, -change$a / 2))
  expect_t_test(found[3, ], t.test(change$b, change$a))
  expect_equal(c(found$first_mean[[3]], found$second_mean[[3]]), c(mean(change$a), mean(change$b)))

  turned <- compare_information(design[withr::with_seed(1, sample(26)), ], c(phase, group), subject)
  expect_equal(turned$p_value, found$p_value[c(2, 1, 3)])
  expect_match(printed(found), "group between subjects and phase within subjects")
})

test_that("a factor with three levels gets each pair, and incomplete subjects are left out", {
  design <- withr::with_seed(3, made_up_design(phases = c("pre", "mid", "post")))
  design$bits[design$subject == 1 & design$phase == "mid"] <- NA
  expect_warning(found <- compare_information(design, c(group, phase), subject), '"1"')
  expect_identical(found$across[5:7], c("mid - pre", "post - pre", "post - mid"))
  expect_identical(found$subjects, c(11L, 11L, 12L, 11L, 11L, 12L, 11L))
  ends <- compare_information(subset(design, phase != "mid"), c(group, phase), subject)
  expect_equal(found$p_value[c(3, 6)], ends$p_value[2:3])
})

test_that("designs that are not two crossed factors get their cause", {
  design <- withr::with_seed(1, transform(made_up_design(), sex = subject %% 2))
  compare <- function(rows, ...) compare_information(rows, c(...), subject)
  expect_input_error(compare(design, "group", "phase", "sex"), "two columns, not 3")
  expect_input_error(compare(design[-(1:6), ], "group", "phase"), "only 3 of their 4")
  expect_input_error(compare(subset(design, group == "a"), "phase", "group"), 'group holds "a"')
  crossover <- transform(design, drug = (group == "a") == (phase == "pre"))
  expect_input_error(compare(crossover, "drug", "phase"), "every combination")
})

test_that("two factors print as sentences, plot each cell's mean, and can be written out", {
  design <- withr::with_seed(4, made_up_design())
  design$bits <- design$bits + 3 * (design$group == "b" & design$phase == "post")
  found <- compare_information(design, c(group, phase), subject)
  expect_snapshot(found)
  expect_plot_snapshot("group by phase", plot(found))
  cells <- sort(as.vector(tapply(design$bits, design[c("group", "phase")], mean)))
  for (rows in list(1:3, 2, 3)) {
    drawn <- plot(found[rows, ])$data
    expect_equal(sort(drawn$.y[drawn$.panel == "Means"]), cells, tolerance = 1e-6)
    expect_identical(drawn$.y[drawn$.panel == "Differences"], found$difference[rows])
  }
  file <- withr::local_tempfile()
  write.csv(found, file, row.names = FALSE)
  expect_identical(read.csv(file)$first_values, found$first_values)
})

test_that("null designs reject at most 7%, although the small group varies most", {
  skip_on_cran()
  withr::local_seed(5)
  runs <- vctrs::vec_rbind(
    !!!replicate(1000, made_up_design(c(5, 12), spread = c(3, 1)), simplify = FALSE),
    .names_to = "run"
  )
  found <- compare_information(runs, c(group, phase), subject, by = run)
  expect_within(tapply(found$p_value < 0.05, found$term, mean), 0.05, 0.02)
})
