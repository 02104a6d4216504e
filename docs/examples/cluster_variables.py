"""Cluster the columns of a table by their correlation."""

import rstats_cluster as rs

r = rs.cor(rs.data("mtcars"))
d = rs.as_dist(1 - r)
rs.print_r(d, digits=3)

hc = rs.hclust(d)
hc.plot()
print(rs.cutree(hc, h=1))

h = rs.heatmap(r, Rowv=rs.as_dendrogram(hc), symm=True)
rs.print_r(r.columns[h.colInd - 1])
