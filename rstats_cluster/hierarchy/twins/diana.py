"""R's `diana`."""

import sys

import numpy as np

from ..._inputs.aliases import Data
from ..._rbase.arguments import as_count, as_number
from ...distance.objects import Caller, read_objects
from .banner import coefficient, merges_of, shape_of
from .division import divide
from .result import Diana, optional_components

_DIANA = Caller(
    "diana",
    na_given="NA values in the dissimilarity matrix not allowed.",
    na_computed="No clustering performed, NA's in dissimilarity matrix.",
)


def diana(
    x: Data,
    diss: bool | None = None,
    metric: str = "euclidean",
    stand: bool = False,
    stop_at_k: bool | int = False,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    trace_lev: int = 0,
) -> Diana:
    """Build a tree by splitting clusters in two, each at the height of its diameter.

    Parameters
    ----------
    x, diss, metric, stand, keep_diss, keep_data
        As for `agnes`.
    stop_at_k
        False, or a number of clusters. As in R it is checked, and the whole tree is built anyway.
    trace_lev
        If positive, prints the diameter of the data.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> tree = rs.diana([0, 7, 1, 9])
    >>> tree.order, tree.height, round(tree.dc, 2)
    (array([1, 3, 2, 4]), array([1., 9., 2.]), 0.83)
    """
    trace_lev = as_count(trace_lev, "invalid 'trace.lev'", minimum=0)
    objects = read_objects(x, diss, metric, stand, _DIANA)
    if objects.size < 2:
        raise ValueError(f"'n' must be >= 2: got {objects.size} objects")
    if not isinstance(stop_at_k, bool | np.bool_):
        phrase = (
            "is.logical(stop.at.k) || (is.numeric(stop.at.k) && 1 <= stop.at.k &&  .... is not TRUE"
        )
        if not 1 <= as_number(stop_at_k, phrase) <= objects.size:
            raise ValueError(f"{phrase}: got {stop_at_k} for {objects.size} objects")
    if objects.largest * objects.size > sys.float_info.max / 2:
        raise ValueError(f"dissimilarities up to {objects.largest:g} are too large to add up")
    kept_diss = objects.kept_diss(keep_diss)

    shape = shape_of(merges_of(*divide(np.asarray(objects.diss), objects.size)))
    if trace_lev:
        print(f"C diana(): ndist= {len(objects.diss) + 1}, diameter = {shape.height.max():g}")
    return Diana(
        order=shape.order,
        height=shape.height,
        dc=coefficient(shape.height),
        merge=shape.merge,
        diss=kept_diss,
        call="diana(x = x)",
        **optional_components(objects, shape, keep_data),
    )
