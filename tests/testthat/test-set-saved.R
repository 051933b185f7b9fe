# Made by data-raw/saved-results.R.
for (release in c("0.1.0", "0.2.0")) {
  saved <- readRDS(test_path("fixtures", paste0("results-", release, ".rds")))

  test_that(paste("scores saved by", release, "feed what is new"), {
    fresh <- score_recall(as.data.frame(saved$recall)[c("studied", "recalled")], saved$recall$pool)
    items <- min(fresh$shown) - 1
    rarefied <- series_information(saved$recall, items = items)
    expect_equal(rarefied$bits, series_information(fresh, items = items)$bits)
    expect_identical(rarefied$scored_as, NA_character_)
    expect_equal(order_information(saved$recall)$bits, order_information(fresh)$bits)
    in_pool <- function(scores) series_information(scores, pool = 1000)$bits
    expect_equal(in_pool(saved$recall), in_pool(fresh))
    bound <- vctrs::vec_rbind(as.data.frame(saved$recall), as.data.frame(fresh))
    expect_equal(series_information(bound)$uncorrected, series_information(fresh)$uncorrected)
    for (result in saved[c("recall", "series")]) {
      expect_gt(compare_information(result, rate, subject)$subjects[[1]], 1)
    }
  })
}
