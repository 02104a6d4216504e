"""Keep the components that hold most of the variance, and cluster the rows on those."""

import rstats_cluster as rs

pca = rs.prcomp(rs.data("mtcars"), scale_=True)
importance = rs.summary(pca)
print(importance)
rs.screeplot(pca, type="lines")
rs.biplot(pca, cex=0.7)

kept = sum(importance.importance.loc["Cumulative Proportion"] < 0.85) + 1
rs.print_r(pca.rotation.iloc[:, :kept], digits=3)

hc = rs.hclust(rs.dist(pca.x.iloc[:, :kept]), "ward.D2")
hc.plot()
rs.rect_hclust(hc, k=4)
print(rs.cutree(hc, 4))
