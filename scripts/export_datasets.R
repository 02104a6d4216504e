# Rewrites rstats_cluster/datasets/tables/ from R's data sets. From the repository root:
#
#     Rscript scripts/export_datasets.R

library(cluster)

exported <- c("USArrests", "iris", "mtcars", "faithful", "eurodist", "UScitiesD", "flower",
              "agriculture", "animals", "ruspini", "votes.repub", "xclara", "swiss",
              "USJudgeRatings", "state.x77")
folder <- "rstats_cluster/datasets/tables"

pandas_type <- function(x) {
  if (is.factor(x)) return(list(categories = I(levels(x)), ordered = is.ordered(x)))
  switch(typeof(x), double = "float64", character = "str",
         integer = if (anyNA(x)) "Int64" else "int64")
}

# Writes the values, and returns what else is needed to rebuild the object.
export <- function(name) {
  x <- get(name)
  held <- attributes(x)
  is_dist <- inherits(x, "dist")
  frame <- as.data.frame(if (is_dist) as.matrix(x) else x)
  table <- c(if (.row_names_info(frame) > 0) list(row.names = attr(frame, "row.names")), frame)
  # The 15 digits written identify every double in these tables, as tests/datasets/ checks.
  write.csv(list2DF(table), file.path(folder, paste0(name, ".csv")), row.names = FALSE,
            quote = any(grepl(",", table$row.names)))
  entry <- list(class = class(x)[1], columns = lapply(table, pandas_type))
  if (is_dist) {
    entry$attributes <- c(list(Size = held$Size), held[intersect(c("Diag", "Upper"), names(held))])
    if (!is.null(held$call)) entry$attributes$call <- deparse(held$call)
  }
  entry
}

catalogue <- lapply(setNames(nm = exported), export)
jsonlite::write_json(catalogue, file.path(folder, "catalogue.json"), auto_unbox = TRUE, pretty = TRUE)
