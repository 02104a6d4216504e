# Rebuild the top of a centroid tree from the means and sizes of eight clusters.
x <- scale(USArrests)
full <- hclust(dist(x)^2, "centroid")
groups <- cutree(full, k = 8)
means <- aggregate(x, list(groups), mean)[, -1]
top <- hclust(dist(means)^2, "centroid", members = table(groups))

par(mfrow = c(1, 2))
plot(full, labels = FALSE, hang = -1, main = "All states")
plot(top, hang = -1, main = "Eight clusters")
print(top$merge)
print(top$height)
print(tail(full$height, 7))
