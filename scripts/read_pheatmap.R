# Calls pheatmap and reads its picture back, for the stored and the live tests.
shown <- function(...) {
  pdf(NULL)
  on.exit(dev.off())
  drawn <- pheatmap::pheatmap(..., silent = TRUE)
  part <- function(name) {
    at <- match(name, drawn$gtable$layout$name)
    if (!is.na(at)) drawn$gtable$grobs[[at]]
  }
  codes <- function(fill) {
    if (!is.null(fill)) ifelse(is.na(c(fill)), "", rgb(t(col2rgb(c(fill))), maxColorValue = 255))
  }
  texts <- function(text) if (!is.null(text)) as.character(text$label)
  # Where the cells are more than their own size apart, in steps of four points.
  gaps <- function(places, size) {
    points <- function(x) grid::convertWidth(x, "bigpts", valueOnly = TRUE)
    steps <- round((abs(diff(points(places))) - points(size)[1]) / 4)
    rep(seq_along(steps), steps)
  }
  layers <- part("matrix")$children
  cells <- layers[[1]]
  size <- dim(cells$gp$fill)
  list(
    tree_row = drawn$tree_row, tree_col = drawn$tree_col, kmeans = drawn$kmeans,
    cells = codes(cells$gp$fill), numbers = if (length(layers) > 1) texts(layers[[2]]),
    row_gaps = gaps(cells$y[seq_len(size[1])], cells$height),
    col_gaps = gaps(cells$x[seq(1, prod(size), size[1])], cells$width),
    row_strips = codes(part("row_annotation")$gp$fill),
    col_strips = codes(part("col_annotation")$gp$fill),
    row_labels = texts(part("row_names")), col_labels = texts(part("col_names"))
  )
}
