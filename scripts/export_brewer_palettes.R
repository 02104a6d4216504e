# Rewrites the table of ColorBrewer's palettes, one of each size a line. Run it from the project's root.
info <- RColorBrewer::brewer.pal.info
lines <- unlist(lapply(rownames(info), function(name) {
  vapply(3:info[name, "maxcolors"], function(n) {
    paste(c(name, RColorBrewer::brewer.pal(n, name)), collapse = ",")
  }, "")
}))
writeLines(lines, "rstats_cluster/plotting/brewer_palettes.csv")
