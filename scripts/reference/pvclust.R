tied <- matrix(sample(0:2, 240, TRUE), 30)
gappy <- as.matrix(swiss)
gappy[sample(length(gappy), 20)] <- NA
rare <- cbind(mtcars[, 1:5], rare = rep(c(1, 0), c(2, 30)))
far <- 1e9 + matrix(rnorm(540), 90)
twins <- cbind(tied[, 1:4], tied[, 1], tied[, 1], -tied[, 2])

case(pvclust::pvclust(mtcars, nboot = 100, iseed = 1))
case(pvclust::pvclust(far, nboot = 20, quiet = TRUE))
case(pvclust::pvclust(rare, nboot = 40, r = c(0.5, 0.8, 1, 1.5), quiet = TRUE), print = FALSE)
for (linkage in c("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"))
  for (measure in c("correlation", "manhattan")) case(quoted = bquote(
    pvclust::pvclust(tied, .(linkage), .(measure), nboot = 25, r = c(0.5, 1, 1.4), quiet = TRUE)))
for (measure in c("c", "abs", "uncentered", "euclidean", "maximum", "canberra", "minkowski"))
  case(quoted = bquote(
    pvclust::pvclust(gappy, method.dist = .(measure), nboot = 25, r = c(0.5, 1, 1.4), quiet = TRUE)))
case(pvclust::pvclust(tied, "ward", "binary", nboot = 25, r = c(1, 0.5, 1, 2), quiet = TRUE))
case(pvclust::pvclust(twins, method.dist = "abscor", nboot = 25, r = c(0.5, 1, 2), quiet = TRUE))
case(pvclust::pvclust(gappy, use.cor = "complete", nboot = 25, r = c(0.7, 1, 1.4), quiet = TRUE))
case(pvclust::pvclust(swiss, use.cor = "all.obs", nboot = 2, r = 1:3, store = TRUE, quiet = TRUE))
case(pvclust::pvclust(swiss[, 1:2], nboot = 5, quiet = TRUE))
case({ set.seed(1, sample.kind = "Rounding"); pvclust::pvclust(swiss, nboot = 10, quiet = TRUE) })

for (type in c("geq", "leq", "gt", "lt")) for (top in c(TRUE, FALSE)) case(quoted = bquote(
  pvclust::pvpick(pvclust::pvclust(mtcars, nboot = 20, r = 1:3, quiet = TRUE), 0.8, "bp", .(type), .(top))))
case(pvclust::msfit(c(0.57, 0.65, 0.75, 1), c(0.5, 1, 1.4, 2), 100))
case(pvclust::msfit(c(0.3, 0.1, 0.02), c(0.5, 1, 2), c(50, 100, 200)))
case(pvclust::msfit(c(0.3, 0, 0), c(0.5, 1, 2), 100))

case(pvclust::pvclust(iris))
case(pvclust::pvclust(cbind(swiss, 1)))
case(pvclust::pvclust(swiss[, 1, drop = FALSE]))
case(pvclust::pvclust(swiss, r = c(0.01, 1)))
case(pvclust::pvclust(swiss, use.cor = "some"))
case(pvclust::pvclust(swiss, method.dist = "bray"))
case(pvclust::pvclust(gappy, use.cor = "all.obs"))
