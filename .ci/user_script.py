"""A user's script, which CI type-checks against the installed package and then runs."""

from typing import TYPE_CHECKING, assert_type

import numpy as np

import rstats_cluster as rs

x = rs.scale(rs.data("USArrests").to_numpy())
assert_type(rs.scale(np.eye(3)), rs.ScaledMatrix)
d = assert_type(rs.dist(x), rs.Dist)

tree = assert_type(rs.hclust(d, "average"), rs.Hclust)
groups = assert_type(rs.cutree(tree, k=3), rs.NamedVector)
assert_type(rs.rev(rs.as_dendrogram(tree)).height, float)
assert_type(rs.summary(rs.agnes(d)), rs.AgnesSummary)

means = rs.kmeans(x, 3, nstart=5)
assert_type(means.tot_withinss, float)
assert_type(rs.predict(means, [[0, 0, 0, 0]]), rs.NamedVector)
assert_type(rs.adjustedRandIndex(means, groups), float)

fit = assert_type(rs.pam(x, 3), rs.Pam)
if fit.silinfo is not None:
    assert_type(fit.silinfo.avg_width, float)
assert_type(rs.pam(x, 3, cluster_only=True), rs.NamedVector)
assert_type(rs.clara({"a": [1, 2, 8, 9], "b": [0, 1, 1, 0]}, 2).objective, float)
assert_type(rs.cmdscale(d, eig=True).ac, float)

widths: rs.Silhouette = rs.silhouette(groups, d)
assert_type(rs.summary(widths).avg_width, float)

if TYPE_CHECKING:  # Each mistake must be caught, or its comment is reported as unused.
    print(fit.silhouette_info)  # type: ignore[attr-defined]
    print(rs.silhouette(fit).widths)  # type: ignore[union-attr]
    rs.kmeans(None, 3)  # type: ignore[arg-type]
    rs.cutree(d, k=3)  # type: ignore[call-overload]
