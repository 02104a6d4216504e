"""Cluster flowers described by binary, nominal, ordered and numeric columns."""

import rstats_cluster as rs

d = rs.daisy(rs.data("flower"), type={"asymm": [1, 3], "ordratio": 7})
print(d)

hc = rs.hclust(d, "average")
hc.plot()
print(rs.cutree(hc, 3))
