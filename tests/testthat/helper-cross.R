# Simulations and plain-R references for the two-series functions.

# One state for each combination of some codes, or NA if any is missing.
joint <- function(codes) interaction(codes, drop = TRUE)

# y(t) = 0.5 y(t - 1) + coupling x(t - 1) + noise.
coupled_pair <- function(n, coupling = 0.5, memory = 0.5) {
  x <- as.vector(stats::filter(rnorm(n + 100), memory, "recursive"))
  y <- as.vector(stats::filter(coupling * c(0, head(x, -1)) + rnorm(n + 100), 0.5, "recursive"))
  data.frame(x = tail(x, n), y = tail(y, n))
}

# The neighbour estimate from all distances. `known` is a list of coordinates.
brute_force_knn <- function(a, b, k, known = list(), window = 0) {
  apart <- function(x) abs(outer(x, x, "-"))
  steps <- apart(seq_along(a))
  of_known <- Reduce(pmax, lapply(known, apart), ifelse(steps > 0 & steps <= window, Inf, 0))
  reach <- apply(pmax(apart(a), apart(b), of_known), 1, function(row) sort(row)[k + 1])
  inside <- function(distances) mean(digamma(rowSums(pmax(distances, of_known) < reach)))
  alone <- if (length(known)) inside(of_known) else digamma(length(a) - 2 * window)
  (digamma(k) + alone - inside(apart(a)) - inside(apart(b))) / log(2)
}

scores_of <- function(x, role = 0L) {
  replace(cpp_uniform_scores(list(values = x, symbols = NULL), role), !is.finite(x), NA)
}

poisson_times <- function(seconds, rate = 1) sort(runif(rpois(1, seconds * rate), 0, seconds))

bursty_times <- function(n) cumsum(ifelse(runif(n) < 0.15, rexp(n, 0.2), rgamma(n, 3, 15)))

# Copies of a share of some events, a little later, among events of their own.
following_times <- function(leader, share, delay, background = 0.3) {
  copied <- leader[runif(length(leader)) < share]
  sort(c(copied + delay + rexp(length(copied), 30), poisson_times(max(leader), background)))
}

trains_log <- function(...) {
  trains <- list(...)
  log <- data.frame(
    time = unlist(trains, use.names = FALSE), event = rep(names(trains), lengths(trains))
  )
  log[order(log$time), ]
}

# The example of Spinney et al. (2017), whose flow is 0.5076 nat a second.
published_trains <- function(seconds) {
  source <- poisson_times(seconds)
  tries <- poisson_times(seconds, 5.5)
  age <- tries - c(-Inf, source)[findInterval(tries, source) + 1]
  rate <- ifelse(age < 1, 0.5 + 5 * exp(-50 * (age - 0.5)^2) - 5 * exp(-12.5), 0.5)
  trains_log(source = source, target = tries[runif(length(tries)) < rate / 5.5])
}

tested_flows <- function() {
  set.seed(4)
  data <- cbind(coupled_pair(1500), z = rnorm(1500), rat = rep(c(2, 10, 1), each = 500))
  log <- trains_log(a = bursty_times(600), b = bursty_times(600), c = bursty_times(600))
  log$box <- log$time > 250
  list(
    transfer_entropy(data[1:3], lags = 1:2, surrogates = 19),
    cross_information(data, lags = -1:1, by = "rat", surrogates = 19),
    transfer_entropy_knn(data[1:3], surrogates = 5),
    event_transfer(log, "time", "event", surrogates = 19),
    event_transfer(log, "time", "event", by = "box", surrogates = 19),
    runif(1)
  )
}
