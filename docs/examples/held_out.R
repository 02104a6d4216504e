# Standardise, cluster and profile most of the flowers, then check the clusters on the rest.
set.seed(1)
held <- sample(150, 50)
train <- iris[-held, 1:4]
test <- iris[held, 1:4]

# The held-out rows are scaled by the training rows' means and spreads, not by their own.
z_train <- scale(train)
z_test <- scale(test, attr(z_train, "scaled:center"), attr(z_train, "scaled:scale"))

print(fpc::prediction.strength(z_train, 2, 5, M = 20, runs = 5))
fit <- factoextra::hkmeans(z_train, 3)
print(fit$size)

profile <- FactoMineR::catdes(data.frame(factor(fit$cluster), train), 1, proba = 1)$quanti
for (cluster in profile) print(round(cluster[, "v.test"], 1))

predicted <- apply(z_test, 1, function(row) which.min(colSums((t(fit$centers) - row)^2)))
print(mclust::adjustedRandIndex(predicted, factoextra::hkmeans(z_test, 3)$cluster))
print(mclust::adjustedRandIndex(predicted, iris$Species[held]))

boot <- fpc::clusterboot(z_train, clustermethod = fpc::kmeansCBI, k = 3, runs = 5, count = FALSE)
print(boot$bootmean)
