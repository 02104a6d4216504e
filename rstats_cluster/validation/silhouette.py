"""R's `silhouette`."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from .._inputs.aliases import Clusters, Data, Numbers
from .._inputs.distances import as_condensed
from .._inputs.labels import cluster_numbers, labels_in
from .._inputs.matching import columns_as_rows, warn_if_reordered
from .._inputs.matrices import as_numeric_matrix, row_names
from .._inputs.tables import as_table
from .._rbase.dist_object import Dist
from .._rbase.generics import generic
from .._rbase.names import unnamed
from ..distance.dist import match_method, metric_inputs
from ..distance.metrics import METRICS
from ..distance.pairwise import PANEL
from ..distance.strips import Strips, condensed_strips, data_strips, square_strips
from .mean_distances import mean_distances_of_each
from .silhouette_result import Silhouette

_INCOMPATIBLE = {
    "dist": "clustering 'x' and dissimilarity 'dist' are incompatible",
    "dmatrix": "'dmatrix' is not a dissimilarity matrix compatible to 'x'",
    "data": "clustering 'x' and 'data' are incompatible",
}


def silhouette(
    x: Clusters,
    dist: Data | None = None,
    dmatrix: Data | None = None,
    *,
    data: Data | None = None,
    method: str = "euclidean",
    p: float = 2,
    full: float = False,
    subset: Numbers | None = None,
) -> Silhouette | Any:  # or R's NA, for one cluster or n
    """Measure how much nearer each object is to its own cluster than to the next, from −1 to 1.

    Parameters
    ----------
    x
        Each object's cluster, or a fit. A `pam` or `clara` fit needs no other argument, and gives
        its rows sorted by cluster and width. Text and categories are numbered from 1.
    dist, dmatrix
        The dissimilarities, as a dist or as a square matrix, whose lower triangle is read.
    data, method, p
        In their place, the arguments of `dist`, with any of R's six methods. This gives the same
        result without storing the distances.
    full, subset
        For a `clara` fit, which by default covers its best sample: True for all rows, a fraction
        for a random share of them, or the rows to cover, from 1.

    Returns
    -------
    A `Silhouette`; or NaN if there is one cluster, or as many as objects.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> widths = rs.silhouette([1, 1, 2, 2], rs.dist([0, 1, 5, 7]))
    >>> rs.print_r(widths[:, "sil_width"])
    [1] 0.8333333 0.8000000 0.5555556 0.6923077
    """
    if (own := silhouette_of_fit(x, full, subset)) is not None:
        return own
    labels, x = cluster_numbers(x, "x"), labels_in(x, "'x'")
    sources = {"dist": dist, "dmatrix": dmatrix, "data": data}
    given = [name for name, value in sources.items() if value is not None]
    if not given or (data is not None and len(given) > 1):
        raise ValueError(
            "Need either a dissimilarity 'dist' or diss.matrix 'dmatrix', or else 'data': "
            f"got {' and '.join(given) or 'none'}"
        )
    name = given[0]
    if data is None:
        strips, names = _stored_strips(sources[name], _INCOMPATIBLE[name])
    else:
        strips, names = _computed_strips(data, method, p)
    if strips.size != len(labels):
        raise ValueError(f"{_INCOMPATIBLE[name]}: {len(labels)} labels for {strips.size} objects")
    warn_if_reordered(x, names, "x")
    if names is None:
        names = row_names(x)
    return silhouette_from(labels, strips, f"silhouette.default(x = x, {name} = {name})", names)


@generic
def silhouette_of_fit(x: Any, full: float, subset: Any) -> Any:
    """Return the silhouette that a fit can give by itself, or None. Such fits register here."""
    if full or subset is not None:
        raise TypeError(f"'full' and 'subset' apply to a clara fit, not to {type(x).__name__}")


def silhouette_from(labels: np.ndarray, strips: Strips, call: str, names: Any = None) -> Any:
    """Compute the silhouette of integer labels, in their order."""
    if (found := widths_of_each([labels], strips)[0]) is None:
        return math.nan
    widths, neighbours, codes = found
    return Silhouette(
        np.column_stack([labels, codes[neighbours], widths]),
        row_names=unnamed(names),
        codes=None if codes[0] == 1 and codes[-1] == len(codes) else codes,
        Ordered=False,
        call=call,
    )


class Widths(NamedTuple):
    widths: np.ndarray
    neighbours: np.ndarray  # places in `codes`
    codes: np.ndarray


def widths_of_each(partitions: Iterable[np.ndarray], strips: Strips) -> list[Widths | None]:
    """Measure several vectors of labels at once. One cluster, or n of them, gives None."""
    counted = [np.unique(each, return_inverse=True, return_counts=True) for each in partitions]
    results: list[Widths | None] = [None] * len(counted)
    if not (usable := [i for i, each in enumerate(counted) if 1 < len(each[0]) < strips.size]):
        return results
    _, all_clusters, all_sizes = zip(*(counted[i] for i in usable), strict=True)
    means = mean_distances_of_each(strips, all_clusters, all_sizes)
    for i, (within, between, neighbours, finite) in zip(usable, means, strict=True):
        if not finite.all():
            cause = _why_not_finite(strips, int(finite.argmin()))
            raise ValueError(f"NA/NaN/Inf in foreign function call: {cause}")
        codes, clusters, sizes = counted[i]
        with np.errstate(all="ignore"):
            widths = (between - within) / np.maximum(within, between)
        widths[(sizes[clusters] == 1) | (within == between)] = 0
        results[i] = Widths(widths, neighbours, codes)
    return results


def _stored_strips(d: Any, phrase: str) -> tuple[Strips, np.ndarray | None]:
    d = columns_as_rows(as_table(d), "dmatrix")
    if isinstance(d, Dist) or np.ndim(d) == 1:
        values, size, names = as_condensed(d)
        return condensed_strips(values, size), names
    square, names, _ = as_numeric_matrix(d, refuse_text=phrase)
    rows, columns = square.shape
    if rows != columns:
        raise ValueError(f"{phrase}: it is {rows} × {columns}; pass raw data as data=")
    return square_strips(square), names


def _computed_strips(data: Any, method: str, p: float) -> tuple[Strips, np.ndarray | None]:
    method = match_method(method)
    if method not in METRICS:
        raise ValueError(
            f"'data' takes only R's six distance methods: for \"{method}\", pass "
            f"dist(data, \"{method}\") as 'dist'"
        )
    matrix = as_numeric_matrix(data)
    if not matrix.values.shape[1]:
        raise ValueError("'data' has no columns")
    return data_strips(*metric_inputs(matrix, method, p)), matrix.row_names


def _why_not_finite(strips: Strips, member: int) -> str:
    distances = strips.read(member // PANEL, strips.new_room())[:, member % PANEL]
    other = int(np.isfinite(distances).argmin())
    if np.isfinite(distances[other]):
        return f"the sum of the distances from object {member + 1} overflows"
    value = "NA" if np.isnan(distances[other]) else "infinite"
    return f"the distance between objects {member + 1} and {other + 1} is {value}"
