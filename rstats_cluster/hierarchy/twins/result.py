"""R's `agnes` and `diana` classes, their summaries, and their conversion to `hclust`."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ... import plotting
from ..._rbase.arrays import label_array
from ..._rbase.conditions import warn
from ..._rbase.lazy_method import lazy_method
from ..._rbase.printing.layout import vector_text
from ..._rbase.printing.number_format import format_number, label_text
from ..._rbase.printing.print_r import to_text
from ..._rbase.result import RList
from ..._rbase.shapes import Labels, Nested, Numbers, OrDistances, Part, Permutation, Text
from ...distance.dissimilarity import Dissimilarity, summary_text
from ...distance.objects import Objects
from ...transform.summary import summarise_numbers, summary
from ..conversion import as_hclust
from ..tree import Hclust, Merge
from .banner import Shape, gaps_closed

_ROUNDING = 1e-12


class _Components(RList):
    """What the trees and their summaries hold, and the pieces of their printouts."""

    r_shapes = {
        "merge": Merge(),
        "height": Numbers("n-1", full=True),
        "order": Permutation("n"),
        "order.lab": Labels("n", optional=True),
        "diss": Nested("Dist", n="n", optional=True),
        "data": OrDistances(Part("n", None, optional=True)),
        **dict.fromkeys(("method", "call"), Text(optional=True)),
    }

    order: np.ndarray
    height: np.ndarray
    merge: np.ndarray
    diss: Dissimilarity | None
    call: str
    order_lab: np.ndarray
    data: pd.DataFrame | np.ndarray

    def _order_text(self) -> str:
        labels = self.get("order.lab")
        names = self.order if labels is None else [label_text(label) for label in labels]
        return f"Order of objects:\n{vector_text(names, quote=False)}"

    def _merge_text(self) -> str:
        return f"Merge:\n{to_text(self.merge)}"

    def _height_text(self, digits: int) -> str:
        return f"Height:\n{to_text(self.height, digits)}"

    def _agnes_text(self, digits: int) -> str:
        coefficient = format_number(self["ac"], digits)
        return f" {self.call} \nAgglomerative coefficient:  {coefficient} \n{self._order_text()}"

    def _diana_text(self, digits: int) -> str:
        tree = f"{self._merge_text()}\n{self._order_text()}\n{self._height_text(digits)}"
        return f"{tree}\nDivisive coefficient:\n{to_text(self['dc'], digits)}"

    def _diss_lines(self, digits: int) -> list[str]:
        return [] if (diss := self.get("diss")) is None else ["", summary_text(diss, digits)]

    def _with_components(self, *lines: str) -> str:
        return "\n".join([*lines, "\nAvailable components:", to_text(self.keys())])


class Twins(_Components):
    """A tree from `agnes` or `diana`.

    Attributes
    ----------
    order, order_lab
        The objects from left to right, counted from 1, and their labels if they have any.
    height
        The height that joins each object in `order` to the next, so it is not sorted.
    merge
        What each step joined: −i is object i, and j > 0 is the result of step j.
    diss, data
        The dissimilarities and the data, standardised if asked, where they were kept.
    """

    plot = lazy_method(lambda: plotting.plot_twins)

    def to_scipy(self) -> np.ndarray:
        """Return SciPy's linkage matrix, as `Hclust.to_scipy` does."""
        return as_hclust(self).to_scipy()


class Agnes(Twins):
    """An agglomerative tree, with its coefficient `ac` and its `method`. See `Twins`."""

    r_class: ClassVar[tuple[str, ...]] = ("agnes", "twins")
    r_names = ("order", "height", "ac", "merge", "diss", "call", "method", "order.lab", "data")
    r_shapes = {"ac": Numbers()}

    ac: float
    method: str

    _summary: "AgnesSummary"

    def to_text(self, digits: int = 7) -> str:
        heights = summarise_numbers(self.height).to_text(digits)
        return self._with_components(
            f"Call:\t{self._agnes_text(digits)}", "Height (summary):", heights
        )


class Diana(Twins):
    """A divisive tree, with its coefficient `dc`. See `Twins`."""

    r_class: ClassVar[tuple[str, ...]] = ("diana", "twins")
    r_names = ("order", "height", "dc", "merge", "diss", "call", "order.lab", "data")
    r_shapes = {"dc": Numbers()}

    dc: float

    _summary: "DianaSummary"

    def to_text(self, digits: int = 7) -> str:
        return self._with_components(self._diana_text(digits))


class AgnesSummary(_Components):
    """The components of an `Agnes`, printed in full."""

    r_class = ("summary.agnes",)
    r_names = Agnes.r_names
    r_shapes = {"ac": Numbers()}

    def to_text(self, digits: int = 7) -> str:
        return self._with_components(
            "Object of class 'agnes' from call:",
            self._agnes_text(digits),
            self._merge_text(),
            self._height_text(digits),
            *self._diss_lines(digits),
        )


class DianaSummary(_Components):
    """The components of a `Diana`, printed with a summary of the dissimilarities."""

    r_class = ("summary.diana",)
    r_names = Diana.r_names
    r_shapes = {"dc": Numbers()}

    def to_text(self, digits: int = 7) -> str:
        return self._with_components(self._diana_text(digits), *self._diss_lines(digits))


def optional_components(objects: Objects, shape: Shape, keep_data: Any) -> dict[str, Any]:
    """Return `order_lab` and `data`, each only where R has it."""
    labels = objects.diss.Labels
    components = {
        "order_lab": None if labels is None else labels[shape.order - 1],
        "data": objects.kept_data(keep_data),
    }
    return {name: value for name, value in components.items() if value is not None}


@summary.register
def _(object: Agnes, digits: int | None = None) -> AgnesSummary:
    return AgnesSummary(**vars(object))


@summary.register
def _(object: Diana, digits: int | None = None) -> DianaSummary:
    return DianaSummary(**vars(object))


@as_hclust.register
def _(x: _Components) -> Hclust:
    x = x.checked()
    labels = x.get("order.lab")
    return Hclust(
        merge=np.array(x.merge),
        height=_heights_by_step(x),
        order=np.array(x.order),
        labels=None if labels is None else label_array(labels)[np.argsort(x.order)],
        call=x.get("call"),
        method=x.get("method", np.nan),
        dist_method=getattr(x.get("diss"), "Metric", None),
    )


def _heights_by_step(tree: _Components) -> np.ndarray:
    """R sorts the heights, which is right unless a later merge is lower than an earlier one."""
    ascending = np.sort(tree.height)
    if tree.get("method") not in ("flexible", "gaverage"):
        return ascending
    heights = np.asarray(tree.height)[gaps_closed(tree.order, tree.merge)]
    if np.allclose(heights, ascending, _ROUNDING, 0):
        return ascending
    warn("R differs: the tree has inversions, and R sorts the heights away from their merges")
    return heights
