# Rewrites rstats_cluster/datasets/tables/ from R's data sets. From the repository root:
#
#     Rscript scripts/export_datasets.R

library(cluster)

exported <- c("USArrests", "iris", "mtcars", "faithful", "eurodist", "UScitiesD", "flower",
              "agriculture", "animals", "ruspini", "votes.repub", "xclara")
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
  if (is.data.frame(x)) {
    table <- c(if (.row_names_info(x) > 0) list(row.names = held$row.names), x)
  } else {
    table <- c(list(row.names = held$Labels), as.data.frame(as.matrix(x)))
  }
  # The 15 digits written identify every double in these tables, as tests/datasets/ checks.
  write.csv(list2DF(table), file.path(folder, paste0(name, ".csv")), quote = FALSE, row.names = FALSE)
  entry <- list(class = class(x), columns = lapply(table, pandas_type))
  if (!is.data.frame(x)) {
    entry$attributes <- c(list(Size = held$Size), held[intersect(c("Diag", "Upper"), names(held))])
    if (!is.null(held$call)) entry$attributes$call <- deparse(held$call)
  }
  entry
}

catalogue <- lapply(setNames(nm = exported), export)
jsonlite::write_json(catalogue, file.path(folder, "catalogue.json"), auto_unbox = TRUE, pretty = TRUE)
