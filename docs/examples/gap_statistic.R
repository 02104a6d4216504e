# Choose k for ruspini by the gap statistic.
library(cluster)
set.seed(1)
gap <- clusGap(ruspini, kmeans, K.max = 8, B = 60, nstart = 20)
plot(gap, main = "ruspini")
print(gap$Tab)

k <- maxSE(gap$Tab[, "gap"], gap$Tab[, "SE.sim"], method = "Tibs2001SEmax")
print(k)
print(kmeans(ruspini, k, nstart = 20)$size)
