"""R's `clara`."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arguments import as_count, as_flag, as_number, match_arg
from .._rbase.arrays import NamedVector
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from ..distance.dissimilarity import Dissimilarity
from ..distance.pairwise import pairwise
from .clara_metrics import CLARA_METRICS, ClaraMetric, compared_values
from .clara_result import Clara
from .description import Clusters, numbered, silhouette_info, spreads
from .nearest_medoids import Rows
from .observations import Observations, checked_k
from .samples import Sampler
from .trials import Trial, best_trial

_ROWS_LISTED = 12
_CLUSINFO = pd.Index(["size", "max_diss", "av_diss", "isolation"])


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
    if gaps := bool(np.isnan(measured.min())):
        _check_missing(measured, correct_d)
    correct_d = correct_d is None or as_flag(correct_d, "correct_d")
    rows, measure = Rows(compared_values(metric, measured), gaps, correct_d), CLARA_METRICS[metric]

    best = best_trial(
        rows, measure, k, sampler, samples if sampsize < size else 1, pamLike, tracing
    )
    scored = _scored_clusters(rows, measure, best)
    medoids, (largest, means) = scored.medoids, spreads(scored)
    # R labels the rows afresh, with ties now going to the lowest cluster number.
    labels = rows.labels(medoids, measure.labelling)
    if metric == "jaccard":
        _warn_if_r_mislabels_jaccard(Rows(measured, gaps, correct_d), rows, medoids, labels)
    elif gaps:
        _warn_if_r_mislabels_gaps(measured, medoids[0])
    clustering = NamedVector(labels, names=names)
    if cluster_only:
        return clustering

    sizes = np.bincount(labels, minlength=k + 1)[1:]
    clusinfo = np.column_stack([sizes, largest, means, _isolation(best, medoids, largest)])
    sample_names = None if names is None else names[best.sample]
    within_sample = pairwise(rows.values[best.sample], measure.sampling)
    fit = Clara(
        sample=best.sample + 1 if sample_names is None else sample_names.copy(),
        medoids=observations.rows(medoids) if medoids_x else None,
        i_med=medoids + 1,
        clustering=clustering,
        objective=best.total / size,
        clusinfo=pd.DataFrame(clusinfo, columns=_CLUSINFO.view(), copy=False),
        diss=Dissimilarity(within_sample, Size=sampsize, Metric=metric, Labels=sample_names),
        call=f"clara(x = x, k = {k})",
    )
    if k > 1:
        fit.silinfo = silhouette_info(best.table, labels[best.sample] - 1, fit.sample)
    if keep_data:
        scaled = observations.standardised
        fit.data = observations.rows(slice(None)) if scaled is None else scaled
    return fit


def _scored_clusters(rows: Rows, metric: ClaraMetric, best: Trial) -> Clusters:
    owners, distances = rows.nearest(best.medoids, metric.scoring, metric.scores_squares)
    k = len(best.medoids)
    # With NA, R lets a medoid join an equally near one, and crashes if that empties a cluster.
    if not rows.gaps or np.count_nonzero(np.bincount(owners)) < k:
        owners[best.medoids] = np.arange(k)
    return numbered(best.medoids, owners, distances)


def _isolation(best: Trial, medoids: np.ndarray, largest: np.ndarray) -> np.ndarray:
    places = best.sample.searchsorted(medoids)
    apart = np.array([best.table.row(place)[places] for place in places])
    np.fill_diagonal(apart, np.inf)
    nearest = apart.min(axis=0)
    return np.divide(largest, nearest, out=np.full(len(medoids), -1.0), where=nearest != 0)


def _warn_if_r_mislabels_gaps(values: np.ndarray, first_medoid: int) -> None:
    shared = values[:, ~np.isnan(values[first_medoid])]
    if count := np.count_nonzero(np.isnan(shared).all(axis=1)):
        warn(f"R differs: cluster 1 takes the rows that share no column with its medoid ({count})")


def _warn_if_r_mislabels_jaccard(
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
    if correct_d is None:
        warn(
            "Distance computations with NAs: using correct instead of pre-2016 wrong formula. "
            "Pass correct_d=True to silence this"
        )
    empty = np.flatnonzero(np.isnan(values).all(axis=1)) + 1
    listed = ",".join(map(str, empty[:_ROWS_LISTED]))
    if len(empty) == 1:
        raise ValueError(f"Observation {listed} has *only* NAs --> omit it for clustering")
    if len(empty):
        many = len(empty) > _ROWS_LISTED
        subject = f"{len(empty)} observations ({listed} ...)" if many else f"Observations {listed}"
        raise ValueError(f"{subject} have *only* NAs --> omit them for clustering!")
