words <- c("grief", "table", "panic", "spoon", "death", "chair")
valence <- rep(c("Emotional", "Neutral"), 3)
report <- c("panic", "grief", "spoon", "death")
long <- transform(long_recall(words, report), valence = c(valence, NA, NA, NA, NA))
by_row <- data.frame(
  list = 1, valence = c("Emotional", "Neutral"),
  studied = c("grief, panic, death", "table, spoon, chair"), recalled = toString(report)
)
expected <- c(997, 3, 3, 3, 997, 3, 1, 1)

test_that("other conditions' items leave the report and the pool", {
  found <- score_recall(long, 1000, list, condition = valence)
  expect_equal(counts_of(found), expected)
  expect_identical(found$valence, c("Emotional", "Neutral"))
  expect_identical(found$recalled, c("panic, grief, death", "spoon"))
  expect_identical(found$bits, set_information(c(3, 1), c(3, 1), 3, 997)$bits)
  expect_identical(c(found$other_items, found$rows_share), c("3", "3", "intrusions", "intrusions"))
  expect_identical(
    series_information(found, by = valence, pool = 1000)$bits,
    series_information(found, by = valence)$bits
  )
})

test_that("every way of writing the conditions gives the same scores", {
  reference <- score_recall(long, 1000, list, condition = valence)
  one <- data.frame(list = 1, studied = toString(words), recalled = toString(report))
  cells <- list(
    toString(valence), paste(valence, collapse = " "), list(valence), list(factor(valence)),
    as.character(jsonlite::toJSON(valence))
  )
  for (cell in cells) {
    one$valence <- cell
    expect_identical(score_recall(one, 1000, condition = valence), reference)
  }
  expect_identical(score_recall(by_row, 1000, list, condition = valence), reference)
  expect_identical(score_recall(by_row, 1000, c(list, valence), condition = valence), reference)
  sorted <- transform(by_row, recalled = c("panic grief death", "spoon"))
  expect_identical(score_recall(sorted, 1000, list, condition = valence), reference)
  spread <- data.frame(list = 1, w = t(words), v = t(valence), recalled = toString(report))
  found <- score_recall(
    spread, 1000, studied = starts_with("w"), recalled = recalled, condition = starts_with("v")
  )
  expect_identical(found$condition, reference$valence)
  expect_equal(counts_of(found), expected)
})

test_that("intrusions count in every condition, in their place", {
  typed <- transform(by_row, recalled = "spoon lamp grief -1 -1 lamp panci")
  found <- score_recall(typed, 1000, list, condition = valence)
  expect_identical(found$recalled, c("lamp, grief, -1, -1, panic", "spoon, lamp, -1, -1"))
  expect_identical(found$repairs, c("panci -> panic", ""))
  dropped <- score_recall(typed, c(words, letters), list, condition = valence, outside = "drop")
  expect_equal(counts_of(dropped), c(29, 3, 2, 2, 29, 3, 1, 1))
})

test_that("conditions agree with scoring each one's items by themselves", {
  set.seed(1)
  lists <- simulate_lists(40, 7, 9, 60, 3)
  lists$kind <- replicate(40, sample(c("a", "b", "c"), 9, TRUE), simplify = FALSE)
  found <- score_lists(lists, 60, condition = kind)
  counts <- Map(function(list, kind) {
    own <- lists$studied[[list]][lists$kind[[list]] == kind]
    kept <- setdiff(lists$recalled[[list]], setdiff(lists$studied[[list]], own))
    c(60 - 9 + length(own), length(own), length(kept), sum(kept %in% own))
  }, found$list, found$kind)
  expect_equal(counts_of(found), unlist(counts))
  expect_equal(sum(found$shown), 40 * 9)
})

test_that("conditions that were put in `trial` are refused, and can be moved", {
  expect_input_error(score_recall(by_row, 1000, c(list, valence)), "several lists.*`condition`")
  expect_input_error(score_recall(by_row, 1000), "`condition`")
  expect_input_error(score_recall(long, 1000, c(list, valence)), "every response.*`condition`")
  labelled <- function(responses) transform(long, valence = c(valence[1:6], responses))
  for (responses in list(rep("Neutral", 4), c("Emotional", "Emotional", NA, "Emotional"))) {
    expect_input_error(score_recall(labelled(responses), 1000, c(list, valence)), "`condition`")
  }
  once <- transform(by_row, recalled = c("", toString(report)))
  expect_input_error(score_recall(once, 1000), "`condition`")
  expect_equal(counts_of(score_recall(once, 1000, list, condition = valence)), expected)
  copied <- long[c(1:10, 7:10), ]
  copied$valence[7:14] <- rep(valence[1:2], each = 4)
  copied$position <- c(1:6, 1:4, 1:4)
  expect_input_error(score_recall(copied, 1000, c(list, valence)), "`condition`")
  moved <- score_recall(copied, 1000, list, condition = valence)
  expect_equal(c(counts_of(moved), moved$repeats), c(expected, 0, 0))
})

test_that("reports that are the same by chance are not refused", {
  set.seed(1)
  for (run in 1:20) expect_identical(nrow(score_lists(simulate_lists(10, 2, 2, 6, 0), 6)), 10L)
  intruding <- score_typed(c("", "hat cat sun map"), c("cat, dog, pen", "hat, sun, map"))
  expect_identical(intruding$strays, c("", "cat"))
  expect_identical(score_typed(rep("cat, dog, emu", 2))$correct, c(2, 2))
})

test_that("conditions that do not fit the items are refused", {
  one <- data.frame(studied = toString(words), recalled = "grief")
  for (cell in c("a, b", "a a b", "")) {
    expect_input_error(score_recall(cbind(one, cell), 99, condition = cell), "one label for each")
  }
  expect_identical(score_recall(cbind(one, v = "high load"), 99, condition = v)$v, "high load")
  long$valence[[2]] <- ""
  expect_input_error(score_recall(long, 99, list, condition = valence), "blank at row 2")
  twice <- transform(by_row, valence = "Neutral")
  expect_input_error(score_recall(twice, 99, list, condition = valence), "different trial")
})

probes <- data.frame(
  list = rep(1:2, each = 10), kind = rep(c("target", "related", "unrelated"), c(4, 2, 4)),
  depth = rep(c("deep", "shallow", NA), c(2, 2, 6)), item = 1:10,
  rating = c(6, 5, 4, 2, 5, 3, 1, 2, 1, 4, 6, 6, 3, 5, 6, 4, 1, 1, 2, 3)
)
recognise <- function(data, ...) {
  score_recognition(data, "list", data$kind == "target", "rating", criterion = 4, ...)
}

test_that("each kind of lure is scored against all the old probes of its list", {
  found <- recognise(probes, lure = kind)
  expect_identical(found$false_alarm_rate, c(0.5, 0.25, 1, 0))
  expect_identical(unique(found$rows_share), "targets")
  same <- setdiff(names(found), c("kind", "rows_share"))
  for (kind in c("related", "unrelated")) {
    alone <- recognise(probes[probes$kind %in% c("target", kind), ])
    expect_identical(as.list(found[found$kind == kind, same]), as.list(alone[same]))
  }
})

test_that("each condition meets each kind of lure", {
  found <- recognise(probes, condition = depth, lure = kind)
  expect_identical(paste(found$depth, found$kind)[1:2], c("deep related", "deep unrelated"))
  expect_equal(counts_of(found[1:4, ]), c(4, 2, 3, 2, 6, 2, 3, 2, 4, 2, 2, 1, 6, 2, 2, 1))
  one <- transform(probes, type = ifelse(is.na(depth), kind, depth))
  both <- recognise(one, condition = type, lure = type)
  expect_identical(paste(both$type, both$type_lure), paste(found$depth, found$kind))
  expect_identical(both$bits, found$bits)
})

test_that("kinds of lure that are named elsewhere point to `lure`", {
  expect_input_error(recognise(probes, condition = kind), "kinds of new probe.*`lure`")
  expect_input_error(
    score_recognition(probes, c(list, kind), kind == "target", rating >= 4), "`lure`"
  )
  expect_input_error(recognise(probes, lure = depth), "Every new probe must have a `lure`")
})
