"""Repeat an analysis from before R 3.6, when sample() drew differently."""

import rstats_cluster as rs

# Choosing the old sampler gives a warning, and lasts until it is changed back.
rs.set_seed(20, sample_kind="Rounding")
rs.print_r(rs.sample(150, 6))
km = rs.kmeans(rs.data("iris").iloc[:, :4], 3)
rs.print_r(km.size)
rs.print_r(km.centers)

rs.set_seed(20, sample_kind="default")
rs.print_r(rs.sample(150, 6))
