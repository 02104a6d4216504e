"""R's `pam`."""

from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Numbers
from .._inputs.distances import as_condensed, holds_distances
from .._inputs.positions import row_positions
from .._rbase.arguments import as_count, as_flag, as_number, match_arg
from .._rbase.arrays import NamedVector
from .._rbase.column_values import ColumnValues
from .._rbase.names import held, name_at, numbered, r_names
from ..distance.daisy.metrics import interval_metric
from ..distance.dissimilarity import Dissimilarity
from ..distance.objects import given_dissimilarities, with_na_for_nan
from ..distance.pairwise import pairwise
from ..distance.strips import condensed_strips, data_strips
from ..rng.sampling import draw_rows
from .build import build
from .description import clusters_around, extents, silhouette_info, spreads
from .observations import Observations, checked_k
from .pam_result import Pam
from .swap import VARIANTS, Search, Variant
from .table import DistanceTable, tabulate

_CLUSINFO = pd.Index(["size", "max_diss", "av_diss", "diameter", "separation"])
_PHASES = np.array(["build", "swap"], object)
_KEEP_DISS_BELOW = 100


@overload
def pam(
    x: Data,
    k: int,
    diss: bool | None = None,
    metric: str = "euclidean",
    medoids: Numbers | None = None,
    nstart: int | None = None,
    stand: bool = False,
    cluster_only: Literal[False] = False,
    do_swap: bool = True,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    variant: str | None = None,
    pamonce: int | None = None,
    trace_lev: int = 0,
) -> Pam: ...
@overload
def pam(
    x: Data, k: int, *args: Any, cluster_only: Literal[True], **options: Any
) -> NamedVector: ...
@overload
def pam(x: Data, k: int, *args: Any, cluster_only: bool, **options: Any) -> Pam | NamedVector: ...
def pam(  # type: ignore[misc]  # the short overloads do not repeat every argument
    x: Data,
    k: int,
    diss: bool | None = None,
    metric: str = "euclidean",
    medoids: Numbers | None = None,
    nstart: int | None = None,
    stand: bool = False,
    cluster_only: bool = False,
    do_swap: bool = True,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    variant: str | None = None,
    pamonce: int | None = None,
    trace_lev: int = 0,
) -> Pam | NamedVector:
    """Partition objects around `k` of them, so as to minimise the total dissimilarity.

    Parameters
    ----------
    x
        A matrix or data frame, which may hold NA; or dissimilarities.
    k
        The number of clusters, from 1 to n − 1.
    diss
        Whether `x` holds dissimilarities, as a square matrix or a condensed vector. By default
        only a dist does.
    metric, stand
        For data: "euclidean" or "manhattan", and whether to divide each centred column by its mean
        absolute deviation.
    medoids
        The positions, from 1, of the medoids to start from, or "random". By default the BUILD
        phase picks them.
    nstart
        How many random starts to try. The first of the best is kept.
    cluster_only
        Whether to return only the clustering.
    do_swap
        Whether to improve on the starting medoids.
    keep_diss, keep_data
        Whether the result holds the dissimilarities and the data. For data, it holds the first
        below 100 rows and the second always.
    variant, pamonce
        The search, by name or by number from 0: "original", "o_1", "o_2", "f_3", "f_4", "f_5" or
        "faster". The last starts at random when it is chosen by name.
    trace_lev
        Above 0, the medoids after each phase are printed.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.pam(rs.dist([0, 1, 2, 3, 4]), 2)
    >>> fit.id_med
    array([2, 5])
    >>> fit.clustering
    [1] 1 1 1 2 2
    """
    diss = holds_distances(x, diss)
    cluster_only, stand = as_flag(cluster_only, "cluster_only"), as_flag(stand, "stand")
    keep_data = not diss if keep_data is None else as_flag(keep_data, "keep_data")
    if diss and keep_data:
        raise ValueError("Cannot keep data when 'x' is a dissimilarity!")
    source = _Dissimilarities(x) if diss else _Data(x, metric, stand)
    size, names = source.strips.size, source.names
    if keep_diss is None:
        keep_diss = not diss and size < _KEEP_DISS_BELOW
    keep_diss = as_flag(keep_diss, "keep_diss")
    k = checked_k(k, size, "Number of clusters 'k' must be in {1,2, .., n-1}; hence n >= 2")
    name = _variant_name(variant, pamonce)
    if nstart is None and variant is not None and name == "faster":
        nstart = 1
    trace = as_number(trace_lev, "invalid 'trace_lev' argument") > 0
    do_swap = as_flag(do_swap, "do_swap")

    table = tabulate(source.strips, k, "use clara, which works on samples of the rows")
    _require_finite(table, names, source.na_phrase)
    starts = _starts(medoids, nstart, size, source.names, k)
    chosen, totals = _best_run(table, k, starts, VARIANTS[name], do_swap, trace)
    clusters = clusters_around(table, chosen)
    clustering = NamedVector(clusters.labels + 1, names=names)
    if cluster_only:
        return clustering

    diameters, separations, isolation = extents(table, clusters)
    clusinfo = np.column_stack([clusters.sizes(), *spreads(clusters), diameters, separations])
    row_names = numbered(names, size)
    fit = Pam(
        medoids=source.medoids(clusters.medoids),
        id_med=clusters.medoids + 1,
        clustering=clustering,
        objective=NamedVector(np.array(totals) / size, names=_PHASES.copy()),
        isolation=pd.Series(isolation, pd.RangeIndex(1, k + 1)),
        clusinfo=pd.DataFrame(clusinfo, columns=_CLUSINFO.view(), copy=False),
        silinfo=silhouette_info(table.strips(), clusters.labels, row_names) if k > 1 else None,
        diss=source.dissimilarity() if keep_diss else None,
        call=f"pam(x = x, k = {k})",
    )
    if keep_data and isinstance(source, _Data):
        fit.data = with_na_for_nan(source.data())
    return fit


class _Dissimilarities:
    na_phrase = "NA values in the dissimilarity matrix not allowed."

    def __init__(self, x: Any) -> None:
        self.given = given_dissimilarities(x)
        self.names = held(self.given, "Labels")
        self.strips = condensed_strips(*as_condensed(self.given)[:2])

    def medoids(self, positions: np.ndarray) -> np.ndarray:
        # They stay `RowNames`, by which `rows` tells labels that are numbers from positions.
        names = r_names(self.names)
        return positions + 1 if names is None else np.asanyarray(names)[positions]

    def dissimilarity(self) -> Dissimilarity:
        return self.given.copy()


class _Data:
    na_phrase = "No clustering performed, NAs in the computed dissimilarity matrix."

    def __init__(self, x: Any, metric: str, stand: bool) -> None:
        self.observations = Observations(x, stand)
        self.values, self.names = self.observations.values, self.observations.names
        self.metric_name = match_arg(metric, ("euclidean", "manhattan"))
        self.metric = interval_metric(self.metric_name, self.values)
        self.strips = data_strips(self.values, self.metric)

    def medoids(self, positions: np.ndarray) -> Any:
        return self.observations.rows(positions)

    def dissimilarity(self) -> Dissimilarity:
        values = pairwise(self.values, self.metric, label="pam")
        return Dissimilarity(
            values, Size=len(self.values), Metric=self.metric_name, Labels=self.names
        )

    def data(self) -> Any:
        data = self.observations.standardised
        if data is None:
            return self.observations.given.to_result()
        data.attrs |= {
            name: ColumnValues(data.attrs[name]) for name in ("scaled:center", "scaled:scale")
        }
        return data


def _variant_name(variant: str | None, pamonce: Any) -> str:
    if pamonce is None:
        return match_arg(variant, tuple(VARIANTS))
    if variant is not None:
        raise ValueError("Set either 'variant' or 'pamonce', but not both")
    number = as_number(pamonce, "Invalid pamonce value")
    if number not in range(len(VARIANTS)):
        raise ValueError(f"Invalid pamonce value: expected 0 to 6, got {pamonce!r}")
    return list(VARIANTS)[int(number)]


def _require_finite(table: DistanceTable, names: np.ndarray | None, na_phrase: str) -> None:
    if table.beyond * table.size < np.inf:
        return
    for row in range(table.size):
        distances = table.row(row)
        other = int(np.isfinite(distances).argmin())
        pair = f"objects {name_at(row, names)} and {name_at(other, names)}"
        if np.isnan(distances[other]):
            raise ValueError(f"{na_phrase} The first is between {pair}")
        if np.isinf(distances[other]):
            raise ValueError(f"No clustering performed: {pair} are infinitely far apart")
    raise ValueError(
        f"No clustering performed: sums of dissimilarities up to {table.largest:g} overflow"
    )


def _starts(medoids: Any, nstart: Any, size: int, names: np.ndarray | None, k: int) -> Any:
    """Return the medoids that each run starts from, or None to build them."""
    phrase = f"'medoids' must be NULL or vector of {k} distinct indices in {{1,2, .., n}}, n={size}"
    if medoids is None and nstart is None:
        return None
    if medoids is None or (isinstance(medoids, str) and medoids == "random"):
        count = 1 if nstart is None else max(1, as_count(nstart, "invalid 'nstart' argument", 0))
        return (draw_rows(size, k)[0] for _ in range(count))
    positions = row_positions(medoids, size, names, phrase)
    if not len(positions) == len(set(positions.tolist())) == k:
        raise ValueError(f"{phrase}: got {(positions + 1).tolist()}")
    return [positions]


def _best_run(
    table: DistanceTable, k: int, starts: Any, variant: Variant, do_swap: bool, trace: bool
) -> tuple[np.ndarray, tuple[float, float]]:
    """Return the best run's medoids, and its totals before and after swapping."""
    if starts is None:
        starts, do_swap = [build(table, k)], do_swap and k > 1

    def run(start: np.ndarray) -> tuple[np.ndarray, tuple[float, float]]:
        search = Search(table, np.sort(start), variant)
        before = search.total
        if do_swap:
            search.run()
        medoids = np.sort(search.assignment.medoids)
        if trace:
            print("  after build: medoids are", *np.sort(start) + 1)
            print("  after swap: medoids are", *medoids + 1)
        return medoids, (before, search.total)

    return min(map(run, starts), key=lambda outcome: outcome[1][1] / table.size)
