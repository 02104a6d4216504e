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
