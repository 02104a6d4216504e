"""R's `dissimilarity` class, which `daisy` returns, and its summary."""

from typing import Any, ClassVar

import numpy as np

from .._rbase.dist_object import Dist, checked_size
from .._rbase.numeric_summary import NumericSummary
from .._rbase.result import RList
from .._rbase.shapes import Count, Labels, Nested
from ..transform.summary import summarise_numbers, summary


class Dissimilarity(Dist):
    """A dist that records its `Metric` and, under Gower's coefficient, each column's type.

    `Types` holds A (asymmetric binary), S (symmetric binary), N (nominal), O (ordinal),
    I (interval) or T (ratio, ranked). `NA_message` is None unless some value is NA.
    """

    r_class: ClassVar[tuple[str, ...]] = ("dissimilarity", "dist")

    NA_message: str | None = None

    _summary: "DissimilaritySummary"

    def to_text(self, digits: int = 7, diag: bool | None = None, upper: bool | None = None) -> str:
        if self.Size is None:
            return super().to_text(digits)
        table = (
            super().to_text(digits, diag, upper) if checked_size(self) > 1 else "dissimilarity(0)"
        )
        return f"Dissimilarities :\n{table}\n\n{_footer(self.Metric, self.Types, self.Size)}"


class DissimilaritySummary(RList):
    """`summ` summarises the `n` values; the dissimilarity's attributes follow."""

    r_class = ("summary.dissimilarity",)
    r_names = ("summ", "n", "NA.message", "Labels", "Size", "Metric", "Types")
    r_shapes = {
        "summ": Nested("NumericSummary"),
        "n": Count(),
        "Size": Count(),
        "Types": Labels(None, optional=True),
    }

    summ: NumericSummary
    n: int
    NA_message: str
    Labels: np.ndarray
    Size: int
    Metric: str
    Types: np.ndarray

    def to_text(self, digits: int = 7) -> str:
        footer = _footer(self.get("Metric"), self.get("Types"), self.Size)
        return f"{self.n} dissimilarities, summarized :\n{self.summ.to_text(digits)}\n{footer}"


@summary.register
def _summarise(object: Dissimilarity, digits: int | None = None) -> Any:
    if object.Size is None:
        return summarise_numbers(object, digits)
    names = ("NA_message", "Labels", "Size", "Metric", "Types", "Diag", "Upper")
    attributes = {name: getattr(object, name) for name in names}
    return DissimilaritySummary(
        summ=summarise_numbers(object, 5 if digits is None else digits),
        n=len(object),
        **{name: value for name, value in attributes.items() if value is not None},
    )


def summary_text(diss: Dissimilarity, digits: int) -> str:
    """Summarise a fit's dissimilarities, where R rounds to `digits` and then prints as usual."""
    return summary(diss, None if digits == 7 else digits).to_text()


def _footer(metric: str | None, types: np.ndarray | None, size: int) -> str:
    listed = "" if types is None else f";  Types = {', '.join(map(str, types))} "
    return f"Metric :  {metric} {listed}\nNumber of objects : {size}"
