# Choose k in three ways, then draw the clusters and their silhouette.
suppressMessages(library(factoextra))
x <- scale(mtcars[, c("mpg", "disp", "hp", "wt", "qsec")])

set.seed(7)
elbow <- fviz_nbclust(x, kmeans, method = "wss", k.max = 6, nstart = 10)
print(elbow$data)
widths <- fviz_nbclust(x, kmeans, k.max = 6, nstart = 10)
print(widths$data)
gap <- fviz_nbclust(x, kmeans, method = "gap_stat", k.max = 6, nboot = 20, nstart = 10)
print(gap$data, digits = 4)

k <- which.max(widths$data$y)
km <- kmeans(x, k, nstart = 10)
drawn <- fviz_cluster(km, x, repel = TRUE, palette = "jco", ggtheme = ggplot2::theme_minimal())
print(head(drawn$data), digits = 4)

tree <- hcut(x, k)
fviz_dend(tree, rect = TRUE)
fviz_silhouette(tree)
print(table(kmeans = km$cluster, tree = tree$cluster))
