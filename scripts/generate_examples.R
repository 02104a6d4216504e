# Stores what each script in docs/examples/ prints, and the warnings that it gives, under
# reference_outputs/examples/. From the repository root:
#
#     Rscript scripts/generate_examples.R

local({
  folder <- "reference_outputs/examples"
  unlink(folder, recursive = TRUE)
  dir.create(folder)
  show_warning <- function(condition) {
    cat("Warning: ", conditionMessage(condition), "\n", sep = "")
    invokeRestart("muffleWarning")
  }
  for (script in list.files("docs/examples", "\\.R$", full.names = TRUE)) {
    options(width = 80)
    RNGkind("default", "default", "default")
    pdf(NULL)
    printed <- capture.output(withCallingHandlers(
      invisible(source(script, new.env(parent = globalenv()), print.eval = TRUE)),
      warning = show_warning
    ))
    dev.off()
    writeLines(printed, file.path(folder, sub("R$", "txt", basename(script))))
  }
})
