"""The measures of `cluster_stats`, from distances and a partition that have been checked."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..._rbase.arithmetic.sums import r_mean, r_sum
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.missing import NAN
from ..._runtime.threads import run_slices
from ...distance.strips import Strips, condensed_strips
from ...hierarchy.single.spanning_tree import spanning_edges
from ..silhouette import widths_of_each
from .comparison import entropy
from .formulas import calinski_harabasz, dunn, ratio
from .ordered_sums import ClusterSums, mean_between, pearson_gamma, sum_of_squares
from .pair_lists import PairLists
from .survey import Extremes, walk


class Wanted(NamedTuple):
    """The arguments that choose measures. `sepprob` is None for no separation index."""

    noise: bool
    silhouette: bool
    g2: bool
    g3: bool
    gaps: bool
    sepprob: float | None
    sepwithnoise: bool


def measure(
    distances: np.ndarray, largest: float, clusters: np.ndarray, wanted: Wanted
) -> dict[str, Any]:
    """Return the components in R's order. `clusters` count from 0, and the last may be noise."""
    count, sizes = len(clusters), np.bincount(clusters)
    k, real = len(sizes), len(sizes) - wanted.noise
    kept, kept_count = clusters < real, int(sizes[:real].sum())
    survey = Extremes(clusters, ignored=-1 if wanted.sepwithnoise else real)
    lists = PairLists(clusters, sizes, real)
    strips = condensed_strips(distances, count)
    walk(strips, [survey.visit, lists.visit], "cluster_stats")

    sums = ClusterSums.empty(k)
    gamma, between, all_squares, *_ = _run_all(
        lambda: pearson_gamma(lists, largest),
        lambda: mean_between(lists, largest),
        lambda: sum_of_squares(distances, kept),
        *(functools.partial(sums.fill, lists, cluster, largest) for cluster in range(k)),
        work=15 * len(distances),
    )
    if math.isnan(gamma):
        warn("the standard deviation is zero: 'pearsongamma' is NA")
    within_sum = r_sum(lists.within) if wanted.g3 else 0.0
    # From here on, the lists lose their order.
    shapes = _run_all(
        *(functools.partial(_shape, lists, a, wanted.gaps and a < real) for a in range(k)),
        work=5 * len(lists.within),
    )
    medians, gaps = np.array(shapes).T.copy()
    g2 = _gamma(lists) if wanted.g2 else None
    g3 = _c_index(lists, within_sum) if wanted.g3 else None

    diameters = np.full(k, -np.inf)
    np.maximum.at(diameters, clusters, survey.farthest_own)
    diameter, several = float(diameters[:real].max()), sizes > 1
    apart = ~np.eye(k, dtype=bool)
    separations = sums.least_between.min(axis=1, where=apart, initial=np.inf)
    separated = k if wanted.sepwithnoise else real
    within = ratio(r_sum((sums.average * sizes)[several]), sizes[several].sum())
    squares = float((sums.squares / sizes)[:real].cumsum()[-1])  # in order, as R adds them
    return {
        "n": count,
        "cluster_number": k,
        "cluster_size": sizes,
        "min_cluster_size": int(sizes[:real].min()),
        "noisen": count - kept_count,
        "diameter": np.where(several, diameters, np.nan),
        "average_distance": sums.average,
        "median_distance": medians,
        "separation": separations,
        "average_toother": sums.to_others,
        "separation_matrix": sums.least_between,
        "ave_between_matrix": sums.mean_between,
        "average_between": between,
        "average_within": within,
        "n_between": len(lists.between),
        "n_within": len(lists.within),
        "max_diameter": diameter,
        "min_separation": float(separations[:separated].min()) if k > 1 else NAN,
        "within_cluster_ss": squares,
        **_silhouette(strips, clusters, kept if wanted.silhouette else None),
        "g2": g2,
        "g3": g3,
        "pearsongamma": gamma,
        "dunn": dunn(separations[:real], diameters[:real]),
        "dunn2": dunn(sums.mean_between[:real, :real][apart[:real, :real]], sums.average[:real]),
        "entropy": entropy(sizes),
        "wb_ratio": ratio(within, between),
        "ch": calinski_harabasz(all_squares / kept_count - squares, squares, kept_count, real),
        "cwidegap": gaps[:real] if wanted.gaps else None,
        "widestgap": float(gaps[:real].max()) if wanted.gaps else None,
        "sindex": _separation_index(survey.nearest_other[clusters < separated], wanted.sepprob),
    }


def _run_all(*jobs: Callable[[], Any], work: float) -> list[Any]:
    results: list[Any] = [None] * len(jobs)

    def run(start: int, stop: int) -> None:
        results[start:stop] = [job() for job in jobs[start:stop]]

    run_slices(run, len(jobs), work, "cluster_stats")
    return results


def _shape(lists: PairLists, cluster: int, with_gap: bool) -> tuple[float, float]:
    """Return a cluster's median distance and widest gap, and leave its distances shuffled."""
    if not len(inner := lists.inner(cluster)):
        return math.nan, 0.0
    edges = spanning_edges(inner, int(lists.sizes[cluster])) if with_gap else None
    middle = len(inner) // 2
    inner.partition(middle)
    median = (
        inner[middle] if len(inner) % 2 else r_mean(np.array([inner[:middle].max(), inner[middle]]))
    )
    return median, edges.heights.max() if edges else 0.0


def _gamma(lists: PairLists) -> float:
    return lists.concordance().gamma if len(lists.within) else math.nan


def _c_index(lists: PairLists, within_sum: float) -> float:
    """Hubert and Levin (1976). This sorts the two lists into one."""
    if not (count := len(lists.within)):
        return math.nan
    lists.both.sort()
    least, most = r_sum(lists.both[:count]), r_sum(lists.both[-count:])
    return ratio(within_sum - least, most - least)


def _silhouette(strips: Strips, clusters: np.ndarray, kept: np.ndarray | None) -> dict[str, Any]:
    if kept is None or (found := widths_of_each([clusters], strips)[0]) is None:
        return {"clus_avg_silwidths": None, "avg_silwidth": None}
    widths = found.widths
    means = [r_mean(widths[clusters == cluster]) for cluster in found.codes]
    return {
        "clus_avg_silwidths": NamedVector(means, names=np.arange(1, len(means) + 1)),
        "avg_silwidth": r_mean(widths[kept]),
    }


def _separation_index(nearest: np.ndarray, share: float | None) -> float | None:
    if share is None:
        return None
    return r_mean(np.sort(nearest)[: max(1, math.floor(len(nearest) * share))])
