# One map for each panel of a transition plot: a group's own, or the mean of several groups' maps.

#' The cells to draw
#' @param data Data frame from `result_data()`.
#' @param panel Character vector: the user's columns for panels.
#' @param type String: the kind of plot.
#' @param call Environment of the user's call.
#' @return List: `cells`, a data frame with a transition matrix's columns and `.panel`, and
#'   `caption`, a string or `NULL`.
#' @noRd
panel_maps <- function(data, panel, type, call) {
  needs <- c("probability", "minimum", if (type == "residuals") "residual")
  lost <- setdiff(needs, names(data))
  if (length(lost)) stop_input("The plot needs the column{?s} {.field {lost}}.", call)
  group <- data$.panel
  if (length(panel) || nlevels(group) > most_panels) {
    keys <- attr(data, "keys")
    data[names(keys)] <- keys
    settings <- c("lag", "bins_asked", "binning", "within", "given")
    data$.panel <- sorted_labels(data[panel_columns(data, names(keys), panel, settings)], TRUE)
  }
  if (nlevels(data$.panel) == nlevels(group)) {
    return(list(cells = data))
  }
  data$.group <- group
  data <- data[data$.group %in% group[data$count > 0], ]
  if (nrow(data) == 0L) stop_input("There is nothing to plot: no group has a pair.", call)
  shared <- !anyDuplicated(vctrs::vec_unique(data[c("to", "to_lower", "to_upper")])$to)
  size <- max(as.integer(data$to))
  maps <- lapply(split(data, data$.panel, drop = TRUE), mean_map, size = size, shared = shared)
  list(cells = vctrs::vec_rbind(!!!unname(maps)), caption = paste0(
    "The mean of the maps of ", format_count(length(unique(data$.group))), " groups",
    if (!shared) ", by quantile. Edges are medians over groups", "."
  ))
}

#' The mean of some groups' maps, each with the same weight
#' @param data Data frame: the cells of one panel, with `.group`.
#' @param size Integer: the number of bins in the mean.
#' @param shared Logical: have all groups the same bins?
#' @noRd
mean_map <- function(data, size, shared) {
  maps <- lapply(split(data, data$.group, drop = TRUE), common_map, size = size, shared = shared)
  gather <- function(part) do.call(cbind, lapply(maps, function(map) as.vector(map[[part]])))
  joint <- matrix(rowMeans(gather("joint")), size)
  edges <- apply(gather("edges"), 1L, stats::median, na.rm = TRUE)
  states <- if (is.factor(data$to)) factor(levels(data$to), levels(data$to)) else seq_len(size)
  from <- as.vector(row(joint))
  to <- as.vector(col(joint))
  vctrs::data_frame(
    from = states[from], to = states[to], probability = as.vector(joint / rowSums(joint)),
    minimum = colSums(joint)[to], residual = rowMeans(gather("residual"), na.rm = TRUE),
    to_lower = edges[to], to_upper = edges[to + 1L], .panel = data$.panel[[1L]]
  )
}

#' One group's joint probabilities, residuals and edges on the bins of the mean
#'
#' Where groups have their own edges, ties can leave them different numbers of bins. Each bin is
#' then shared out among the quantile classes that it overlaps.
#' @param cells Data frame: one group's cells.
#' @inheritParams mean_map
#' @noRd
common_map <- function(cells, size, shared) {
  at <- cbind(as.integer(cells$from), as.integer(cells$to))
  joint <- replace(matrix(0, size, size), at, cells$count / sum(cells$count))
  residual <- replace(matrix(NA_real_, size, size), at, cells[["residual"]] %||% NA)
  edges <- replace(rep(NA_real_, size + 1L), c(at[, 2L], at[, 2L] + 1L), c(
    cells$to_lower, cells$to_upper
  ))
  if (shared) {
    return(list(joint = joint, residual = residual, edges = edges))
  }
  below <- c(0, cumsum(rowSums(joint) + colSums(joint)) / 2)
  classes <- 0:size / size
  starts <- seq_len(size)
  overlap <- outer(below[-1L], classes[-1L], pmin) - outer(below[starts], classes[starts], pmax)
  overlap <- pmax(overlap, 0)
  shares <- overlap / pmax(rowSums(overlap), .Machine$double.eps)
  list(
    joint = t(shares) %*% joint %*% shares,
    residual = size^2 * t(overlap) %*% replace(residual, is.na(residual), 0) %*% overlap,
    edges = class_edges(edges, below, classes)
  )
}

#' Of a group's own edges, those that best stand for the quantile classes
#'
#' Nothing is interpolated: a bin that holds a long tail has nearly all its values at its near end.
#' @param edges,below Numeric vectors: each edge, or `NA`, and the share of the values below it.
#' @param classes Numeric vector: the shares below the classes' edges, from 0 to 1.
#' @noRd
class_edges <- function(edges, below, classes) {
  known <- which(!is.na(edges))
  inner <- known[-c(1L, length(known))]
  nearest <- vapply(classes[-c(1L, length(classes))], function(share) {
    inner[which.min(abs(below[inner] - share))][1L]
  }, 0L)
  edges[c(known[1L], nearest, rev(known)[1L])]
}
