"""Let BIC choose a Gaussian mixture for the geyser's eruptions, then classify two new ones."""

import pandas as pd

import rstats_cluster as rs

fit = rs.Mclust(rs.data("faithful"), verbose=False)
print(rs.summary(fit.BIC))
print(rs.summary(fit, parameters=True))
fit.plot(what="BIC")
fit.plot(what="classification")

new = pd.DataFrame({"eruptions": [2, 4], "waiting": [55, 80]})
rs.print_r(rs.predict(fit, new).classification)
rs.print_r(rs.predict(fit, new).z.round(3))
