# The declarations and plots of the results about event trains.
# nolint start: object_name_linter. These are S3 methods.

#' @export
declaration.storedinfo_event_transfer <- function(x) {
  flow_declaration(
    x, "Flow between event trains", "bits a second",
    steps = NULL, estimate = c("Flow (bits a second)" = "bits_per_second")
  )
}
# nolint end
