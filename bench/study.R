# Whole studies: how often a comparison of groups errs, and how well a map's simulation keeps its
# information. Run from the repository root: Rscript bench/study.R
source("bench/timing.R")
set.seed(15)

#' Gaussian AR(1) values with unit variance
#' @param size,memory Numbers: the length, and the correlation between neighbours.
ar_values <- function(size, memory) {
  as.vector(stats::filter(stats::rnorm(size, sd = sqrt(1 - memory^2)), memory, "recursive"))
}

#' Ten subjects with five sessions each, whose memory is drawn from 0.1 to 0.4
#' @param group String.
#' @param responses Number: the responses in a session.
#' @param variation Number: the standard deviation of the sessions' mean log intervals.
#' @param added Number: added to every subject's memory.
simulate_group <- function(group, responses, variation, added = 0) {
  logs <- unlist(lapply(stats::runif(10, 0.1, 0.4) + added, ar_values, size = 5 * responses))
  data.frame(
    group = group, subject = rep(paste0(group, 1:10), each = 5 * responses),
    session = rep(1:50, each = responses),
    interval = exp(logs + rep(stats::rnorm(50, sd = variation), each = responses))
  )
}

#' How often two groups are found to differ, by default and with one table for each record
#' @param responses,variation Numeric vectors: each group's value.
#' @param added Number: the second group's extra memory.
#' @param runs Number.
compare_groups <- function(responses, variation, added = 0, runs = 1000) {
  found <- replicate(runs, {
    study <- rbind(
      simulate_group("a", responses[[1]], variation[[1]]),
      simulate_group("b", responses[[2]], variation[[2]], added)
    )
    vapply(c("session", "record"), function(within) {
      stored <- stored_information(
        study,
        value = "interval", session = "session", by = c("group", "subject"), within = within
      )
      unlist(compare_information(stored, "group", "subject")[c("p_value", "difference")])
    }, numeric(2))
  })
  data.frame(
    responses = paste(responses, collapse = " and "),
    variation = paste(variation, collapse = " and "),
    added_memory = added, runs = runs, mean_difference = mean(found[2, "session", ]),
    rejected_percent = 100 * mean(found[1, "session", ] < 0.05),
    rejected_percent_record = 100 * mean(found[1, "record", ] < 0.05)
  )
}

report("Two groups of ten subjects", rbind(
  compare_groups(c(200, 1000), c(0.2, 1)),
  compare_groups(c(200, 1000), c(1, 0.2)),
  compare_groups(c(100, 500), c(1, 0.2)),
  compare_groups(c(200, 1000), c(1, 0.2), added = 0.2, runs = 200)
))

#' How often each test rejects when no factor has any effect
#' @param design String: `"between"`, `"mixed"` or `"within"`.
#' @param sizes,spread Numeric vectors: each group's subjects, and its values' standard deviation.
#' @param runs Number.
null_design <- function(design, sizes, spread = c(1, 1), runs = 2000) {
  group <- rep(1:2, sizes)
  rows <- expand.grid(number = seq_along(group), phase = 1:2, run = seq_len(runs))
  rows$group <- group[rows$number]
  rows$subject <- switch(design,
    between = paste(rows$number, rows$phase),
    mixed = rows$number,
    within = rows$number %% sizes[[1]]
  )
  animal <- vctrs::vec_group_id(rows[c("subject", "run")])
  # Bits are skewed, as these values are.
  noise <- stats::rchisq(max(animal), 5)[animal] + stats::rchisq(nrow(rows), 5) - 10
  rows$bits <- noise * spread[rows$group]
  found <- compare_information(rows, c("group", "phase"), "subject", by = "run")
  data.frame(
    design = design, subjects = toString(sizes), spread = toString(spread),
    as.list(100 * tapply(found$p_value < 0.05, found$term, mean)),
    check.names = FALSE
  )
}

report("Two factors with no effect: percentage rejected", rbind(
  null_design("between", c(6, 6)), null_design("mixed", c(6, 6)), null_design("within", c(6, 6)),
  null_design("between", c(5, 12), c(3, 1)), null_design("mixed", c(5, 12), c(3, 1))
))

independent <- expand.grid(response = 1:100, session = 1:3, subject = 1:8, run = 1:1000)
independent$interval <- stats::rexp(nrow(independent), independent$session)
against_zero <- independent |>
  stored_information(value = "interval", session = "session", by = c("run", "subject")) |>
  compare_information(subject = "subject", by = "run")
report("Eight subjects with no memory, against 0", data.frame(
  runs = nrow(against_zero), rejected_percent = 100 * mean(against_zero$p_value < 0.05)
))

series <- list(
  "independent" = stats::rexp(5000),
  "log-normal AR(0.5)" = exp(ar_values(5000, 0.5)),
  "AR(0.9)" = ar_values(5000, 0.9),
  "AR(0.5) in ticks of 0.1" = round(0.4 * exp(0.5 * ar_values(5000, 0.5)), 1),
  "Old Faithful" = MASS::geyser$waiting,
  "three symbols" = cut(ar_values(5000, 0.7), c(-Inf, -1, 0.2, Inf), c("a", "b", "c"))
)
report("Series of 200,000 values simulated from a map", do.call(rbind, Map(function(name, x) {
  map <- transition_matrix(x)
  stored <- stored_information(x, within = "record")$plugin
  bits <- vapply(simulate(map, 50, length = 2e5), function(drawn) stored_information(drawn)$bits, 0)
  data.frame(
    series = name, map_bits = stored, mean_error = mean(bits) - stored,
    largest_error = max(abs(bits - stored))
  )
}, names(series), series)))
