# Find two clouds of random points, and join each point to its centre.
set.seed(1)
x <- rbind(matrix(rnorm(100, sd = 0.3), ncol = 2),
           matrix(rnorm(100, mean = 1, sd = 0.3), ncol = 2))
cl <- kmeans(x, 2, 20)
print(cl)

plot(x, col = cl$cluster)
points(cl$centers, col = 1:2, pch = 8, cex = 2)
segments(x[, 1], x[, 2], fitted(cl)[, 1], fitted(cl)[, 2], col = cl$cluster)
