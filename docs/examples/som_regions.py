"""Train a map, then group its units into regions by clustering their codes."""

import rstats_cluster as rs

x = rs.scale(rs.data("USArrests"))
rs.set_seed(7)
fit = rs.som(x, rs.somgrid(4, 4, "hexagonal"), rlen=200)
print(rs.summary(fit))
fit.plot("dist.neighbours")

region = rs.cutree(rs.hclust(rs.dist(fit.codes[0]), "ward.D2"), 3)
fit.plot("mapping", labels=x.index, bgcol=region + 2)
print(region)
rs.print_r(rs.predict(fit, x[:3]).predictions[0])
