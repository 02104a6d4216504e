# Cluster the columns of a table by their correlation.
r <- cor(mtcars)
d <- as.dist(1 - r)
print(d, digits = 3)

hc <- hclust(d)
plot(hc)
print(cutree(hc, h = 1))

h <- heatmap(r, Rowv = as.dendrogram(hc), symm = TRUE)
print(colnames(r)[h$colInd])
