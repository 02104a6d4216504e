"""The stringdist package's `stringdistmatrix`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..._inputs.aliases import Vector
from ..._inputs.matrices import Matrix, as_numeric_vector
from ..._rbase.arguments import as_flag, match_arg
from ..._rbase.dist_object import Dist
from ..._rbase.names import r_names, unnamed
from .edits import condensed_edits, crossed_edits
from .strings import Strings, as_strings
from .weighted import Costs

_METHODS = "osa", "lv", "hamming"
_OTHER_METHODS = "dl", "lcs", "qgram", "cosine", "jaccard", "jw", "soundex"
_UNIT_WEIGHT = 1, 1, 1, 1


def stringdistmatrix(
    a: Vector,
    b: Vector | None = None,
    method: str = "osa",
    useBytes: bool = False,
    weight: Vector | Mapping[str, float] = _UNIT_WEIGHT,
    *,
    useNames: str | bool = "none",
) -> Dist | np.ndarray | pd.DataFrame:
    """Count the edits between strings.

    Parameters
    ----------
    a, b
        Vectors of strings. NA gives NA.
    method
        "lv" counts deletions, insertions and substitutions. "osa" also lets two neighbours swap,
        if neither is edited again. "hamming" counts substitutions, and is Inf if lengths differ.
    useBytes
        Compare UTF-8 bytes instead of code points.
    weight
        The costs, above 0 and at most 1, of a deletion, an insertion, a substitution and a swap,
        in this order. They price turning `b` into `a`. "hamming" has no use for them.
    useNames
        What labels the result: "none", the "strings", or their "names".

    Returns
    -------
    Without `b`, a dist. With it, a matrix with a row for each string of `a`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.stringdistmatrix(["form", "from", "forum"], useNames="strings")
          form from
    from     1
    forum    1    2
    """
    method = match_arg(method, _METHODS + _OTHER_METHODS)
    if method in _OTHER_METHODS:
        raise ValueError(f'method "{method}" is not supported; choose "osa", "lv" or "hamming"')
    if isinstance(useNames, bool | np.bool_):
        useNames = "strings" if useNames else "none"
    useNames = match_arg(useNames, ("none", "strings", "names"))
    costs = _costs(weight, method)
    inputs = [as_strings(a, "a")] if b is None else [as_strings(a, "a"), as_strings(b, "b")]
    labels = [_labels(strings, useNames) for strings in inputs]
    if as_flag(useBytes, "useBytes"):
        inputs = [strings.encoded() for strings in inputs]

    if b is None:
        values = condensed_edits(inputs[0], method, costs)
        size = len(inputs[0].texts)
        return Dist(values, Size=size, Labels=labels[0], Diag=False, Upper=False, method=method)
    values = crossed_edits(inputs[0], inputs[1], method, costs)
    named = any(r_names(each) is not None for each in labels)
    return Matrix(values, *labels).to_frame() if named else values


def _costs(weight: Any, method: str) -> Costs:
    """Return the costs of turning `a` into `b`, for which deletion and insertion trade places."""
    if weight is _UNIT_WEIGHT:
        return Costs()
    if isinstance(weight, Mapping):
        if list(weight) != list("dist")[: len(weight)]:
            raise ValueError(f"'weight' is read in the order d, i, s, t, not {list(weight)}")
        weight = list(weight.values())
    values = as_numeric_vector(weight, "'weight' must be numeric").tolist()
    if not all(value > 0 for value in values):
        raise ValueError(f"all(weight > 0) is not TRUE: got {values}")
    if not all(value <= 1 for value in values):
        raise ValueError(f"all(weight <= 1) is not TRUE: got {values}")
    needed = {"osa": 4, "lv": 3, "hamming": 0}[method]
    if not needed <= len(values) <= 4:
        raise ValueError(f"'weight' has {len(values)} costs: \"{method}\" takes d, i, s, t")
    costs = Costs(*values[:needed])
    return costs._replace(deletion=costs.insertion, insertion=costs.deletion)


def _labels(strings: Strings, kind: str) -> np.ndarray | None:
    if kind != "strings":
        return strings.names if kind == "names" else unnamed(strings.names)
    labels = np.array(strings.texts, object)
    labels[strings.missing] = None
    return labels
