methods <- c("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")

flowers <- iris[, 1:4]
blobs <- rbind(matrix(rnorm(100, sd = 0.3), ncol = 2), matrix(rnorm(100, 1, 0.3), ncol = 2))
integers <- matrix(sample(0:3, 180, TRUE), 60)
presence <- matrix(sample(0:1, 240, TRUE), 40)
lattice <- as.matrix(expand.grid(1:6, 1:6))
gaps <- as.matrix(mtcars[1:20, ])
gaps[sample(220, 30)] <- NA
weights <- sample(c(0.5, 1:5), 36, TRUE)
five <- c(0, 1, 3, 7, 12)

inputs <- expression(
  dist(USArrests), dist(flowers), dist(blobs), daisy(flower), dist(integers, "manhattan"),
  dist(presence, "binary"), dist(lattice), dist(gaps), eurodist, dist(five), dist(five) - 4,
  dist(rep(1, 20)), dist(1:2)
)
for (m in methods) {
  for (d in inputs) case(quoted = bquote(hclust(.(d), .(m))))
  case(quoted = bquote(hclust(dist(lattice), .(m), members = weights)))
}
case(hclust(dist(USArrests), "ave"))
case(hclust(dist(five), "ward"))
case(hclust(dist(c(20, 0, 9, 1, 11, 4))))
case(hclust(dist(five), "m"))
case(hclust(dist(five), "w"))
case(hclust(dist(1)))
case(hclust(dist(five), members = 1:2))
case(hclust(dist(five), members = c(1, NA, 1, 1, 1)))
case(hclust(dist(c(1, Inf, 2))))
case(hclust(dist(rbind(c(1, NA), c(NA, 2), c(3, 4)))))
case(hclust(lattice), any_message = TRUE)
