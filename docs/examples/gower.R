# Cluster flowers described by binary, nominal, ordered and numeric columns.
library(cluster)
d <- daisy(flower, type = list(asymm = c(1, 3), ordratio = 7))
print(d)

hc <- hclust(d, "average")
plot(hc)
print(cutree(hc, 3))
