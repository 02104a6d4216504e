# Partition flowers with mixed columns around medoids, choosing k by the average silhouette width.
library(cluster)
d <- daisy(flower, type = list(asymm = c(1, 3), ordratio = 7))
widths <- sapply(2:8, function(k) pam(d, k)$silinfo$avg.width)
print(widths)

fit <- pam(d, which.max(widths) + 1)
print(fit)
print(fit$clusinfo)
plot(silhouette(fit))
