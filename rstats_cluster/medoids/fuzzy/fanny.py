"""R's `fanny`."""

import math

import numpy as np

from ..._inputs.aliases import Data, Number
from ..._inputs.distances import holds_distances
from ..._inputs.matching import warn_if_reordered
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._rbase.arguments import ALL_EQUAL_TOLERANCE, as_count, as_flag, as_number, match_arg
from ..._rbase.arithmetic.sums import r_sum
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.missing import NAN
from ..._rbase.names import held, numbered
from ..._rbase.printing.number_format import format_number
from ..._runtime.memory import require_memory
from ...distance.objects import Caller, Objects, read_objects
from ...distance.strips import condensed_strips
from ..assignment import sum_in_order
from ..description import silhouette_info
from ..observations import checked_k
from .relaxation import Relaxed, relax
from .result import Fanny

_FANNY = Caller(
    "fanny",
    na_given="NA values in the dissimilarity matrix not allowed.",
    na_computed="No clustering performed, NA-values in the dissimilarity matrix.",
    metrics=("euclidean", "manhattan", "SqEuclidean"),
)
_BAD_K = "'k' (number of clusters) must be in {1,2, .., n/2 -1}"
_BAD_EXPONENT = "'memb.exp' must be a finite number > 1"
_BAD_START = "'iniMem.p' must be a nonnegative n * k matrix with rowSums == 1"


def fanny(
    x: Data,
    k: Number,
    diss: bool | None = None,
    memb_exp: Number = 2,
    metric: str = "euclidean",
    stand: bool = False,
    iniMem_p: Data | None = None,
    cluster_only: bool = False,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    maxit: Number = 500,
    tol: Number = 1e-15,
    trace_lev: Number = 0,
) -> Fanny:
    """Share each object out among `k` fuzzy clusters.

    Parameters
    ----------
    x, diss, stand, keep_diss, keep_data
        The data or dissimilarities, and what the result keeps of them, as for `pam`.
    k
        The number of clusters, from 1 to n/2 − 1.
    memb_exp
        Above 1. Near 1 the clusters are nearly crisp, and they blur as it grows.
    metric
        For data: "euclidean", "manhattan", or "SqEuclidean", which gives fuzzy c-means.
    iniMem_p
        The n × k memberships to start from. By default the rows are cut, in order, into k blocks.
    cluster_only
        Whether to leave out the silhouette and, by default, the data and dissimilarities.
    maxit, tol
        The most iterations, and the relative change in the objective at which to stop.
    trace_lev
        Above 0, the iterations and the objective are printed at the end.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.fanny([0, 1, 2, 6, 9, 10], 2)
    >>> fit.clustering
    [1] 1 1 1 2 2 2
    >>> fit.membership[3].round(2)
    array([0.33, 0.67])
    """
    diss = holds_distances(x, diss)
    metric = metric if diss else match_arg(metric, _FANNY.metrics)
    objects = read_objects(x, diss, metric, stand, _FANNY)
    size, names = objects.size, held(objects.diss, "Labels")
    k = checked_k(k, size, _BAD_K, below=size // 2)
    exponent = as_number(memb_exp, _BAD_EXPONENT)
    if not 1 < exponent < math.inf:
        raise ValueError(f"{_BAD_EXPONENT}: got {memb_exp!r}")
    limit = as_count(maxit, "'maxit' must be non-negative integer", minimum=0)
    if not math.isfinite(tolerance := as_number(tol, "invalid 'tol' argument")):
        raise ValueError(f"NA/NaN/Inf in foreign function call: 'tol' is {tol!r}")
    trace = as_number(trace_lev, "invalid 'trace_lev' argument") > 0
    cluster_only = as_flag(cluster_only, "cluster_only")
    if keep_diss is None and (diss or cluster_only):
        keep_diss = False
    data = objects.kept_data(not cluster_only if keep_data is None else keep_data)
    require_memory(48 * size * k, f"the memberships of {k:,} clusters", "lower 'k'")
    warn_if_reordered(iniMem_p, names, "iniMem_p")
    start = _blocks(size, k) if iniMem_p is None else _given_start(iniMem_p, size, k)

    relaxed = _soundly_relaxed(objects, start, exponent, limit, tolerance)
    converged = relaxed.iterations is not None
    if trace:
        ending = f"Converged after {relaxed.iterations}" if converged else f"Stopped at {limit}"
        print(f"{ending} iterations,  obj = {format_number(relaxed.objective)}")
    if not converged:
        warn(f"FANNY algorithm has not converged in 'maxit' = {limit} iterations")
    memberships, labels = _by_first_appearance(relaxed.memberships)
    crisp = int(labels.max()) + 1
    fit = Fanny(
        membership=Matrix(memberships, names).to_result(),
        coeff=_fuzziness(memberships, relaxed.masses if exponent == 2 else None),
        memb_exp=exponent,
        clustering=NamedVector(labels + 1, names=names),
        k_crisp=float(crisp),
        objective=_named(objective=relaxed.objective, tolerance=tolerance),
        convergence=_named(iterations=relaxed.iterations or -1, converged=converged, maxit=limit),
        diss=objects.kept_diss(keep_diss),
        call=f"fanny(x = x, k = {k})",
    )
    if crisp < k and not cluster_only:
        warn(
            f"R differs here: only {crisp} of the {k} clusters are the closest to some object,"
            " and R's 'silinfo' holds stray numbers for the others"
        )
    if crisp > 1 and not cluster_only:
        strips = condensed_strips(np.asarray(objects.diss), size)
        fit.silinfo = silhouette_info(strips, labels, numbered(names, size))
    if data is not None:
        fit.data = data
    return fit


def _named(**numbers: float) -> NamedVector:
    return NamedVector(list(numbers.values()), names=np.array(list(numbers), object))


def _blocks(size: int, k: int) -> np.ndarray:
    rows = np.arange(size)
    start = np.full((size, k), 0.1 / max(k - 1, 1))
    start[rows, np.minimum(rows // (size // k), k - 1)] = 0.9
    return start


def _given_start(given: Data, size: int, k: int) -> np.ndarray:
    start = as_numeric_matrix(given, refuse_text=_BAD_START)
    if start.values.shape != (size, k):
        raise ValueError(f"{_BAD_START}: its shape is {start.values.shape}, not {size, k}")
    if cell := start.first(~(start.values >= 0)):
        raise ValueError(f"{_BAD_START}: {cell}")
    errors = abs(start.values.sum(axis=1) - 1)
    if errors.sum() > ALL_EQUAL_TOLERANCE * np.count_nonzero(errors):
        row = errors.argmax()
        raise ValueError(f"{_BAD_START}: row {row + 1} sums to {start.values[row].sum():g}")
    return start.values


def _soundly_relaxed(
    objects: Objects, start: np.ndarray, exponent: float, limit: int, tolerance: float
) -> Relaxed:
    """Iterate as R does and, only if that ends in nonsense, again with guards."""
    arguments = np.asarray(objects.diss), start, exponent, limit, tolerance
    if (relaxed := relax(*arguments, guarded=False)).is_sound():
        return relaxed
    if not (relaxed := relax(*arguments, guarded=True)).is_sound():
        raise ValueError(
            f"No clustering performed: the objective is {relaxed.objective:g}. The dissimilarities"
            f" are negative or overflow, or else 'memb.exp' = {exponent:g} is too large"
        )
    warn(
        "R differs here: its iteration breaks down, leaving memberships of 0 or a negative"
        " objective. Here an object at a cluster's centre belongs wholly to that cluster"
    )
    return relaxed


def _by_first_appearance(memberships: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Renumber the clusters, and return the memberships and each object's largest, from 0."""
    size, k = memberships.shape
    closest, firsts = memberships.argmax(axis=1), np.full(k, size)
    np.minimum.at(firsts, closest, np.arange(size))
    order = firsts.argsort(kind="stable")
    return memberships[:, order], order.argsort()[closest]


def _fuzziness(memberships: np.ndarray, masses: np.ndarray | None) -> NamedVector:
    """Dunn's coefficient. R takes it from the `masses` when those are sums of squares."""
    size, k = memberships.shape
    squares = r_sum((memberships**2).ravel("F")) if masses is None else sum_in_order(masses)
    dunn = squares / size
    if k == 1 and dunn != 1:
        warn("R differs here: one cluster's normalized coefficient is 0/0, which it makes infinite")
    normalized = (k * dunn - 1) / (k - 1) if k > 1 else NAN
    if abs(normalized) < 1e-7:
        warn("the memberships are all very close to 1/k. Maybe decrease 'memb.exp' ?")
    return _named(dunn_coeff=dunn, normalized=normalized)
