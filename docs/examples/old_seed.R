# Repeat an analysis from before R 3.6, when sample() drew differently.
# Choosing the old sampler gives a warning, and lasts until it is changed back.
set.seed(20, sample.kind = "Rounding")
print(sample(150, 6))
km <- kmeans(iris[, 1:4], 3)
print(km$size)
print(km$centers)

set.seed(20, sample.kind = "default")
print(sample(150, 6))
