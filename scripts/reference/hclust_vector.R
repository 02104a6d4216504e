# fastcluster is never attached, since it would mask hclust.
five <- c(0, 1, 3, 7, 13)
cloud <- matrix(rnorm(120), 40)
weights <- sample(c(0.5, 1:5), 40, TRUE)
gaps <- cloud
gaps[sample(40, 10)] <- NA

for (m in c("single", "ward", "centroid", "median")) {
  for (x in expression(USArrests, mtcars, cloud, five, 1:2))
    case(quoted = bquote(fastcluster::hclust.vector(.(x), .(m))))
  case(quoted = bquote(fastcluster::hclust.vector(cloud, .(m), members = weights)))
}
for (metric in c("maximum", "man", "canberra"))
  case(quoted = bquote(fastcluster::hclust.vector(cloud, metric = .(metric))))
case(fastcluster::hclust.vector(cloud, metric = "minkowski", p = 3))
case(fastcluster::hclust.vector(rbind(c(1, 1, 1, 0), c(2, 1, 0, 0), c(0, 0, 1, 1)), metric = "binary"))
case(fastcluster::hclust.vector(gaps))
case(fastcluster::hclust.vector(five, "cen"))
case(cutree(fastcluster::hclust.vector(USArrests, "ward"), 2:4))
case(fastcluster::hclust.vector(five, "average"))
case(fastcluster::hclust.vector(five, "ward.D2"))
case(fastcluster::hclust.vector(five, metric = "m"))
case(fastcluster::hclust.vector(five, "ward", metric = "manhattan"))
case(fastcluster::hclust.vector(five, metric = "minkowski"))
case(fastcluster::hclust.vector(five, p = 3))
case(fastcluster::hclust.vector(five, "ward", members = 1:2))
case(fastcluster::hclust.vector(1))
case(fastcluster::hclust.vector(c(1, NA, 3)))
