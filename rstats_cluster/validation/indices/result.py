"""The result of `cluster_stats`."""

from typing import Any

import numpy as np

from ..._rbase.arrays import NamedVector
from ..._rbase.result import RList
from ..._rbase.shapes import Numbers

_PER_CLUSTER = (
    "cluster.size", "diameter", "average.distance", "median.distance", "separation",
    "average.toother", "clus.avg.silwidths",
)  # fmt: skip


class ClusterStats(RList):
    """Measures of a partition. Those that were not asked for are None.

    Attributes
    ----------
    n, cluster_number, cluster_size, min_cluster_size, noisen
        Counts of objects and clusters.
    diameter, average_distance, median_distance, cwidegap
        Within each cluster: the largest, mean and median distance, and the widest gap that single
        linkage must cross.
    separation, average_toother
        The least and the mean distance from each cluster to the objects outside it.
    separation_matrix, ave_between_matrix
        The same for each pair of clusters.
    average_between, average_within, wb_ratio
        The mean distance between clusters, the mean over objects of their cluster's
        `average_distance`, and the second over the first.
    n_between, n_within, max_diameter, min_separation, widestgap
        Counts of pairs, and extremes over the clusters.
    within_cluster_ss, ave_within_cluster_ss, ch
        The sum of squares within clusters, its mean, and the Calinski-Harabasz index.
    clus_avg_silwidths, avg_silwidth
        The mean silhouette width of each cluster, and of all objects.
    g2, g3, pearsongamma
        Baker and Hubert's gamma, the C-index, and the correlation of distance with being apart.
    dunn, dunn2
        The least separation over the largest diameter, and the same of mean distances.
    entropy, sindex
        The entropy of the sizes, and the mean of the shortest distances to another cluster.
    corrected_rand, vi
        The adjusted Rand index and the variation of information, against `alt_clustering`.
    """

    r_names = (
        "n", "cluster.number", "cluster.size", "min.cluster.size", "noisen", "diameter",
        "average.distance", "median.distance", "separation", "average.toother",
        "separation.matrix", "ave.between.matrix", "average.between", "average.within",
        "n.between", "n.within", "max.diameter", "min.separation", "within.cluster.ss",
        "ave.within.cluster.ss", "clus.avg.silwidths", "avg.silwidth", "g2", "g3", "pearsongamma",
        "dunn", "dunn2", "entropy", "wb.ratio", "ch", "cwidegap", "widestgap", "sindex",
        "corrected.rand", "vi",
    )  # fmt: skip
    r_storage = dict.fromkeys(("cluster.size", "min.cluster.size", "noisen"), "double")
    r_shapes = dict.fromkeys(_PER_CLUSTER, Numbers("k", optional=True))

    n: int
    cluster_number: int
    cluster_size: np.ndarray
    min_cluster_size: int
    noisen: int
    diameter: np.ndarray
    average_distance: np.ndarray
    median_distance: np.ndarray
    separation: np.ndarray
    average_toother: np.ndarray
    separation_matrix: np.ndarray
    ave_between_matrix: np.ndarray
    average_between: float
    average_within: float
    n_between: int
    n_within: int
    max_diameter: float
    min_separation: float
    within_cluster_ss: float
    ave_within_cluster_ss: float
    clus_avg_silwidths: NamedVector | None
    avg_silwidth: float | None
    g2: float | None
    g3: float | None
    pearsongamma: float
    dunn: float
    dunn2: float
    entropy: float
    wb_ratio: float
    ch: float
    cwidegap: np.ndarray | None
    widestgap: float | None
    sindex: float | None
    corrected_rand: float | None
    vi: float | None

    def _parts_in_r(self) -> dict[str, Any]:
        widths = self.get("clus.avg.silwidths")
        if not isinstance(widths, NamedVector) or widths.names is None:
            return {}
        names = np.asarray(widths.names).astype(str)
        as_array = NamedVector(widths, dim=len(widths), dimnames=(names,))
        return {"clus.avg.silwidths": as_array}
