"""Partition flowers with mixed columns around medoids, choosing k by the silhouette."""

import numpy as np

import rstats_cluster as rs

d = rs.daisy(rs.data("flower"), type={"asymm": [1, 3], "ordratio": 7})
widths = [rs.pam(d, k).silinfo.avg_width for k in range(2, 9)]
rs.print_r(widths)

fit = rs.pam(d, np.argmax(widths) + 2)
print(fit)
rs.print_r(fit.clusinfo)
rs.silhouette(fit).plot()
