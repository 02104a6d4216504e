# The lines that R draws, as rows of x0, y0, x1, y1 in the plot's units, read back from a PDF.
assign("drawn", envir = globalenv(), function(tree, ...) {
  if (!is.object(tree)) class(tree) <- "hclust"
  file <- tempfile()
  pdf(file, compress = FALSE)
  plot(tree, axes = FALSE, ...)
  x <- grconvertX(0:1, "device", "user")
  y <- grconvertY(0:1, "device", "user")
  dev.off()
  text <- iconv(readLines(file, warn = FALSE), "latin1", "UTF-8")
  moves <- unlist(regmatches(text, gregexpr("-?[0-9.]+ -?[0-9.]+ [ml]\\b", text)))
  moves <- read.table(text = moves, col.names = c("x", "y", "pen"))
  points <- cbind(x[1] + moves$x * diff(x), y[1] + moves$y * diff(y))
  to <- which(moves$pen == "l")
  signif(cbind(points[to - 1, , drop = FALSE], points[to, , drop = FALSE]), 6)
})
assign("boxed", envir = globalenv(), function(tree, ...) {
  plot(tree)
  rect.hclust(tree, ...)
})
pdf(NULL)

six <- c(a = 20, b = 0, c = 9, d = 1, e = 11.5, f = 4)
tied <- matrix(sample(0:2, 30, TRUE), 10)
arrests <- USArrests[1:15, ]
cars <- as.matrix(mtcars)
square <- cor(cars[, 1:6])
gaps <- replace(as.matrix(arrests), c(3, 20, 44), NA)

case(drawn(hclust(dist(USArrests), "average"), hang = -1), print = FALSE)
case(drawn(hclust(dist(USArrests), "average")), print = FALSE)
case(drawn(hclust(dist(arrests), "centroid")), print = FALSE)
case(drawn(hclust(dist(arrests), "median"), hang = 0.4), print = FALSE)
case(drawn(hclust(dist(tied), "single"), hang = 0), print = FALSE)
# Here each step is lower than the one before.
case(drawn(hclust(dist(cbind(c(0, 2, 1, 1), c(0, 0, 1.8, 0.6), c(0, 0, 0, 1.7))), "centroid"),
           hang = 0.5), print = FALSE)
jumbled <- list(merge = rbind(c(-1, -2), c(-3, 1), c(-4, 2), c(-5, 3)), height = c(3, 2, 10, 6),
                order = c(1, 5, 2, 4, 3))
case(drawn(jumbled, hang = 0.5), print = FALSE)
d <- quote(as.dendrogram(hclust(dist(arrests))))
case(quoted = bquote(drawn(.(d))), print = FALSE)
case(quoted = bquote(drawn(rev(.(d)), horiz = TRUE)), print = FALSE)
case(quoted = bquote(drawn(.(d), "triangle", center = TRUE, edge.root = TRUE)), print = FALSE)
case(quoted = bquote(drawn(cut(.(d), 70)$upper)), print = FALSE)
case(quoted = bquote(drawn(cut(.(d), 70)$upper, center = TRUE)), print = FALSE)
case(drawn(as.dendrogram(hclust(dist(arrests), "centroid"), hang = 0.1)), print = FALSE)

case(boxed(hclust(dist(USArrests), "average"), k = 4))
case(boxed(hclust(dist(tied)), 3))
for (arguments in alist(
  c(h = 3, which = c(4, 1)), c(h = 4), c(h = 40), c(k = 2.5), c(k = 3, x = c(5.5, 1, 3.2, 3)),
  c(k = 2, cluster = c(1, 2, 1, 2, 1, 2)), c(), c(k = 1), c(k = 6), c(k = 2:3),
  c(k = 2, h = 2), c(k = 2, x = 1, which = 1), c(k = 2, which = 3), c(k = 3, x = 7)
)) case(quoted = as.call(c(quote(boxed), quote(hclust(dist(six))), as.list(arguments)[-1])))
case(boxed(hclust(dist(six)), h = 0.1), any_message = TRUE)

case(heatmap(cars, scale = "column"))
case(heatmap(tied))
case(heatmap(gaps))
case(heatmap(gaps, na.rm = FALSE))
case(heatmap(cars, Rowv = NA, Colv = FALSE))
case(heatmap(cars, Rowv = TRUE, Colv = 11:1, revC = TRUE))
case(heatmap(tied, Rowv = rev(as.dendrogram(hclust(dist(tied), "single"))), Colv = NA))
case(heatmap(square, symm = TRUE, keep.dendro = TRUE))
case(heatmap(square, symm = TRUE, Rowv = NA))
case(heatmap(cars[1:11, ], symm = TRUE, Colv = NULL))
case(heatmap(cars[1:11, ], Colv = "Rowv"))
case(heatmap(cars, Colv = "Rowv"))
case(heatmap(cars[1, , drop = FALSE]))
case(heatmap(iris))
case(heatmap(cars, scale = "both"))
case(heatmap(cars, margins = 1))
case(heatmap(cars, RowSideColors = "red"))
case(heatmap(cars, Colv = as.dendrogram(hclust(dist(six)))))

invisible(dev.off())
rm(drawn, boxed, envir = globalenv())
