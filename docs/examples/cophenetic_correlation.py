"""Ask which of three linkages keeps the distances best."""

import matplotlib.pyplot as plt
import pandas as pd

import rstats_cluster as rs

d = rs.dist(rs.scale(rs.data("USArrests")))
_, panels = plt.subplots(1, 3, figsize=(12, 4), layout="constrained")
fit = {}
for method, ax in zip(["single", "complete", "average"], panels, strict=True):
    hc = rs.hclust(d, method)
    hc.plot(labels=False, main=method, ax=ax)
    fit[method] = rs.cor(d, rs.cophenetic(hc))
rs.print_r(pd.Series(fit), digits=15)
