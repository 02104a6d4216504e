"""R's `clara`."""

from functools import partial
from typing import Any, Literal, overload

import numpy as np

from .._inputs.aliases import Data
from .._inputs.dask_collections import is_dask
from .._rbase.arguments import as_flag
from .._rbase.arrays import NamedVector
from .._rbase.dist_object import Dist
from . import clara_notices as notices
from .assignment import sum_in_order
from .clara_components import Found, components
from .clara_metrics import CLARA_METRICS, ClaraMetric, compared_values
from .clara_result import Clara
from .clara_settings import ClaraSettings, checked_settings
from .description import MedoidClusters, numbered, spreads
from .nearest_medoids import Rows
from .observations import Observations
from .trials import Trial, best_trial


@overload
def clara(
    x: Data,
    k: int,
    metric: str = "euclidean",
    stand: bool = False,
    cluster_only: Literal[False] = False,
    samples: int = 5,
    sampsize: int | None = None,
    trace: int = 0,
    medoids_x: bool = True,
    keep_data: bool | None = None,
    rngR: bool = False,
    pamLike: bool = False,
    correct_d: bool | None = None,
) -> Clara: ...
@overload
def clara(
    x: Data, k: int, *args: Any, cluster_only: Literal[True], **options: Any
) -> NamedVector: ...
@overload
def clara(
    x: Data, k: int, *args: Any, cluster_only: bool, **options: Any
) -> Clara | NamedVector: ...
def clara(  # type: ignore[misc]  # the short overloads do not repeat every argument
    x: Data,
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
) -> Clara | NamedVector:
    """Partition many rows around the `k` medoids of the best of several samples.

    Parameters
    ----------
    x
        A matrix or data frame, which may hold NA. A Dask one makes `clustering` and `data` lazy.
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
    settings_for = partial(
        checked_settings,
        *(k, metric, cluster_only, samples, sampsize, trace),
        *(medoids_x, keep_data, rngR, pamLike, correct_d),
    )
    if is_dask(x):
        from ..distributed.clara import clara_by_blocks

        return clara_by_blocks(x, as_flag(stand, "stand"), settings_for)
    observations = Observations(x, as_flag(stand, "stand"))
    return _in_memory(observations, settings_for(size=len(observations.values)))


def _in_memory(observations: Observations, settings: ClaraSettings) -> Any:
    measured, names = observations.values, observations.names
    if gaps := bool(np.isnan(measured.min())):
        notices.check_missing(*notices.only_missing(measured), settings.announce_gaps)
    rows = Rows(compared_values(settings.metric, measured), gaps, settings.correct_d)
    metric = CLARA_METRICS[settings.metric]

    def total(medoids: np.ndarray) -> float:
        return sum_in_order(rows.nearest(medoids, metric.scoring, metric.scores_squares)[1])

    best = best_trial(settings, rows.values.__getitem__, total, gaps)
    scored = _scored_clusters(rows, metric, best)
    medoids, (largest, means) = scored.medoids, spreads(scored)
    # R labels the rows afresh, with ties now going to the lowest cluster number.
    labels = rows.labels(medoids, metric.labelling)

    def count_moved() -> int:
        manhattan = CLARA_METRICS["manhattan"].labelling
        theirs = Rows(measured, gaps, settings.correct_d).labels(medoids, manhattan)
        return int(np.count_nonzero(theirs != labels))

    if settings.metric == "jaccard":
        notices.warn_of_jaccard(notices.count_blank(rows.values), count_moved)
    elif gaps:
        notices.warn_of_unrelated(notices.count_unrelated(measured, measured[medoids[0]]))
    clustering = NamedVector(labels, names=names)
    if settings.cluster_only:
        return clustering

    sizes = np.bincount(labels, minlength=settings.k + 1)[1:]
    sample_names = None if names is None else names[best.sample]
    found = Found(medoids, clustering, sizes, largest, means, sample_names, labels[best.sample])
    fit = Clara(**components(settings, best, found, observations))
    if settings.keep_data:
        scaled = observations.standardised
        fit.data = observations.rows(None) if scaled is None else scaled
    return fit


def _scored_clusters(rows: Rows, metric: ClaraMetric, best: Trial) -> MedoidClusters:
    owners, distances = rows.nearest(best.medoids, metric.scoring, metric.scores_squares)
    k = len(best.medoids)
    # With NA, R lets a medoid join an equally near one, and crashes if that empties a cluster.
    if not rows.gaps or np.count_nonzero(np.bincount(owners)) < k:
        owners[best.medoids] = np.arange(k)
    return numbered(best.medoids, owners, distances)
