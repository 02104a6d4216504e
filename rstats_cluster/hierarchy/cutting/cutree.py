"""R's `cutree`."""

from collections.abc import Mapping
from typing import Any, overload

import numpy as np
import pandas as pd

from ..._inputs.aliases import Number, Numbers, Vector
from ..._inputs.matrices import as_numeric_vector
from ..._rbase.arguments import as_flag, as_number
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.frames import labelled_frame
from ..._rbase.names import names_at
from ..._runtime.kernel import kernel
from ..._runtime.memory import require_memory
from ..._runtime.threads import run_slices
from ..dendrogram import Dendrogram, nodes_of
from ..dendrogram.steps import steps_to_cut
from ..tree import checked_heights, checked_labels, checked_merge, checked_order


@overload
def cutree(
    tree: Mapping[str, Any] | Dendrogram,
    k: Number | None = None,
    h: Number | None = None,
    *,
    order_clusters_as_data: bool = True,
) -> NamedVector: ...
@overload
def cutree(
    tree: Mapping[str, Any] | Dendrogram,
    k: Vector | None = None,
    h: Vector | None = None,
    *,
    order_clusters_as_data: bool = True,
) -> pd.DataFrame | Any: ...  # a vector of one value gives a NamedVector
def cutree(
    tree: Mapping[str, Any] | Dendrogram,
    k: Numbers | None = None,
    h: Numbers | None = None,
    *,
    order_clusters_as_data: bool = True,
) -> NamedVector | pd.DataFrame:
    """Cut a tree into groups, numbered from 1 in order of their first observation.

    Parameters
    ----------
    tree
        A result of `hclust`, or a dendrogram. Of a dendrogram's forks at one height, those above
        and then those to the left are split first, as in dendextend.
    k
        How many groups. Several values give a DataFrame with a column for each.
    h
        The height or heights to cut at, if `k` is not given. Merges at exactly `h` are kept.
    order_clusters_as_data
        If False, the result lists the leaves from left to right, and group 1 is the leftmost.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.cutree(rs.hclust(rs.dist([0, 1, 10, 11])), k=3)
    [1] 1 1 2 3
    """
    if isinstance(tree, Dendrogram):
        tree = steps_to_cut(nodes_of(tree, "cutree"))
    merge = checked_merge(tree)
    count = len(merge) + 1
    labels = checked_labels(tree, count)
    if not as_flag(order_clusters_as_data, "order_clusters_as_data"):
        order = checked_order(tree, count) - 1
        merge[merge < 0] = -1 - np.argsort(order)[-1 - merge[merge < 0]]
        labels = names_at(labels, order)
    if k is not None:
        cuts = group_counts = checked_group_counts(k, count)
    elif h is not None:
        cuts = as_numeric_vector(h, "'h' must be numeric")
        group_counts = count - _steps_up_to(cuts, checked_heights(tree, count))
    else:
        raise ValueError("either 'k' or 'h' must be specified")

    cells = len(cuts) * count
    if len(cuts) > 1:
        require_memory(8 * cells, f"{len(cuts):,} cuts of {count:,} observations", "ask for fewer")
    groups = np.empty((len(cuts), count), np.int64)

    def cut(start: int, stop: int) -> None:
        root, number = np.empty(count, np.int64), np.empty(count, np.int64)
        _cut(merge, group_counts, root, number, groups, start, stop)

    run_slices(cut, len(cuts), 5 * cells, "cutree")
    if len(cuts) == 1:
        return NamedVector(groups[0], names=labels)
    return labelled_frame(groups.T, labels, cuts)


def two_or_more_groups(k: Any) -> int:
    """Read the `k` of factoextra's functions that cut a tree."""
    phrase = "k must be a single integer >= 2"
    if (count := as_number(k, phrase)) < 2 or not count.is_integer():
        raise ValueError(f"{phrase}: got {k!r}")
    return int(count)


def checked_group_counts(k: Any, count: int) -> np.ndarray:
    if isinstance(k, int | np.integer) and 1 <= k <= count:  # coercion takes longer than a cut
        return np.array([k], np.int64)
    values = np.trunc(as_numeric_vector(k, "'k' must be numeric"))
    valid = (values >= 1) & (values <= count)
    if not valid.all():
        raise ValueError(
            f"elements of 'k' must be between 1 and {count}: got {values[valid.argmin()]:g}"
        )
    return values.astype(np.int64)


def _steps_up_to(cuts: np.ndarray, heights: np.ndarray) -> np.ndarray:
    (falls,) = (heights[1:] < heights[:-1]).nonzero()
    if len(falls):
        step = falls[0] + 1
        raise ValueError(
            "the 'height' component of 'tree' is not sorted (increasingly): it falls from "
            f"{heights[step - 1]} to {heights[step]} at step {step + 1}; k= works on any tree"
        )
    if np.isnan(cuts).any():
        raise ValueError("'h' must not be NA")
    if (cuts == np.inf).any():
        warn("h = Inf gives one group; R differs, putting every observation in its own")
    return heights.searchsorted(cuts, side="right")


@kernel
def _cut(
    merge: np.ndarray,
    group_counts: np.ndarray,
    root: np.ndarray,
    number: np.ndarray,
    groups: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Each observation finds the last kept step above it; those are numbered as they appear."""
    count = len(merge) + 1
    for cut in range(start, stop):
        for i in range(count):
            root[i], number[i], groups[cut, i] = i + 1, 0, 0
        for step in range(count - group_counts[cut] - 1, -1, -1):
            for side in range(2):
                branch = merge[step, side]
                if branch > 0:
                    root[branch - 1] = root[step]
                else:
                    groups[cut, -branch - 1] = root[step]
        found = 0
        for i in range(count):
            top = groups[cut, i]
            if top == 0 or number[top] == 0:
                found += 1
                number[top] = found
            groups[cut, i] = number[top]
