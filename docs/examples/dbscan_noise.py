"""Read eps off the knee of the neighbour distances, set noise aside, and place new rows."""

import rstats_cluster as rs

x = rs.data("iris").iloc[:, :4]
rs.kNNdistplot(x, minPts=5)
fit = rs.dbscan(x, eps=0.7, minPts=5)
print(fit)
fit.plot(x, hulls=True)

new = [[5, 3.4, 1.5, 0.2], [6.5, 3, 5, 1.8], [9, 9, 9, 9]]
print(rs.predict(fit, new, data=x))
