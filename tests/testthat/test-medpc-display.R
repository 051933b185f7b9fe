test_that("printing shows each session's arrays, and the events' codes", {
  sessions <- sessions_holding(A = 3, B = numeric(), C = c(1:40 + 0.001, 0), Z = 0.5, seconds = 90)
  expect_snapshot({
    sessions
    print(study_sessions(), n = 1)
    print(medpc_events(sessions, "C", 0.002, packing = "time.code"), n = 2)
  })
  expect_output(print(sessions[c("subject", "box")]), "1 +R1 +11")
})

test_that("the cumulative record counts the chosen codes within each session", {
  sessions <- rbind(sessions_holding(C = c(60.001, 60.002, 120.001)), sessions_holding(C = 30.001))
  events <- medpc_events(sessions, "C", 1, packing = "time.code")
  drawn <- function(layer, ...) as.list(ggplot2::layer_data(plot(events, ...), layer)[c("x", "y")])
  expect_equal(drawn(2), list(x = c(0, 1, 2, 0, 0.5), y = c(0, 1, 2, 0, 1)))
  expect_equal(drawn(2, response = 2), list(x = c(0, 1, 2, 0, 0.5), y = c(0, 1, 1, 0, 0)))
  expect_equal(drawn(1, mark = 2), list(x = 1, y = 1))
  expect_input_error(plot(events, response = 3), '"1", "2"')
})

test_that("the plots are as they were", {
  sessions <- study_sessions()
  events <- medpc_events(sessions[3:4, ], "C", 0.01, packing = "time.code")
  expect_plot_snapshot("sessions", plot(sessions))
  expect_plot_snapshot("cumulative record", plot(events[events$time < 60, ], mark = 2))
})
