grDevices::pdf(NULL) # NbClust always draws
arrests <- scale(USArrests)[1:30, ]
flowers <- iris[seq(1, 150, 5), 1:4]
tied <- matrix(sample(0:5, 78, TRUE) + 0, 26)
few <- unname(arrests[1:14, ])

case(NbClust::NbClust(scale(USArrests), method = "kmeans"))
case(NbClust::NbClust(arrests, max.nc = 8, method = "average", index = "alllong"))
case(NbClust::NbClust(flowers, max.nc = 6, method = "kmeans", index = "alllong"))
case(NbClust::NbClust(flowers, dist(flowers, "max"), NULL, 3, 6, "ward.D2", alphaBeale = 0.5))
distances <- c(ward.D = "manhattan", single = "euclidean", complete = "canberra", mcquitty = "max",
               median = "minkowski", centroid = "euc")
for (method in names(distances))
  case(quoted = bquote(NbClust::NbClust(tied, distance = .(distances[[method]]), max.nc = 5, method = .(method))),
       print = FALSE)

for (index in c("kl", "ch", "hartigan", "ccc", "scott", "marriot", "trcovw", "tracew", "friedman",
                "rubin", "cindex", "db", "silhouette", "duda", "pseudot2", "beale", "ratkowsky",
                "ball", "ptbiserial", "gap", "mcclain", "gamma", "gplus", "tau", "dunn", "hubert",
                "sdindex", "dindex", "sdbw"))
  case(quoted = bquote(NbClust::NbClust(few, min.nc = 1, max.nc = 4, method = "ave", index = .(index))))
for (index in c("frey", "hubert", "gap", "sil"))
  case(quoted = bquote(NbClust::NbClust(arrests, max.nc = 5, method = "kmeans", index = .(index))))
for (index in c("frey", "mcclain", "cindex", "silhouette", "dunn"))
  case(quoted = bquote(NbClust::NbClust(diss = dist(arrests, "man"), distance = NULL, max.nc = 6,
                                        method = "complete", index = .(index))))
case(NbClust::NbClust(arrests, min.nc = 3, max.nc = 3, method = "ave", index = "duda"))
present <- (tied > 1) + 0
case(NbClust::NbClust(present, distance = "binary", max.nc = 4, method = "ave", index = "mcclain"))

case(NbClust::NbClust(few))
case(NbClust::NbClust(few, method = "x"))
case(NbClust::NbClust(few, method = "ave", index = "x"))
case(NbClust::NbClust(few, distance = "x", method = "ave"))
case(NbClust::NbClust(few, dist(few), method = "ave"))
case(NbClust::NbClust(few, distance = NULL, method = "ave"))
case(NbClust::NbClust(diss = dist(few), distance = NULL, method = "ave"))
case(NbClust::NbClust(diss = dist(few), distance = NULL, method = "kmeans", index = "dunn"))
case(NbClust::NbClust(few, max.nc = 3, method = "ave"))
case(NbClust::NbClust(iris, method = "ave"))
case(NbClust::NbClust(few, max.nc = 14, method = "ave", index = "ch"), any_message = TRUE)
invisible(grDevices::dev.off())

# Frey accepts no number of clusters.
shapeless <- matrix(c(
  -1.09, 3.61, 2.46, 2.9, 1.83, 0.89, 2.47, -0.98, -1.77, 2.86, 1.95, -0.28, 2.02, 4.23, -0.87,
  3.86, 3.21, 0.1, 0.03, 2.41, 2.07, 2.51, 3.24, 0.16, 3.74, 0.57, 1.44, -1.03, 0.0, 2.57,
  -1.34, -1.09, 0.09, -0.07, 1.22, -0.21, 2.94, -0.56, 3.11, -0.38, 3.39, 6.17, 3.54, -0.68,
  3.46, 4.23, -1.27, 3.9, 0.72, -1.71, 2.48, 3.73, 3.2, -0.99, 5.79, 3.77, 4.68, 0.86, 2.58,
  -0.72, -0.67, 2.58, 2.47, -0.73, 3.26, 0.24, 1.64, 2.13, 3.2, 2.0, 3.58, 2.8, 2.33, 0.24,
  1.59, 2.54, 1.42, -0.15, 1.14, -2.43, 2.81, 0.34, 0.1, 3.54, 0.57, 0.39, 3.76, 2.85, 0.71,
  3.84, -1.77, -0.18, 3.26, 2.94, 2.34, -1.14
), 24)
case(NbClust::NbClust(shapeless, max.nc = 4, method = "centroid"))
