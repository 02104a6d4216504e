d <- dist(scale(USArrests))
states <- as.matrix(d)
tied <- as.matrix(dist(matrix(sample(0:3, 240, TRUE), 80)))

case(dynamicTreeCut::cutreeDynamic(hclust(d, "average"), minClusterSize = 5, distM = states), print = FALSE)
case(dynamicTreeCut::cutreeDynamic(hclust(d), 2, 5, distM = states, verbose = 1, indent = 1), print = FALSE)
case(dynamicTreeCut::cutreeDynamic(hclust(d), minClusterSize = 60, distM = states), print = FALSE)
for (depth in list(0, 1.3, 2.5, 3.7, 4, TRUE, FALSE)) for (medoids in c(FALSE, TRUE))
  case(print = FALSE, quoted = bquote(dynamicTreeCut::cutreeDynamic(
    hclust(as.dist(tied), "average"), minClusterSize = 6, distM = tied, deepSplit = .(depth),
    useMedoids = .(medoids), pamRespectsDendro = .(depth < 3), verbose = 0)))
case(dynamicTreeCut::cutreeDynamic(hclust(d), distM = states, deepSplit = 7, verbose = 0))
case(dynamicTreeCut::cutreeDynamic(hclust(d), distM = tied, verbose = 0))
case(dynamicTreeCut::cutreeDynamic(hclust(d), distM = states, method = "x"))
