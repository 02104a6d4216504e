import numpy as np

import rstats_cluster as rs


def test_each_cluster_and_scheme_has_a_histogram():
    fit = rs.clusterboot(
        rs.data("ruspini"), 4, bootmethod=["boot", "subset"], clustermethod=rs.kmeansCBI, k=2
    )
    fit.subsetresult = np.array([[0, 0.5, 0.51, 1], [1, 1, 1, np.nan]])
    axes = fit.plot()
    assert [ax.get_title() for ax in axes[1:3]] == ["Subsetting, cluster 1", "Bootstrap, cluster 2"]
    bars = [
        {at: bar.get_height() for at, bar in enumerate(ax.patches) if bar.get_height()}
        for ax in axes[1::2]
    ]
    assert bars == [{0: 1, 9: 1, 10: 1, 19: 1}, {19: 3}]
