# Cluster the US states by average linkage, draw the tree and cut it in four.
hc <- hclust(dist(USArrests), "ave")
plot(hc, hang = -1)
boxes <- rect.hclust(hc, k = 4, border = 2:5)
print(cutree(hc, 4))
print(boxes[[1]])
str(as.dendrogram(hc), max.level = 2)
