"""Find two clouds of random points, and join each point to its centre."""

import numpy as np

import rstats_cluster as rs

rs.set_seed(1)
x = np.vstack(
    [rs.matrix(rs.rnorm(100, sd=0.3), ncol=2), rs.matrix(rs.rnorm(100, mean=1, sd=0.3), ncol=2)]
)
cl = rs.kmeans(x, 2, 20)
print(cl)

cl.plot(x, segments=True)
