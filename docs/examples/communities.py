"""Group sites by Bray-Curtis dissimilarity, and ask which groups the species support."""

import numpy as np
import pandas as pd

import rstats_cluster as rs

# Counts of 40 species at 12 sites, four in each of three habitats.
rs.set_seed(11)
typical = rs.matrix(rs.rexp(3 * 40, 0.2), 3)
counts = pd.DataFrame(rs.matrix(rs.rpois(12 * 40, np.repeat(typical, 4, axis=0)), 12))
counts.index = [f"{habitat}{i}" for habitat in ("bog", "fen", "heath") for i in range(1, 5)]

abundance = rs.decostand(counts, "log")
tree = rs.hclust(rs.vegdist(abundance), "average")
print(rs.cutree(tree, 3))

# pvclust clusters columns and resamples rows, so the sites become columns.
fit = rs.pvclust(abundance.T, method_dist=lambda x: rs.vegdist(x.T), nboot=100, quiet=True)
print(fit)
print(rs.pvpick(fit, alpha=0.95))
fit.plot()
rs.pvrect(fit, alpha=0.95)
