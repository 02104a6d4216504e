"""R's `clara`."""

from typing import Any, NamedTuple

import numpy as np

from .._rbase.arguments import as_count, as_flag, as_number, match_arg
from .._rbase.arrays import NamedVector
from .._rbase.coercion import Matrix
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._runtime.progress import Progress
from ..distance.dissimilarity import Dissimilarity
from ..distance.pairwise import pairwise
from ..distance.strips import data_strips
from .build import build
from .clara_metrics import CLARA_METRICS, ClaraMetric, compared_values
from .clara_result import Clara
from .description import numbered, silhouette_info, spreads
from .nearest_medoids import Rows
from .observations import Observations
from .pam import checked_k, warn_of_tiny_dissimilarities
from .samples import Sampler
from .swap import swap
from .table import Table, tabulate

_ROWS_LISTED = 12
_CLUSINFO = np.array(["size", "max_diss", "av_diss", "isolation"])


class _Trial(NamedTuple):
    """A sample, its medoids as positions within it, and how well they serve all the rows."""

    total: float
    sample: np.ndarray
    table: Table
    medoids: np.ndarray
    owners: np.ndarray
    distances: np.ndarray


def clara(
    x: Any,
    k: int,
    metric: str = "euclidean",
    stand: bool = False,
    cluster_only: bool = False,
    samples: int = 5,
    sampsize: int | None = None,
    trace: int = 0,
    medoids_x: bool = True,
    keep_data: bool | None = None,
    rngR: bool = False,
    pamLike: bool = False,
    correct_d: bool | None = None,
) -> Any:
    """Partition many rows around the `k` medoids of the best of several samples.

    Parameters
    ----------
    x
        A matrix or data frame, which may hold NA.
    k
        The number of clusters, from 1 to n − 1.
    metric, stand
        "euclidean", "manhattan" or "jaccard", for which values above 0.9 are present; and whether
        to divide each centred column by its mean absolute deviation.
    cluster_only
        Whether to return only the clustering.
    samples, sampsize
        How many samples to try, and their size: 40 + 2k by default.
    trace
        Above 0, each sample's objective is printed.
    medoids_x, keep_data
        Whether the result holds the medoids' rows, and the data. The second follows the first.
    rngR
        Whether to draw from the stream behind `set_seed`. By default every call draws the same
        samples from a generator of its own.
    pamLike
        Whether to price swaps exactly as `pam` does.
    correct_d
        True silences the notice about data with NA.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.clara(rs.data("xclara"), 3).clusinfo["size"])
    [1]  900 1148  952
    """
    if isinstance(x, Dist):
        raise TypeError("'x' is a \"dist\" object, but should be a data matrix or frame: use pam")
    observations = Observations(x, as_flag(stand, "stand"))
    measured, names = observations.values, observations.names
    size = len(measured)
    k = checked_k(k, size, "The number of cluster should be at least 1 and at most n-1.")
    sampsize = _checked_sampsize(sampsize, size, k)
    samples = as_count(samples, "'samples' should be at least 1")
    metric = match_arg(metric, tuple(CLARA_METRICS))
    medoids_x = as_flag(medoids_x, "medoids_x")
    keep_data = medoids_x if keep_data is None else as_flag(keep_data, "keep_data")
    if keep_data and not medoids_x:
        raise ValueError("when 'medoids.x' is FALSE, 'keep.data' must be too")
    cluster_only, pamLike = as_flag(cluster_only, "cluster_only"), as_flag(pamLike, "pamLike")
    tracing = as_number(trace, "invalid 'trace' argument") > 0
    sampler = Sampler(size, sampsize, as_flag(rngR, "rngR"))
    _check_missing(measured, correct_d)
    correct_d = correct_d is None or as_flag(correct_d, "correct_d")
    values, measure = compared_values(metric, measured), CLARA_METRICS[metric]
    rows = Rows(values, correct_d)
    best = _best_trial(
        rows, measure, k, sampler, samples if sampsize < size else 1, pamLike, tracing
    )
    medoids, owners = best.sample[best.medoids], best.owners
    # With NA, R lets a medoid join an equally near one, and crashes if that empties a cluster.
    if not rows.gaps or np.count_nonzero(np.bincount(owners)) < k:
        owners[medoids] = np.arange(k)
    clusters = numbered(medoids, owners, best.distances)
    labels = rows.labels(clusters.medoids, measure.labelling)
    if rows.gaps and (count := _count_unrelated(rows.values, clusters.medoids[0])):
        warn(f"R differs: cluster 1 takes the rows that share no column with its medoid ({count})")
    if metric == "jaccard":
        _warn_if_r_mislabels(Rows(measured, correct_d), rows, clusters.medoids, labels)
    clustering = NamedVector(labels + 1, names=names)
    if cluster_only:
        return clustering

    largest, means = spreads(clusters)
    places = best.sample.searchsorted(clusters.medoids)
    apart = np.array([best.table.row(place)[places] for place in places])
    np.fill_diagonal(apart, np.inf)
    with np.errstate(all="ignore"):
        isolation = np.where(apart.min(axis=0) == 0, -1, largest / apart.min(axis=0))
    clusinfo = np.column_stack([np.bincount(labels, minlength=k), largest, means, isolation])
    sample_names = None if names is None else names[best.sample]
    fit = Clara(
        sample=best.sample + 1 if sample_names is None else sample_names,
        medoids=observations.rows(clusters.medoids) if medoids_x else None,
        i_med=clusters.medoids + 1,
        clustering=clustering,
        objective=best.total / size,
        clusinfo=Matrix(clusinfo, None, _CLUSINFO).to_frame(),
        diss=Dissimilarity(
            pairwise(values[best.sample], measure.sampling),
            Size=sampsize,
            Metric=metric,
            Labels=sample_names,
        ),
        call=f"clara(x = x, k = {k})",
    )
    if k > 1:
        in_sample = clusters._replace(labels=labels[best.sample])
        fit.silinfo = silhouette_info(best.table, in_sample, fit.sample)
    if keep_data:
        scaled = observations.standardised
        fit.data = observations.rows(slice(None)) if scaled is None else scaled
    return fit


def _best_trial(
    rows: Rows,
    metric: ClaraMetric,
    k: int,
    sampler: Sampler,
    samples: int,
    pam_like: bool,
    tracing: bool,
) -> _Trial:
    best = None
    with Progress("clara", samples) as progress:
        for done in range(samples):
            progress.reach(done)
            sample = sampler.draw([] if best is None else best.sample[best.medoids].tolist())
            table = tabulate(data_strips(rows.values[sample], metric.sampling), "lower 'sampsize'")
            if table.largest == np.inf:
                continue
            medoids, r_differs = build(table, k)
            if r_differs:
                warn_of_tiny_dissimilarities(table)
            if k > 1:
                medoids, _ = swap(table, medoids, 0.0, 0.0, pam_like)
            owners, distances = rows.nearest(sample[medoids], metric.scoring, metric.scores_squares)
            total = float(distances.cumsum()[-1])
            if tracing:
                print(f"sample {done + 1}: obj= {total / len(owners):g}")
            if total < (np.inf if best is None else best.total):
                best = _Trial(total, sample, table, medoids, owners, distances)
    if best is None:
        raise ValueError(
            "Each of the random samples contains objects between which no distance can be computed."
        )
    return best


def _count_unrelated(values: np.ndarray, medoid: int) -> int:
    unrelated = np.isnan(values[:, ~np.isnan(values[medoid])]).all(axis=1)
    return int(np.count_nonzero(unrelated))


def _warn_if_r_mislabels(
    measured: Rows, presence: Rows, medoids: np.ndarray, labels: np.ndarray
) -> None:
    if np.count_nonzero(~(presence.values == 1).any(axis=1)) > 1:
        warn('R differs: it has no "jaccard" distance for two rows with nothing present, here 0')
        return
    theirs = measured.labels(medoids, CLARA_METRICS["manhattan"].labelling)
    if count := np.count_nonzero(theirs != labels):
        warn(f'R differs: it labels rows by "manhattan", not "jaccard", which moves {count} here')


def _checked_sampsize(sampsize: Any, size: int, k: int) -> int:
    if sampsize is None:
        return min(size, 40 + 2 * k)
    phrase = f"'sampsize' should be at least {k + 1} = max(2, 1+ number of clusters)"
    count = as_count(sampsize, phrase, k + 1)
    if count > size:
        raise ValueError(
            f"'sampsize' = {count} should not be larger than the number of objects, {size}"
        )
    return count


def _check_missing(values: np.ndarray, correct_d: Any) -> None:
    missing = np.isnan(values)
    if not missing.any():
        return
    if correct_d is None:
        warn(
            "Distance computations with NAs: using correct instead of pre-2016 wrong formula. "
            "Pass correct_d=True to silence this"
        )
    empty = np.flatnonzero(missing.all(axis=1)) + 1
    listed = ",".join(map(str, empty[:_ROWS_LISTED]))
    if len(empty) == 1:
        raise ValueError(f"Observation {listed} has *only* NAs --> omit it for clustering")
    if len(empty):
        many = len(empty) > _ROWS_LISTED
        subject = f"{len(empty)} observations ({listed} ...)" if many else f"Observations {listed}"
        raise ValueError(f"{subject} have *only* NAs --> omit them for clustering!")
