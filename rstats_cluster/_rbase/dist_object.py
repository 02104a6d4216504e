"""R's `dist` class: the lower triangle of a distance matrix, with its attributes."""

import math
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from . import notebook
from .arguments import as_flag
from .arrays import RArray, label_array
from .conditions import warn
from .names import NamesInR, held
from .printing.layout import lower_triangle_text
from .printing.number_format import format_numbers
from .printing.print_r import to_text
from .shapes import Labels, Sizes, Text

_CORNER = 10  # the most objects in a short view


class Dist(RArray):
    """Distances for the pairs (1,2), (1,3), …, (2,3), …, which is also SciPy's condensed order.

    R's attributes are Python attributes, None where R has none. Elementwise arithmetic keeps
    them; slices and reductions are plain NumPy values.
    """

    r_class: ClassVar[tuple[str, ...]] = ("dist",)
    _printed_diagonal: ClassVar[float] = 0
    r_shapes = {
        "method": Text(optional=True),
        "Metric": Text(optional=True),
        "Types": Labels(None, optional=True),
    }

    Size: int | None = None
    Labels = NamesInR()
    Diag: bool | None = None
    Upper: bool | None = None
    method: str | None = None
    p: float | None = None
    maxdist: float | None = None  # the largest that `vegdist`'s method can give, or NaN
    Metric: str | None = None
    Types: np.ndarray | None = None
    call: str | None = None

    def __setattr__(self, attribute: str, value: Any) -> None:
        is_labels = attribute == "Labels" and value is not None
        super().__setattr__(attribute, label_array(value) if is_labels else value)

    def _like(self, values: np.ndarray) -> Any:
        # As in R, a comparison gives a plain logical vector.
        return super()._like(values) if values.dtype.kind in "fiu" else values

    def _take_missing_attributes(self, operands: tuple[Any, ...]) -> None:
        super()._take_missing_attributes(operands)
        labels = [each.Labels for each in operands if isinstance(each, Dist)]
        if len(labels) == 2 and all(each is not None for each in labels):
            first, second = (np.asarray(each).tolist() for each in labels)
            if first != second and set(first) == set(second):
                warn(
                    "the distances name their objects in another order, but are combined by "
                    "position as in R; to match by name, reindex their as_matrix() first"
                )

    def to_text(self, digits: int = 7, diag: bool | None = None, upper: bool | None = None) -> str:
        """Return what R prints. `diag` and `upper` stand in for `Diag` and `Upper`."""
        if self.Size is None:
            return to_text(np.asarray(self), digits)
        size = checked_size(self)
        diag = bool(self.Diag) if diag is None else as_flag(diag, "diag")
        upper = bool(self.Upper) if upper is None else as_flag(upper, "upper")
        values, diagonal = np.asarray(self, float), self._printed_diagonal
        return lower_triangle_text(values, size, self.Labels, diag, upper, digits, diagonal)

    def _fitted(self, sizes: Sizes) -> Self:
        if self.Size is not None:
            sizes["n"] = checked_size(self), "Size"
        return super()._fitted(sizes)

    def _parts_in_r(self) -> dict[str, Any]:
        is_na = self.maxdist is not None and pd.isna(self.maxdist) is True
        return {"maxdist": pd.array([None], "boolean")} if is_na else {}

    def _short_text(self) -> str:
        if self.Size is None or self.Size <= _CORNER:
            return super()._short_text()
        corner = self._corner(self.Size)
        return f"{notebook.shortened(lambda: corner.to_text(4))}\n{self._caption(self.Size)}"

    def _short_html(self) -> str:
        if self.Size is None or self.Size < 2:
            return super()._short_html()
        corner, side = self._corner(self.Size), min(self.Size, _CORNER)
        cells = np.full((side, side), "", object)
        cells.T[np.triu_indices(side, 1)] = format_numbers(np.asarray(corner, float), 4)
        axis = notebook.axis_of(corner.Labels, side)
        table = pd.DataFrame(cells, axis, axis).iloc[1:, :-1]
        return notebook.table_html(table, self._caption(self.Size))

    def _corner(self, size: int) -> "Dist":
        """Return the distances among the first few objects."""
        side = min(size, _CORNER)
        early, late = np.triu_indices(side, 1)
        values = self[early * (2 * size - early - 1) // 2 + late - early - 1]
        return Dist(values, Size=side, Labels=None if self.Labels is None else self.Labels[:side])

    def _caption(self, size: int) -> str:
        measure = f" ({name})" if (name := self.method or self.Metric) else ""
        part = f": the first {_CORNER} are shown" if size > _CORNER else ""
        return f"{self.r_class[0]} of {size:,} objects{measure}{part}"


def pair_count(size: int) -> int:
    return size * (size - 1) // 2


def object_count(pairs: int) -> int:
    """Invert `pair_count`, rounding down."""
    return (1 + math.isqrt(1 + 8 * pairs)) // 2


def checked_size(d: np.ndarray) -> int:
    """Return how many objects a condensed vector compares, once its attributes are found to fit."""
    size = getattr(d, "Size", None)
    if size is None:
        size = object_count(d.size)
    if not isinstance(size, int | np.integer) or size < 0:
        raise ValueError(f"invalid dissimilarities: 'Size' is {size!r}, not a count of objects")
    size = int(size)
    if d.shape != (pair_count(size),):
        raise ValueError(
            f"dissimilarities of improper length: {size} objects make {pair_count(size)} pairs, "
            f"but there are {d.size} values for this 'Size'"
        )
    labels = held(d, "Labels")
    if labels is not None and len(labels) != size:
        raise ValueError(f"invalid dissimilarities: {len(labels)} 'Labels' for {size} objects")
    return size
