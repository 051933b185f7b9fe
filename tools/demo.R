# Installs the package into the project's own library, then prints and plots a small study and the
# main result of each paper.
# Run from the repository root: Rscript tools/demo.R
source("tools/setup.R")
install_dependencies(needed = "MASS")
install_package()
library(storedinfo)

cat("\nWhat one wait between eruptions of Old Faithful tells about later ones:\n\n")
profile <- stored_information(MASS::geyser$waiting, lags = 1:10)
print(profile)

cat("\nSix made-up rats, from a log of presses and food to a comparison of two schedules:\n\n")
comparison <- read.csv(system.file("extdata", "presses.csv", package = "storedinfo")) |>
  response_table(
    time, event, "press",
    session = day, by = c(rat, schedule), interruption = "food"
  ) |>
  stored_information(value = interval, session = day, by = c(rat, schedule)) |>
  compare_information(schedule, rat)
print(comparison)

cat("\nJudd and Sutherland's example: 15 shown from a pool of 90, 13 reported, 9 correct:\n\n")
print(set_information(9, 13, 15, 90))

plots <- list(
  "stored-information.png" = plot(profile),
  "comparison.png" = plot(comparison),
  "information-curve.png" = plot(information_curve(15, 15, 90))
)
for (name in names(plots)) ggplot2::ggsave(name, plots[[name]], width = 6, height = 4, dpi = 150)
cat("\nSaved ", toString(names(plots)), ".\n", sep = "")
cat("Your own R libraries are unchanged. README.md says how to install the package for use.\n")
