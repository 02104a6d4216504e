"""Choose k in three ways, then draw the clusters and their silhouette."""

import rstats_cluster as rs

x = rs.scale(rs.data("mtcars")[["mpg", "disp", "hp", "wt", "qsec"]])

rs.set_seed(7)
elbow = rs.fviz_nbclust(x, rs.kmeans, method="wss", k_max=6, nstart=10)
rs.print_r(elbow.data)
widths = rs.fviz_nbclust(x, rs.kmeans, k_max=6, nstart=10)
rs.print_r(widths.data)
gap = rs.fviz_nbclust(x, rs.kmeans, method="gap_stat", k_max=6, nboot=20, nstart=10)
rs.print_r(gap.data, digits=4)

k = widths.data["y"].argmax() + 1
km = rs.kmeans(x, k, nstart=10)
drawn = rs.fviz_cluster(km, x, repel=True, palette="jco", ggtheme="minimal")
rs.print_r(drawn.data.head(6), digits=4)

tree = rs.hcut(x, k)
rs.fviz_dend(tree, rect=True)
rs.fviz_silhouette(tree)
print(rs.table(kmeans=km.cluster, tree=tree.cluster))
