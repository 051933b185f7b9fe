# Draws the README's plot. Run from the repository root.
library(storedinfo)
presses <- read.csv(system.file("extdata", "presses.csv", package = "storedinfo")) |>
  response_table(time, event, "press", session = day, by = c(rat, schedule), interruption = "food")
stored <- stored_information(presses, 1:6, value = interval, session = day, by = c(rat, schedule))
figure <- plot(stored, colour = schedule)
ggplot2::ggsave("man/figures/schedules.png", figure, width = 5.5, height = 3.6, dpi = 130)
