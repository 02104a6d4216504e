"""Choose k where the within-cluster sum of squares stops falling fast."""

import rstats_cluster as rs

x = rs.scale(rs.data("USArrests"))
rs.set_seed(123)
wss = [rs.kmeans(x, k, nstart=25).tot_withinss for k in range(1, 11)]
rs.elbow_plot(wss)
rs.print_r(wss)

km = rs.kmeans(x, 4, nstart=25)
rs.print_r(km.size)
rs.print_r(km.centers)
