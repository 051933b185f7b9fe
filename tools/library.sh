# Lets R find the packages in the project's own library. Sourced from the repository root.
R_LIBS=$(Rscript -e 'source("tools/setup.R"); cat(Sys.getenv("R_LIBS"))')
export R_LIBS
