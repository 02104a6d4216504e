"""fpc's `cluster.stats`."""

from typing import Any

import numpy as np

from ..._inputs.aliases import Clusters, Data
from ..._inputs.labels import complete_labels, labels_in, read_labels
from ..._inputs.matching import warn_if_pair_reordered, warn_if_reordered
from ..._rbase.arguments import as_flag, as_number
from ..._rbase.conditions import warn
from ..._runtime.memory import require_memory
from .comparison import compare
from .inputs import read_distances
from .measures import Wanted, measure
from .result import ClusterStats

_NOT_AGGREGATES = ("n_between", "n_within", "clus_avg_silwidths", "cwidegap")


def cluster_stats(
    d: Data | None = None,
    clustering: Clusters | None = None,
    alt_clustering: Clusters | None = None,
    noisecluster: bool = False,
    silhouette: bool = True,
    G2: bool = False,
    G3: bool = False,
    wgap: bool = True,
    sepindex: bool = True,
    sepprob: float = 0.1,
    sepwithnoise: bool = True,
    compareonly: bool = False,
    aggregateonly: bool = False,
) -> ClusterStats:
    """Measure how tight and how far apart a partition's clusters are, from the distances.

    Parameters
    ----------
    d
        A dist, a condensed vector or a square matrix.
    clustering, alt_clustering
        Each object's cluster, or a fit; and a second partition to compare with the first.
        Clusters are numbered from 1 in the order of their labels.
    noisecluster
        Whether the **highest** label marks noise, which most overall measures then leave out.
    silhouette, G2, G3, wgap, sepindex
        Whether to find the silhouette widths, `g2`, `g3`, the widest gaps and `sindex`.
    sepprob
        The share of the objects, those nearest to another cluster, that `sindex` averages.
    sepwithnoise
        Whether noise counts as a cluster in `sindex` and `min_separation`.
    compareonly, aggregateonly
        Give only the comparison, which needs no `d`; or only the measures of the whole partition.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> iris = rs.data("iris")
    >>> d = rs.dist(iris.iloc[:, :4])
    >>> stats = rs.cluster_stats(d, rs.pam(d, 3), iris["Species"])
    >>> round(stats.dunn, 4), round(stats.corrected_rand, 4)
    (0.0988, 0.7302)
    """
    if clustering is None:
        raise TypeError('argument "clustering" is missing, with no default')
    clustering, noise = labels_in(clustering, "'clustering'"), as_flag(noisecluster, "noisecluster")
    if as_flag(compareonly, "compareonly"):
        count = len(read_labels(clustering, "'clustering'").codes)
        clusters = _numbered(clustering, "clustering", count)
        return ClusterStats(**_comparison(clustering, clusters, alt_clustering))

    wanted = Wanted(
        noise,
        as_flag(silhouette, "silhouette"),
        as_flag(G2, "G2"),
        as_flag(G3, "G3"),
        as_flag(wgap, "wgap"),
        _share(sepprob) if as_flag(sepindex, "sepindex") else None,
        as_flag(sepwithnoise, "sepwithnoise"),
    )
    aggregated = as_flag(aggregateonly, "aggregateonly")
    if d is None:
        raise TypeError("'d' is needed, unless compareonly=True")
    distances, count, names, largest = read_distances(d)
    warn_if_reordered(clustering, names, "clustering")
    clusters = _numbered(clustering, "clustering", count, noise)
    _check_cluster_count(int(clusters.max()) + 1, count, wanted)
    comparison = _comparison(clustering, clusters, alt_clustering)
    found = measure(distances, largest, clusters, wanted)
    return ClusterStats(**(_aggregates(found) if aggregated else found), **comparison)


def _share(sepprob: float) -> float:
    if not 0 <= (share := as_number(sepprob, "invalid 'sepprob' argument")) <= 1:
        raise ValueError(f"'sepprob' must be from 0 to 1, not {sepprob!r}")
    return share


def _numbered(labels: Any, name: str, count: int, noise: bool = False) -> np.ndarray:
    """Number the clusters from 0, with R's warning if their own numbers are not 1…k."""
    codes, levels = complete_labels(labels, f"'{name}'", count)
    if not count:
        raise ValueError(f"'{name}' is empty")
    if levels.dtype.kind in "iuf":
        if levels[-1] != len(levels):
            warn(f"{name} renumbered because maximum != number of clusters")
        elif (levels != np.arange(1, len(levels) + 1)).any():
            warn(f"R differs: '{name}' is renumbered from 1, where R would lose a cluster")
        if noise and levels[0] <= 0:
            warn(
                f"as in R, the noise is the highest label, {levels[-1]}; if it is {levels[0]}, as "
                "after dbscan, give those objects the highest label first"
            )
    return codes.astype(np.int64, copy=False)


def _check_cluster_count(k: int, count: int, wanted: Wanted) -> None:
    if wanted.noise and k == 1:
        raise ValueError("every object is noise: noisecluster=True needs two labels or more")
    if wanted.silhouette and not 1 < k < count:
        raise ValueError(
            f"silhouettes need from 2 to n − 1 clusters, but {count} objects are in {k}; "
            "pass silhouette=False"
        )
    require_memory(18 * k * k, f"the matrices of {k:,} clusters", "use fewer clusters")


def _comparison(labels: Any, clusters: np.ndarray, other: Any) -> dict[str, float | None]:
    if other is None:
        return {"corrected_rand": None, "vi": None}
    other = labels_in(other, "'alt.clustering'")
    warn_if_pair_reordered(labels, other)
    rand, vi = compare(clusters, _numbered(other, "alt.clustering", len(clusters)))
    return {"corrected_rand": rand, "vi": vi}


def _aggregates(found: dict[str, Any]) -> dict[str, Any]:
    kept = {}
    for name, value in found.items():
        if name == "within_cluster_ss":
            kept["ave_within_cluster_ss"] = value / (found["n"] - found["noisen"])
        elif name not in _NOT_AGGREGATES and not isinstance(value, np.ndarray):
            kept[name] = value
    return kept
