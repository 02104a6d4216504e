# Rewrites reference_outputs/ from the cases in scripts/reference/. From the repository root:
#
#     Rscript scripts/generate_reference.R [dist hclust ...]

source("scripts/record.R")

oracles <- c("cluster", "dbscan", "dendextend", "factoextra", "FactoMineR", "fastcluster", "fpc",
             "jsonlite", "kohonen", "MASS", "mclust", "NbClust", "pheatmap", "proxy", "pvclust",
             "stringdist", "vegan")

# One field a line, and one printed line a line, so that changes can be reviewed.
case_text <- function(case) {
  fields <- vapply(names(case), function(name) json(case[[name]], pretty = name == "printed"), "")
  paste0("{", paste0('"', names(case), '": ', fields, collapse = ",\n "), "}")
}

generate <- function(topic) {
  scope <- new.env(parent = globalenv())
  inputs <- new.env()
  cases <- character()
  # `print = FALSE` skips the printout. `any_message = TRUE` is for errors and warnings whose
  # words are an accident of R's internals.
  scope$case <- function(expr, print = TRUE, any_message = FALSE, quoted = substitute(expr)) {
    case <- record(quoted, scope, inputs, print)
    if (any_message) case$any_message <- TRUE
    cases <<- c(cases, case_text(case))
  }
  RNGkind("default", "default", "default")
  set.seed(0)
  source(file.path("scripts/reference", paste0(topic, ".R")), local = scope, encoding = "UTF-8")
  encoded <- vapply(encode_inputs(inputs), json, "")
  writeLines(
    c('{"inputs": {', paste(sprintf('"%s": %s', names(encoded), encoded), collapse = ",\n"),
      '}, "cases": [', paste(cases, collapse = ",\n"), "]}"),
    file.path("reference_outputs", paste0(topic, ".json"))
  )
}

topics <- commandArgs(trailingOnly = TRUE)
if (!length(topics)) {
  topics <- sub("\\.R$", "", list.files("scripts/reference"))
  # Each has a session of its own, since the examples attach packages.
  for (script in c("export_datasets.R", "generate_examples.R", "generate_rds.R"))
    stopifnot(system2(file.path(R.home("bin"), "Rscript"), file.path("scripts", script)) == 0)
}
for (topic in topics) suppressWarnings(generate(topic))

versions <- lapply(setNames(nm = oracles), function(name) as.character(packageVersion(name)))
manifest <- list(R = as.character(getRversion()), platform = R.version$platform, packages = versions)
writeLines(json(manifest, pretty = TRUE), "reference_outputs/manifest.json")
