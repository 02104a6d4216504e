"""fpc's clustering interfaces: one shape of result, for the resampling functions to call."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._inputs.aliases import Data, Numbers, PerColumn
from .._inputs.labels import complete_labels
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_count, as_flag, as_number, match_option
from .._rbase.arithmetic.sums import r_mean, r_sum, r_var
from .._rbase.arrays import NamedVector
from .._rbase.dist_object import Dist
from .._rbase.result import RList
from .._rbase.short_names import full_names
from ..centroids.kmeans import kmeans
from ..centroids.result import Kmeans
from ..distance.conversion import as_dist
from ..distance.dist import dist
from ..hierarchy.cutting.cutree import cutree
from ..hierarchy.hclust import hclust
from ..medoids.clara import clara
from ..medoids.pam import pam
from ..transform.scale import scale
from ..validation.indices.formulas import calinski_harabasz
from ..validation.silhouette import silhouette

_BAD_KRANGE = "'krange' must hold numbers of clusters from 2"


class Clustering(RList):
    """What a clustering interface returns.

    Attributes
    ----------
    result
        The method's own result.
    nc, clusterlist
        The count of clusters, and for each a vector that is True for its members.
    partition
        Each object's cluster, from 1.
    clustermethod
        The method's name.
    """

    result: Any
    nc: int
    clusterlist: list[np.ndarray]
    partition: NamedVector
    clustermethod: str


def kmeansCBI(
    data: Data,
    krange: Numbers | None = None,
    k: Numbers | None = None,
    scaling: bool | PerColumn = False,
    runs: int = 1,
    criterion: str = "ch",
    **keywords: Any,
) -> Clustering:
    """Cluster by `kmeans`, with `iter_max=100` unless the keywords for it say otherwise.

    Parameters
    ----------
    krange, k
        The number of clusters, under either name; or several, of which the best is kept.
    scaling
        True to standardise the columns first, or their divisors.
    runs
        How many times to run `kmeans` for each number.
    criterion
        What is best: the highest Calinski-Harabasz index, "ch", or mean silhouette width, "asw".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.kmeansCBI(rs.data("ruspini"), range(2, 7), runs=10).nc
    4
    """
    return _kmeans_interface(True, data, krange, k, scaling, runs, criterion, **keywords)


def hclustCBI(
    data: Data,
    k: float,
    cut: str = "number",
    method: str | None = None,
    scaling: bool | PerColumn = True,
    noisecut: int = 0,
) -> Clustering:
    """Cut the tree of the Euclidean distances, by default between standardised rows.

    `k` is a count of clusters, or a height if `cut` is "level". `method`, the linkage, has no
    default. `noisecut` must be 0.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.hclustCBI([1, 2, 8, 9], 2, method="average").partition
    [1] 1 1 2 2
    """
    tree, groups = _cut_tree(dist(_scaled(data, scaling)), k, cut, method, noisecut)
    return Clustering(result=tree, noise=False, **_parts(groups), clustermethod="hclust/cutree")


def disthclustCBI(
    dmatrix: Data, k: float, cut: str = "number", method: str | None = None, noisecut: int = 0
) -> Clustering:
    """As `hclustCBI`, from a dist or a square matrix of distances.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.disthclustCBI(rs.dist([1, 2, 8, 9]), 3, "level", "single").nc
    2
    """
    tree, groups = _cut_tree(as_dist(dmatrix), k, cut, method, noisecut)
    parts = _parts(groups)
    count = parts.pop("nc")
    return Clustering(
        result=tree, noise=False, nc=count, nccl=count, **parts, clustermethod="hclust"
    )


def claraCBI(
    data: Data, k: int, usepam: bool = True, diss: bool | None = None, **keywords: Any
) -> Clustering:
    """Cluster by `pam`, or by `clara` if `usepam` is False. Both take the further keywords.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.claraCBI(rs.dist([1, 2, 8, 9]), 2).partition
    [1] 1 1 2 2
    """
    if as_flag(usepam, "usepam"):
        fit = pam(data, k, diss=diss, **full_names(pam, keywords))
    elif diss and not isinstance(data, Dist):
        raise ValueError("clara takes no dissimilarities: pass usepam=True")
    else:
        fit = clara(data, k, **full_names(clara, keywords))
    if not isinstance(fit, Mapping):
        raise ValueError("claraCBI needs the whole fit: leave out 'cluster_only'")
    return Clustering(result=fit, **_parts(fit["clustering"]), clustermethod="clara/pam")


INTERFACES = (kmeansCBI, hclustCBI, disthclustCBI, claraCBI)


def run_method(
    method: Callable[..., Any], data: Any, count: int, /, *arguments: Any, **keywords: Any
) -> Clustering:
    """Cluster `count` objects by an interface, or by any function that gives a fit or labels."""
    if not callable(method):
        raise TypeError(f"'clustermethod' must be a function such as kmeansCBI, not {method!r}")
    fit = method(data, *arguments, **keywords)
    if method in INTERFACES:
        return fit
    codes = complete_labels(fit, "the result of 'clustermethod'", count).codes
    name = getattr(method, "__name__", type(method).__name__)
    parts = {"result": fit, **_parts(NamedVector(codes + 1)), "clustermethod": name}
    own = fit if isinstance(fit, Mapping) and "clusterlist" in fit else {}
    return Clustering(**{**parts, **own})


def run_quickly(
    method: Callable[..., Any], data: Any, count: int, /, *arguments: Any, **keywords: Any
) -> Clustering:
    """The same for a replicate, which skips the parts of a result that no one will see."""
    if method is claraCBI and keywords.get("usepam", True):
        keywords = {"keep_diss": False, "keep_data": False, **keywords}
    if method is kmeansCBI:
        return _kmeans_interface(False, data, *arguments, **keywords)
    return run_method(method, data, count, *arguments, **keywords)


def _parts(partition: NamedVector) -> dict[str, Any]:
    labels = np.asarray(partition)
    members = labels == np.arange(1, labels.max() + 1)[:, None]
    names = partition.names
    clusterlist = [each if names is None else NamedVector(each, names=names) for each in members]
    return {"nc": len(members), "clusterlist": clusterlist, "partition": partition.copy()}


def _scaled(data: Any, scaling: Any) -> Any:
    unscaled = isinstance(scaling, bool | np.bool_) and not scaling
    return data if unscaled else scale(data, scale=scaling)


def _cut_tree(own: Dist, k: Any, cut: str, method: Any, noisecut: Any) -> tuple[Any, Any]:
    """Overwrites the distances, which are our `own`."""
    if method is None:
        raise TypeError('argument "method" is missing, with no default: name a linkage of hclust')
    if as_number(noisecut, "invalid 'noisecut' argument"):
        raise ValueError("'noisecut' is not supported: small clusters stay clusters")
    by_number = match_option(cut, ("number", "level"), "{problem} 'cut'") == "number"
    k = as_number(k, "invalid 'k' argument")
    tree = hclust(own, method, overwrite=True)
    return tree, cutree(tree, k) if by_number else cutree(tree, h=k)


def _kmeans_interface(
    scored: bool,
    /,
    data: Any,
    krange: Any = None,
    k: Any = None,
    scaling: Any = False,
    runs: int = 1,
    criterion: str = "ch",
    **keywords: Any,
) -> Clustering:
    if k is None and krange is None:
        raise TypeError(
            'argument "krange" is missing, with no default: give the number of clusters'
        )
    asked = np.ravel(krange if k is None else k).tolist()
    counts = [as_count(count, _BAD_KRANGE, 2) for count in asked or [0]]
    runs = as_count(runs, "'runs' must be positive")
    score = _CRITERIA[match_option(criterion, tuple(_CRITERIA), "{problem} 'criterion'")]
    data, keywords = _scaled(data, scaling), {"iter_max": 100, **full_names(kmeans, keywords)}

    fits = {}
    for count in counts:
        tries = (kmeans(data, count, **keywords) for _ in range(runs))
        fits[count] = min(tries, key=lambda fit: fit.tot_withinss)
    best = fits[counts[0]]
    if scored or len(fits) > 1:
        values, scores = as_numeric_matrix(data).values, np.zeros(max(fits))
        for count, fit in fits.items():
            scores[count - 1] = score(values, fit)
        chosen = max(sorted(fits), key=lambda count: scores[count - 1])
        best = fits[chosen]
        best["crit"], best["bestk"] = scores, chosen
    return Clustering(result=best, **_parts(best.cluster), clustermethod="kmeans")


def _calinski_harabasz(x: np.ndarray, fit: Kmeans) -> float:
    def squares(rows: np.ndarray) -> np.ndarray:
        variances = [r_var(column) if len(rows) > 1 else 0.0 for column in rows.T]
        return (len(rows) - 1) * np.array(variances)

    labels, k = np.asarray(fit.cluster), len(fit.size)
    within = sum((squares(x[labels == label]) for label in range(1, k + 1)), np.zeros(x.shape[1]))
    return calinski_harabasz(r_sum(squares(x) - within), r_sum(within), len(x), k)


def _mean_width(x: np.ndarray, fit: Kmeans) -> float:
    return r_mean(np.asarray(silhouette(fit.cluster, dist(x)))[:, 2])


_CRITERIA = {"ch": _calinski_harabasz, "asw": _mean_width}
