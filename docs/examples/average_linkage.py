"""Cluster the US states by average linkage, draw the tree and cut it in four."""

import rstats_cluster as rs

hc = rs.hclust(rs.dist(rs.data("USArrests")), "ave")
hc.plot(hang=-1)
boxes = rs.rect_hclust(hc, k=4, border=[2, 3, 4, 5])
print(rs.cutree(hc, 4))
print(boxes[0])
rs.str_r(rs.as_dendrogram(hc), max_level=2)
