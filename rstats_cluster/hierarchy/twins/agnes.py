"""R's `agnes`."""

from typing import Any

import numpy as np

from ..._inputs.aliases import Data, Numbers
from ..._inputs.matrices import as_numeric_vector
from ..._rbase.arguments import as_count, match_option
from ..._rbase.conditions import warn
from ..._runtime.memory import allocate
from ...distance.objects import Caller, read_objects
from ..agglomeration.first_partners import fill
from ..agglomeration.merging import agglomerate
from ..agglomeration.partners import singletons
from ..linkages import AGNES_LINKAGES, Parameters
from ..merges import Merges
from .banner import coefficient, shape_of
from .replay import first_invalid_merge
from .result import Agnes, optional_components
from .ties import HIGHEST_NAMES, forget_tied_partners
from .trace import trace_agnes

_AGNES = Caller(
    "agnes",
    na_given="NA-values in the dissimilarity matrix not allowed.",
    na_computed="No clustering performed, NA-values in the dissimilarity matrix.",
)
_METHODS = tuple(AGNES_LINKAGES)
_GAVERAGE_BETA = -0.1


def agnes(
    x: Data,
    diss: bool | None = None,
    metric: str = "euclidean",
    stand: bool = False,
    method: str = "average",
    par_method: Numbers | None = None,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    trace_lev: int = 0,
) -> Agnes:
    """Build a tree by merging the two nearest clusters until one is left.

    Parameters
    ----------
    x
        Data with a row for each object, in which NA is allowed, or dissimilarities.
    diss
        Whether `x` holds dissimilarities, condensed or square. By default, whether it is a dist.
    metric, stand
        For data: "euclidean" or "manhattan", and whether to centre each column and divide it by
        its mean absolute deviation.
    method
        "average", "single", "complete", "ward", "weighted", "flexible" or "gaverage", or a prefix.
    par_method
        Lance and Williams's (alpha1, alpha2, beta), then perhaps gamma, for the last two methods.
        One number is alpha for "flexible", with beta = 1 − 2·alpha, and beta for "gaverage", with
        alpha = 1 − beta. The default for "gaverage" is −0.1.
    keep_diss, keep_data
        Whether the result holds the dissimilarities (by default, below 100 objects) and the data.
    trace_lev
        From 1 to 3, prints the method, then each merge, then each new dissimilarity.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> tree = rs.agnes([0, 7, 1, 9])
    >>> tree.order, tree.height, round(tree.ac, 2)
    (array([1, 3, 2, 4]), array([1. , 7.5, 2. ]), 0.8)
    """
    method = match_option(method, _METHODS, "invalid clustering method")
    parameters = _parameters(method, par_method)
    trace_lev = as_count(trace_lev, "invalid 'trace.lev'", minimum=0)
    objects = read_objects(x, diss, metric, stand, _AGNES)
    if objects.size < 2:
        raise ValueError(f"need at least 2 objects to cluster: got {objects.size}")
    kept_diss = objects.kept_diss(keep_diss)

    distances = np.asarray(objects.diss)
    work = distances
    if objects.data is None or trace_lev >= 3 or _can_turn_negative(parameters):
        work = allocate(work.shape, "a working copy", "pass the data instead of their distances")
    clusters = singletons(work, np.ones(objects.size), parameters)
    fill(clusters, distances, label="agnes")
    forget_tied_partners(clusters)
    merges = agglomerate(clusters, AGNES_LINKAGES[method], HIGHEST_NAMES, "agnes")
    _check_merges(method, parameters, distances, merges)
    shape = shape_of(merges)
    if trace_lev:
        trace_agnes(trace_lev, method, parameters, distances, merges, shape.merge)
    return Agnes(
        order=shape.order,
        height=shape.height,
        ac=coefficient(shape.height),
        merge=shape.merge,
        diss=kept_diss,
        call=f'agnes(x = x, method = "{method}")',
        method=method,
        **optional_components(objects, shape, keep_data),
    )


def _can_turn_negative(parameters: Parameters) -> bool:
    """Whether a merge can turn positive dissimilarities negative."""
    if not parameters:
        return False
    *alphas, beta, gamma = parameters
    return min(alphas) + min(beta, 0) < 0 or gamma < 0


def _check_merges(
    method: str, parameters: Parameters, distances: np.ndarray, merges: Merges
) -> None:
    """The `distances` must be the original ones if any height is negative."""
    invalid = f"agnes(method={_METHODS.index(method) + 1}, par.method=*) lead to invalid merge"
    if found := first_invalid_merge(method, parameters, distances, merges):
        step, bound = found
        if parameters:
            raise ValueError(
                f"{invalid}; step {step}, D(.,.)={bound:g}: the dissimilarities have fallen far "
                "below 0; choose a 'par.method' that keeps them positive"
            )
        warn(f"R differs: it fails at step {step}, on dissimilarities of -10 or less")
    if not np.isfinite(merges.heights).all():
        step = int(np.isfinite(merges.heights).argmin()) + 1
        cause = (
            f'"{method}" linkage has no finite height at step {step}: the dissimilarities are '
            "negative or too large for it"
        )
        raise ValueError(f"{invalid}: {cause}, or 'par.method' is" if parameters else cause)


def _parameters(method: str, par_method: Any) -> Parameters:
    if method not in ("flexible", "gaverage"):
        return ()
    if par_method is None and method == "flexible":
        raise ValueError(
            'argument "par.method" is missing, with no default: "flexible" needs it, such as 0.625'
        )
    par_method = _GAVERAGE_BETA if par_method is None else par_method
    values = as_numeric_vector(par_method, "'par.method' must be numeric").tolist()
    if len(values) not in (1, 3, 4):
        raise ValueError(f"'par.method' must be of length 1, 3, or 4: got {len(values)} values")
    if not np.isfinite(values).all():
        raise ValueError(f"NA/NaN/Inf in foreign function call: 'par.method' is {values}")
    if len(values) == 1:
        (one,) = values
        values = [one, one, 1 - 2 * one] if method == "flexible" else [1 - one, 1 - one, one]
    return (*values, 0.0)[:4]
