"""Join the dense cells of a grid, and describe the clusters that use both columns."""

import rstats_cluster as rs

faithful = rs.data("faithful")
fit = rs.CLIQUE(faithful, xi=10, tau=0.02)
fit.plot(faithful)

for cluster in fit:
    if cluster.subspace.all():
        rs.print_r(faithful.iloc[cluster.objects - 1].mean())
