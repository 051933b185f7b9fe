#' The papers' symbols, and our words
#'
#' @section Pevey, McDowell and Kessel (1992):
#' | Paper | Here | Meaning |
#' |---|---|---|
#' | IRT, \eqn{T_n}{T[n]}, `iet` | `x`, `value` | an interval between events |
#' | partition, \eqn{n_{bin}}{nbin} | `bins` | the states that a value can be in |
#' | `lolim`, `hilim` | `range` | the ends of the bins |
#' | \eqn{N} | `pairs` | how many pairs were counted |
#' | \eqn{P(x)} | `minimum` | the minimum information distribution: the histogram |
#' | \eqn{P(x' \mid x)}{P(x' given x)} | `probability` | the transition matrix, or map |
#' | Eq. 7 | [local_information()] | the information of one transition |
#' | \eqn{I}, Eq. 8 and 9 | `plugin`; `info` in [lstor2()] | stored information, uncorrected |
#' | \eqn{\sigma_I}{sigma}, Eq. 13 | `siginfo` in [lstor2()] | no standard error: use `se` |
#' | Eq. 16 | | its rule that the uncorrected value needs more than 10 pairs a cell |
#'
#' @section Judd and Sutherland (1959):
#' | Paper | Here | Meaning |
#' |---|---|---|
#' | experiment | trial | one list, studied and reported |
#' | \eqn{k} | `pool` | the items that could have been shown |
#' | \eqn{g} | `shown` | the items studied |
#' | \eqn{q} | `reported` | the distinct items recalled, or called old |
#' | \eqn{r} | `correct` | the items both shown and reported |
#' | \eqn{s} | `correct` with `trials`; `mean` | the mean of \eqn{r} |
#' | \eqn{p_r}{p[r]} | `probability` | the distribution of \eqn{r} |
#' | \eqn{1 / \Omega_r}{1 / Omega[r]} | `probability` at `alpha = 0` | that distribution by chance |
#' | \eqn{\alpha}{alpha} | `alpha` | the log odds ratio; the slope of nats against \eqn{s} |
#' | \eqn{J} | `uncorrected` | the information if \eqn{s = r}, in bits here |
#' | \eqn{I} | `bits`, `nats` | the information a trial |
#' | stages I to IV | `stage` | how much [series_information()] assumes |
#'
#' @section Our words:
#' * **bit, nat**: A bit halves the possibilities. A nat is \eqn{1 / \ln 2}{1 / ln 2} = 1.443 bits.
#' * **series**: Values in the order in which they occurred, such as inter-response times.
#' * **bin**: A range of values that are treated as alike. Quantile bins hold equal shares of them.
#' * **symbol**: A value that is a category, such as left or right, and so needs no bins.
#' * **pair**: A value and a later one. Pairs are counted into a **table**, which has a **cell** for
#'   each combination of bins. The corrected estimate needs about 2 pairs a cell.
#' * **lag**: How many events apart the two values of a pair are.
#' * **history, depth**: The last few values taken together, and how many they are.
#' * **session**: An unbroken stretch of recording. No pair spans two sessions.
#' * **record**: All the sessions of one group.
#' * **window**: A stretch of consecutive events inside a session.
#' * **gap**: A missing or out-of-range value. It is left out of every pair, but keeps its place, so
#'   the values on either side of it are not taken for neighbours.
#' * **group**: The rows that get one analysis, such as one subject's. `by` names them.
#' * **within**: Which stretches keep a level of their own: sessions, windows or the whole record.
#'   These are the **strata**. Differences between them do not count as information.
#' * **given**: What is taken as already known, such as the position after food. Only what a value
#'   tells beyond that is counted.
#' * **plug-in**: Computed as if the observed frequencies were the true probabilities. This reads
#'   high, and `bits` corrects it.
#' * **drift**: A slow change in the rate, which makes nearby intervals alike without any memory.
#' * **matched set**: About 8 events of one session that are alike in what is given.
#' * **clock bound, clock loss**: The bits that the rounding of times to a coarse clock could
#'   produce by itself, and the bits of real memory that it could hide.
#' * **surrogate**: A rearranged series that keeps only what a null hypothesis allows.
#' * **map**: The transition matrix, which gives the probability of each bin after each other.
#' * **adjusted residual**: How many standard errors a cell's count lies from its count by chance.
#' * **slip**: A typed response that is no word and is one edit from a studied item. It counts as
#'   that item.
#' * **rarefaction**: The bits that shorter lists, drawn at random from the real ones, would give.
#' * **stray**: A response that matches no studied item of its trial.
#' * **flow**: What the past of one series, the **source**, tells about the next value of another,
#'   the **target**, beyond the target's own past. It shows prediction, which need not be cause.
#' @name glossary
NULL
