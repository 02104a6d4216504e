# Keep the components that hold most of the variance, and cluster the rows on those.
pca <- prcomp(mtcars, scale. = TRUE)
importance <- summary(pca)
print(importance)
screeplot(pca, type = "lines")
biplot(pca, cex = 0.7)

kept <- sum(importance$importance["Cumulative Proportion", ] < 0.85) + 1
print(pca$rotation[, 1:kept], digits = 3)

hc <- hclust(dist(pca$x[, 1:kept]), "ward.D2")
plot(hc)
rect.hclust(hc, k = 4)
print(cutree(hc, 4))
