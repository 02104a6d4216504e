"""Scales the matrix, and orders its rows and columns."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from ..._inputs.distances import as_condensed
from ..._inputs.matching import warn_if_reordered
from ..._inputs.matrices import Matrix, as_numeric_vector
from ..._rbase.arguments import as_count, as_flag, match_option
from ..._rbase.arithmetic.sums import r_mean, r_var, row_means
from ..._rbase.dist_object import Dist
from ..._rbase.names import held, index_of, name_at
from ...distance.dist import dist
from ...distance.get_dist import get_dist
from ...distance.metrics import METRICS
from ...hierarchy.conversion import as_hclust
from ...hierarchy.cutting.cutree import cutree
from ...hierarchy.hclust import hclust
from ...hierarchy.linkages import LINKAGES
from ...hierarchy.tree import Hclust, nodes_of_tree
from ..tree_layout import hclust_layout

if TYPE_CHECKING:
    from ..draw import Side

_NO_DISTANCE = (
    "distance has to be a dissimilarity structure as produced by dist or one measure  form the list"
)


def is_given(value: Any) -> bool:
    """R leaves an argument out with NA or NULL."""
    return pd.isna(value) is not True


def standardised(data: Matrix, whole: bool) -> Matrix:
    """Scale each row by `mean` and `sd`, whose last bits are not those of `scale`."""
    values = np.ascontiguousarray(data.values)
    present = [row[~np.isnan(row)] for row in values] if np.isnan(values).any() else values
    # R refines the mean of doubles with a second pass, but not that of integers.
    means = row_means(values, na_rm=True) if whole else np.array([*map(r_mean, present)])
    with np.errstate(all="ignore"):
        scaled = (values - means[:, None]) / np.sqrt([*map(r_var, present)])[:, None]
    return data._replace(values=scaled)


class Arrangement(NamedTuple):
    """The rows or the columns as they are shown."""

    tree: Hclust | None
    order: np.ndarray  # from 0
    gaps: np.ndarray

    def applied(self, side: "Side") -> "Side":
        """Put in order what stands along a side, and add the tree and the gaps."""
        if self.tree is not None and side.tree_size:
            side = side._replace(tree=hclust_layout(nodes_of_tree(self.tree), self.order + 1, None))
        return side._replace(
            labels=None if side.labels is None else np.asarray(side.labels)[self.order],
            strips={name: rgba[self.order] for name, rgba in side.strips.items()},
            gaps=self.gaps,
        )


class SideOptions(NamedTuple):
    """The arguments for one `side`, which is "row" or "col"."""

    side: str
    cluster: Any
    distance: Any
    method: str
    callback: Callable[[Hclust, Any], Any] | None
    groups: Any
    gaps: Any

    @property
    def noun(self) -> str:
        return "row" if self.side == "row" else "column"

    def arrange(self, data: Matrix) -> Arrangement:
        """Order the rows of `data`."""
        count, argument = len(data.values), f"cluster_{self.side}s"
        if not pd.api.types.is_scalar(self.cluster):
            tree = self._checked(self.cluster, data, argument)
        elif as_flag(self.cluster, argument):
            tree = self._tree(data)
        else:
            return Arrangement(None, np.arange(count), self._given_gaps(count))
        order, gaps = tree.order - 1, np.empty(0, int)
        if is_given(self.groups):
            k = as_count(self.groups, f"invalid 'cutree_{self.side}s'", minimum=0)
            gaps = np.flatnonzero(np.diff(np.asarray(cutree(tree, k))[order])) + 1
        return Arrangement(tree, order, gaps)

    def _tree(self, data: Matrix) -> Hclust:
        phrase = "clustering method has to one form the list"
        method = match_option(self.method, (), phrase, in_full=("ward", *LINKAGES))
        if isinstance(self.distance, str):
            tree = hclust(self._distances(data), method, overwrite=True)
        else:
            _, size, labels = as_condensed(self.distance)
            self._check_objects(size, labels, data, f"clustering_distance_{self.side}s")
            tree = hclust(self.distance, method)
        if self.callback is None:
            return tree
        returned = self.callback(tree, data._replace(values=data.values.copy()).to_result())
        return self._checked(returned, data, "clustering_callback")

    def _distances(self, data: Matrix) -> Dist:
        name = match_option(self.distance, (), _NO_DISTANCE, in_full=("correlation", *METRICS))
        values = data.values
        self._refuse(np.isnan(values).all(1), data, "is all NA, or is constant and so unscalable")
        if name != "correlation":
            return dist(data.to_result(), name)
        flat = (values == values[:, :1]).all(1) | ~np.isfinite(values).all(1)
        self._refuse(flat, data, "is constant or not all finite, and so has no correlation")
        return get_dist(data.to_result(), "pearson")

    def _refuse(self, bad: np.ndarray, data: Matrix, cause: str) -> None:
        if bad.any():
            raise ValueError(
                f"NA/NaN/Inf in foreign function call: {self.noun} "
                f"{name_at(int(bad.argmax()), data.row_names)} {cause}; "
                f"drop such {self.noun}s ({bad.sum()} in all)"
            )

    def _checked(self, given: Any, data: Matrix, argument: str) -> Hclust:
        tree = as_hclust(given).checked()
        self._check_objects(len(tree.order), held(tree, "labels"), data, argument)
        return tree

    def _check_objects(self, count: int, labels: Any, data: Matrix, argument: str) -> None:
        if count != len(data.values):
            raise ValueError(
                f"'{argument}' gives {count} objects, but there are {len(data.values)} {self.noun}s"
            )
        if labels is not None:
            warn_if_reordered(pd.Series(0, index_of(labels)), data.row_names, argument)

    def _given_gaps(self, count: int) -> np.ndarray:
        phrase = "Gaps do not match with matrix size"
        gaps = as_numeric_vector(self.gaps if is_given(self.gaps) else [], phrase)
        if not np.isin(gaps, np.arange(count + 1)).all():
            raise ValueError(f"{phrase}: 'gaps_{self.side}' must hold positions up to {count}")
        return gaps.astype(int)
