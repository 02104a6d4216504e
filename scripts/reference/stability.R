source("scripts/load_fpc.R")
tied <- matrix(sample(0:3, 93, TRUE) + 0, 31)
states <- USArrests[1:20, ]

for (rule in c("centroid", "averagedist", "fn", "knn")) {
  case(quoted = bquote(fpc::prediction.strength(tied, 2, 4, 5, classification = .(rule))))
  case(quoted = bquote(fpc::prediction.strength(tied, 3, 4, 4, claraCBI, .(rule))))
  case(quoted = bquote(fpc::prediction.strength(dist(tied), 2, 3, 4, claraCBI, .(rule), distances = TRUE)))
  case(quoted = bquote(fpc::prediction.strength(iris[, 1:4], 2, 4, 4, hclustCBI, .(rule), method = "ward.D2")))
}
tenths <- matrix(sample(0:7, 160, TRUE) / 10, 80)
case(fpc::prediction.strength(tenths, 2, 5, 20, classification = "knn"))
case(fpc::prediction.strength(iris[, 1:4], M = 10))
case(fpc::prediction.strength(ruspini, 2, 5, 3, count = TRUE, runs = 3))
case(fpc::prediction.strength(ruspini, 4, 4, 3, claraCBI, usepam = FALSE, cutoff = 1))
case(fpc::prediction.strength(dist(states), 2, 3, 3, disthclustCBI, "fn", distances = TRUE, method = "single"))

case(fpc::clusterboot(iris[, 1:4], 20, clustermethod = kmeansCBI, krange = 3, seed = 7, count = FALSE))
case(fpc::clusterboot(states, 3, clustermethod = kmeansCBI, krange = 2:4, scaling = TRUE, runs = 2))
case(fpc::clusterboot(tied, 5, bootmethod = c("subset", "boot"), clustermethod = hclustCBI, k = 6, method = "single"))
case(fpc::clusterboot(dist(states), 4, clustermethod = claraCBI, k = 3))
case(fpc::clusterboot(dist(tied), 4, bootmethod = "subset", subtuning = 9, clustermethod = disthclustCBI,
                      k = 2.5, cut = "level", method = "complete", dissolution = 0.25, recover = 0.5))
case(fpc::clusterboot(tied, 4, multipleboot = TRUE, clustermethod = kmeansCBI, k = 4))
case(fpc::clusterboot(tied, 4, bscompare = FALSE, clustermethod = kmeansCBI, k = 4))
case(fpc::clusterboot(tied, 2, clustermethod = hclustCBI, k = 2))
case(fpc::clusterboot(tied, 2, clustermethod = kmeansCBI))
case(fpc::clusterboot(tied, 2))
case(fpc::kmeansCBI(states, 2:5, criterion = "asw"), print = FALSE)
case(fpc::kmeansCBI(tied, 6, iter.max = 1, algorithm = "Lloyd"), print = FALSE)
case(fpc::claraCBI(states, 2, FALSE), print = FALSE)

pairs <- expression(
  list(iris$Species, cut(iris$Petal.Length, 4)), list(1:3, 1:3), list(c(1, 1), c("a", "a")),
  list(c(1, 1, NA, 2, 2), c("a", "b", "b", NA, "a")), list(1:3, 1:4), list(integer(), integer()),
  list(c(1, 1, 1), 1:3), list(c(1, 1, 2), c(1, 1, NA)), list(c(0.3, 0.1 + 0.2, 1, 1), c(-1L, -1L, 9L, 9L)),
  list(matrix(c(1, 1, 2, 2), 2), c(TRUE, TRUE, TRUE, FALSE)), list(factor(c(1, 1), 1:2), c(2, 2))
)
for (i in seq_along(pairs)) {
  named <- paste0(c("x", "y"), i)
  list2env(setNames(eval(pairs[[i]]), named), environment())
  case(quoted = bquote(mclust::adjustedRandIndex(.(as.name(named[1])), .(as.name(named[2])))))
}
