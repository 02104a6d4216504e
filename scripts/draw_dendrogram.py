"""Draws the README's dendrogram. From the repository root: python scripts/draw_dendrogram.py"""

import rstats_cluster as rs

hc = rs.hclust(rs.dist(rs.data("USArrests")), "ave")
ax = hc.plot(hang=-1)
rs.rect_hclust(hc, k=4, border=[2, 3, 4, 6])

ax.figure.set_size_inches(8, 5.5)
ax.figure.savefig("docs/dendrogram.png", dpi=100, metadata={"Software": None})
