"""Standardise, cluster and profile most of the flowers, then check the clusters on the rest."""

import rstats_cluster as rs

iris = rs.data("iris")
rs.set_seed(1)
held = rs.sample(150, 50) - 1
train = iris.drop(index=held).iloc[:, :4]
test = iris.iloc[held, :4]

# The held-out rows are scaled by the training rows' means and spreads, not by their own.
z_train = rs.scale(train)
z_test = rs.scale(test, z_train.attrs["scaled:center"], z_train.attrs["scaled:scale"])

print(rs.prediction_strength(z_train, 2, 5, M=20, runs=5))
fit = rs.hkmeans(z_train, 3)
rs.print_r(fit.size)

profile = rs.cluster_profile(train, fit)
for cluster in fit.centers.index:
    rs.print_r(profile.loc[cluster, "v_test"].round(1))

predicted = rs.predict(fit, z_test)
rs.print_r(rs.adjustedRandIndex(predicted, rs.hkmeans(z_test, 3)))
rs.print_r(rs.adjustedRandIndex(predicted, iris["Species"].iloc[held]))

boot = rs.clusterboot(z_train, clustermethod=rs.kmeansCBI, k=3, runs=5, count=False)
rs.print_r(boot.bootmean)
