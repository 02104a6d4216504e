points <- as.matrix(ruspini) + 0
integers <- matrix(sample(0:3, 120, TRUE) + 0, 40)
flat <- cbind(rnorm(20), 5)
four <- cbind(c(1, 2, 4, 8), c(3, 1, 4, 1))

# The cases that name "original" are exact. The others pass through LAPACK.
for (x in expression(ruspini, USArrests, integers, flat)) for (power in c(1, 2, 0.5))
  case(quoted = bquote(clusGap(.(x), kmeans, 5, B = 6, d.power = .(power), spaceH0 = "original")))
case(clusGap(points, kmeans, 3.7, B = 53, spaceH0 = "original", verbose = TRUE, nstart = 3))
case(clusGap(points, kmeans, 2, B = 50, spaceH0 = "original", verbose = TRUE))
case(clusGap(points, kmeans, 3, B = 4, spaceH0 = "original", algorithm = "Lloyd", iter.max = 50))
case(clusGap(points, kmeans, 3, B = 1, spaceH0 = "original"), print = FALSE)
case(clusGap(four, kmeans, 4, B = 3, spaceH0 = "original", algorithm = "Lloyd"), print = FALSE)
for (x in expression(ruspini, USArrests, iris[, 1:4], mtcars, faithful, integers))
  case(quoted = bquote(clusGap(.(x), kmeans, 5, B = 10, nstart = 5)))
case(clusGap(points, kmeans, 1))
case(clusGap(points, kmeans, 2, B = 0))
case(clusGap(points, kmeans, 2, B = 2.5))
case(clusGap(points, "kmeans", 2))
case(clusGap(c(1, 2, 4, 8), kmeans, 2))

curves <- list(c(1, 2.8, 3, 2, 5), c(1, 2, 3, 4, 5), c(5, 5, 4, 6, 6), c(1, 2, 1, 0, NaN), c(1, NA, 3, 2, 1))
for (m in c("firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax")) {
  for (f in curves) for (s in c(1, 3))
    case(quoted = bquote(maxSE(.(f), c(0.1, 0.5, 0.25, 1, 0.5), .(m), SE.factor = .(s))))
  case(quoted = bquote(maxSE(1, 1, .(m))))
}
case(maxSE(1:3, 1:3, "Tibs"))
case(maxSE(1:3, 1:3, "first"))
case(maxSE(1:3, 1:2))
case(maxSE(1:3, c(1, -1, 1)))
case(maxSE(1:3, c(1, NA, 1)))
case(maxSE(1:3, 1:3, SE.factor = -1))
case(maxSE(numeric(), numeric()))
