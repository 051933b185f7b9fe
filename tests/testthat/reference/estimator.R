# The estimator in plain R: slow, unchecked at the door, and written to be read.
# Sessions are integers from 1, in consecutive rows. Series have no missing values.

# Classes and strata ---------------------------------------------------------------------------

renumber <- function(x) match(x, unique(x))

# Classes of equal counts inside each set, `bins` of them. Equal values share a class.
classes <- function(x, bins, set = rep(1L, length(x))) {
  sorted <- order(set, x)
  set <- set[sorted]
  size <- tabulate(set)
  first <- c(TRUE, diff(set) != 0 | diff(x[sorted]) != 0)
  tie <- cumsum(first)
  middle <- which(first)[tie] - 1 + tabulate(tie)[tie] / 2 - (cumsum(size) - size)[set]
  replace(integer(length(x)), sorted, as.integer(bins[set] * middle / size[set]) + 1L)
}

# Cuts each set into runs of about 8 events that are alike in `x`, or into 256 runs if it is long.
matched_sets <- function(set, x) {
  set <- renumber(set)
  renumber(256 * set + classes(x, pmin(256, pmax(1, tabulate(set) %/% 8)), set))
}

normal_scores <- function(x) qnorm((rank(x) - 0.5) / length(x))
centred <- function(x, set) as.matrix(x) - (rowsum(x, set) / tabulate(set))[set, , drop = FALSE]

# What is left of `x` after its session's mean, and a line and a curve in each column of `known`.
unexplained <- function(x, known, session) {
  drop(.lm.fit(centred(cbind(known, known^2), session), centred(x, session))$residuals)
}

# What to match on: one condition itself, or what several forecast of the target.
forecast <- function(target, known, session) {
  if (ncol(known) == 1) {
    return(known[, 1])
  }
  drop(centred(target, session)) - unexplained(target, known, session)
}

# The events that have `reach` earlier events in their session.
later_events <- function(session, reach) {
  t <- seq_along(session)[-seq_len(reach)]
  t[session[t] == session[t - reach]]
}

# One table ------------------------------------------------------------------------------------

count <- function(row, column, rows, columns) {
  matrix(tabulate(row + rows * (column - 1L), rows * columns), rows)
}
over <- function(x, y) ifelse(x == 0, 0, x / y)
x_log <- function(x, y = x) sum(x[x > 0] * log(y[x > 0]))

# The plain estimate less the corrected one, in nats over all the pairs.
table_bias <- function(pairs) {
  f <- function(k) k * (k * log(pmax(k, 1)) - (k - 1) * log(pmax(k - 1, 1)))
  n <- sum(pairs)
  by_chance <- Vectorize(function(row, column) {
    k <- qhyper(1e-12, row, n - row, column):qhyper(1 - 1e-12, row, n - row, column)
    sum(f(k) * dhyper(k, row, n - row, column))
  })
  plain <- x_log(pairs) - x_log(rowSums(pairs)) - x_log(colSums(pairs)) + x_log(n)
  plain - sum(f(pairs)) + sum(outer(rowSums(pairs), colSums(pairs), by_chance))
}

# Nats over all the pairs. `twice` marks the later values that are also earlier values in their
# stratum.
table_information <- function(a, b, stratum, twice) {
  stratum <- renumber(stratum)
  n <- length(a)
  strata <- max(stratum)
  k <- max(a, b)
  pairs <- count(a, b, k, k)
  rows <- count(stratum, a, strata, k)
  columns <- count(stratum, b, strata, k)
  # Chance never pairs a value with itself. One stratum is left as the plain table.
  self <- over(count(stratum[twice], b[twice], strata, k) * (1 - rowSums(rows) / n), rows * columns)

  log_likelihood <- function(shared_map) {
    map <- matrix(1, k, k)
    v <- columns
    last <- -Inf
    repeat {
      excluded <- self * rep(diag(map), each = strata)
      u <- over(rows, v %*% t(map) - excluded * v)
      v <- over(columns, u %*% map - excluded * u)
      if (shared_map) map <- over(pairs, crossprod(u, v) - diag(colSums(self * u * v), k))
      now <- x_log(rows, u) + x_log(columns, v) + x_log(pairs, map)
      if (now - last < 1e-6 * n) {
        return(now)
      }
      last <- now
    }
  }
  log_likelihood(TRUE) - log_likelihood(FALSE) - table_bias(pairs) * (n - 1) / max(1, n - strata)
}

# Bits a pair, with a table for each state of `table`.
information <- function(a, b, stratum, twice = logical(length(a)), table = rep(1L, length(a))) {
  nats <- sapply(split(seq_along(a), table), function(i) {
    table_information(a[i], b[i], stratum[i], twice[i])
  })
  sum(nats) / length(a) / log(2)
}

# The measures ---------------------------------------------------------------------------------

# `given` is a matrix of measurements. A factor is its own classes, and may have gaps.
stored_bits <- function(x, session = rep(1L, length(x)), lag = 1, given = NULL) {
  class <- if (is.factor(x)) as.integer(x) else classes(x, 8)
  t <- later_events(session, lag)
  t <- t[!is.na(class[t] + class[t - lag])]
  stratum <- renumber(session[t])
  sessions <- max(stratum)
  if (!is.null(given)) {
    known <- apply(given, 2, normal_scores)[t, , drop = FALSE]
    stratum <- matched_sets(stratum, forecast(normal_scores(xtfrm(x))[t], known, stratum))
  }
  twice <- (stratum[match(t + lag, t)] == stratum) %in% TRUE
  retained <- 1 - 2 * (sessions - 1) / (length(t) + sessions)
  information(class[t - lag], class[t], stratum, twice) / retained^2
}

# The number of past values that BIC keeps in a linear forecast.
history_length <- function(z, session, most = 10) {
  most <- min(most, max(tabulate(session)) %/% 4)
  t <- later_events(session, most)
  set <- renumber(session[t])
  past <- centred(sapply(seq_len(most), function(k) z[t - k]), set)
  effects <- qr.qty(qr(past), centred(z[t], set))
  left <- sum(effects^2) - cumsum(effects[seq_len(most)]^2)
  which.min(length(t) * log(left) + seq_len(most) * log(length(t)))
}

# What `source` adds about `y[t]` to the last `history` values of `y`, and to `given`.
added_by <- function(source, y, t, session, history, given = NULL) {
  target <- normal_scores(y)
  known <- cbind(sapply(seq_len(history), function(k) target[t - k]), given[t, , drop = FALSE])
  session <- renumber(session[t])
  a <- classes(unexplained(source, known, session), 4)
  b <- classes(y, 4)
  sets <- matched_sets(4L * session + b[t - 1], forecast(target[t], known, session))
  information(a, b[t], sets, table = b[t - 1])
}

# The gain of a history of measurements, from depth 2.
gain_bits <- function(x, session = rep(1L, length(x)), depth = 2) {
  t <- later_events(session, depth)
  added_by(normal_scores(x)[t - depth], x, t, session, depth - 1)
}

# Transfer entropy between measurements. In trials, each series' mean course is known.
flow <- function(x, y, session = rep(1L, length(x)), lag = 1, history = NULL, given = NULL) {
  if (!is.null(given)) given <- apply(given, 2, normal_scores)
  size <- tabulate(session)
  if (length(size) >= 8 && all(size == size[1])) {
    course <- function(z) ave(normal_scores(z), sequence(size))
    given <- cbind(given, course(y), c(rep(0, lag), head(course(x), -lag)))
  }
  if (is.null(history)) history <- history_length(normal_scores(y), session)
  t <- later_events(session, max(lag, history))
  added_by(normal_scores(x)[t - lag], y, t, session, history, given)
}
