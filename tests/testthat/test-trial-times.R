set.seed(1)
rising <- expand.grid(trial = 1:3, session = 0:11)
rising[c("pool", "shown", "reported")] <- list(900, 40, 40)
rising$correct <- 3:38
trend <- function(scores, ...) quietly(check_assumptions(scores, ...))$statistic[[1]]

test_that("several columns give the order, with numbered labels in natural order", {
  shuffled <- rising[sample(36), ]
  forms <- list(identity, as.character, function(x) paste0("s", x), function(x) ordered(paste(x)))
  for (form in forms) {
    expect_equal(trend(transform(shuffled, session = form(session)), order = c(session, trial)), 1)
  }
  expect_equal(
    trend(transform(shuffled, day = as.Date("2020-01-25") + session), order = c(day, trial)), 1
  )
  reversed <- transform(shuffled, session = factor(session, 11:0))
  expect_equal(trend(reversed, order = session), -1, tolerance = 0.01)
})

test_that("rows that were sorted as text are put back in order", {
  as_files <- rising[order(paste(rising$session)), ]
  expect_identical(unique(as_files$session)[1:5], c(0L, 1L, 10L, 11L, 2L))
  expect_equal(trend(as_files), 1)
  expect_equal(trend(transform(as_files, session = paste0("day", session))), 1)
  expect_equal(trend(rbind(cbind(id = 2, as_files), cbind(id = 1, as_files)), by = id), 1)
  expect_equal(trend(transform(rising, session = sample(36))), 1)
})

test_that("text whose order in time is unclear is refused", {
  for (labels in list(c("pre", "post"), c("5/6/2024", "12/5/2024"))) {
    expect_input_error(trend(transform(rising, session = labels), order = session), "unclear")
  }
})
