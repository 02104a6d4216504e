# Choose k where the within-cluster sum of squares stops falling fast.
x <- scale(USArrests)
set.seed(123)
wss <- sapply(1:10, function(k) kmeans(x, k, nstart = 25)$tot.withinss)
plot(1:10, wss, type = "b")
print(wss)

km <- kmeans(x, 4, nstart = 25)
print(km$size)
print(km$centers)
