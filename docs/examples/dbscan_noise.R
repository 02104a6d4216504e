# Read eps off the knee of the neighbour distances, set noise aside, and place new rows.
x <- as.matrix(iris[, 1:4])
dbscan::kNNdistplot(x, minPts = 5)
fit <- dbscan::dbscan(x, eps = 0.7, minPts = 5)
print(fit)
dbscan::hullplot(x, fit)

new <- rbind(c(5, 3.4, 1.5, 0.2), c(6.5, 3, 5, 1.8), c(9, 9, 9, 9))
print(predict(fit, new, data = x))
