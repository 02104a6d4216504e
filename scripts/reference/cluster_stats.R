d <- dist(scale(USArrests))
ward <- cutree(hclust(d, "ward.D2"), 4)
lonely <- cutree(hclust(d, "single"), 5)
tied <- dist(matrix(sample(0:2, 111, TRUE), 37), "manhattan")
random <- sample(3, 37, TRUE)
square <- as.matrix(tied)

case(fpc::cluster.stats(d, ward))
case(fpc::cluster.stats(d, lonely, ward, G2 = TRUE, G3 = TRUE))
case(fpc::cluster.stats(d, ward, lonely, aggregateonly = TRUE, noisecluster = TRUE))
case(fpc::cluster.stats(clustering = ward, alt.clustering = lonely, compareonly = TRUE))
case(fpc::cluster.stats(clustering = ward, compareonly = TRUE))
case(fpc::cluster.stats(d, ward - 1, lonely * 2, sepprob = 0.001), print = FALSE)
case(fpc::cluster.stats(d, ward, silhouette = FALSE, wgap = FALSE, sepindex = FALSE), print = FALSE)
case(fpc::cluster.stats(square, random, G2 = TRUE, G3 = TRUE, sepprob = 1), print = FALSE)
for (with_noise in c(TRUE, FALSE)) {
  case(quoted = bquote(fpc::cluster.stats(tied, random, noisecluster = TRUE, G2 = TRUE, G3 = TRUE,
                                          sepwithnoise = .(with_noise))), print = FALSE)
  case(quoted = bquote(fpc::cluster.stats(d, lonely, noisecluster = TRUE,
                                          sepwithnoise = .(with_noise))), print = FALSE)
}
# Long enough for the sums to be threaded, and for their last bits to depend on the order.
case({
  set.seed(1)
  x <- matrix(rnorm(1800), 600)
  fpc::cluster.stats(dist(x), kmeans(x, 5)$cluster, G3 = TRUE)
}, print = FALSE)
case(fpc::cluster.stats(d, rep(1, 50)), any_message = TRUE)
case(fpc::cluster.stats(d, 1:50), any_message = TRUE)
case(fpc::cluster.stats(d, random), any_message = TRUE)
