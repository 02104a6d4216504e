"""Rebuild the top of a centroid tree from the means and sizes of eight clusters."""

import matplotlib.pyplot as plt

import rstats_cluster as rs

x = rs.scale(rs.data("USArrests"))
full = rs.hclust(rs.dist(x) ** 2, "centroid")
groups = x.groupby(rs.cutree(full, k=8))
top = rs.hclust(rs.dist(groups.mean()) ** 2, "centroid", members=groups.size())

_, (left, right) = plt.subplots(1, 2, figsize=(10, 5), layout="constrained")
full.plot(labels=False, hang=-1, main="All states", ax=left)
top.plot(hang=-1, main="Eight clusters", ax=right)
rs.print_r(top.merge)
rs.print_r(top.height)
rs.print_r(full.height[-7:])
