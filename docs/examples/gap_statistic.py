"""Choose k for ruspini by the gap statistic."""

import rstats_cluster as rs

ruspini = rs.data("ruspini")
rs.set_seed(1)
gap = rs.clusGap(ruspini, rs.kmeans, K_max=8, B=60, nstart=20)
gap.plot(main="ruspini")
rs.print_r(gap.Tab)

k = rs.maxSE(gap.Tab["gap"], gap.Tab["SE.sim"], method="Tibs2001SEmax")
rs.print_r(k)
rs.print_r(rs.kmeans(ruspini, k, nstart=20).size)
