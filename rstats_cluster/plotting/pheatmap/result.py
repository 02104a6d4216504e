"""What `pheatmap` returns."""

import math
from typing import Any

import pandas as pd

from ..._rbase.drawn import Drawn
from ..._rbase.shapes import Nested, Sizes
from ...centroids.result import Kmeans
from ...hierarchy.tree import Hclust


class _NestedOrNA(Nested):
    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        is_na = isinstance(value, float) and math.isnan(value)
        return value if is_na else super().read(value, name, sizes)


class Pheatmap(Drawn):
    """The trees of the rows and columns, the `kmeans` fit, and the `figure`.

    As in R, what was not computed is NaN.
    """

    r_class = ("pheatmap",)
    r_names = ("tree_row", "tree_col", "kmeans")
    r_optional = ("gtable",)
    r_shapes = {
        "tree_row": _NestedOrNA("Hclust"),
        "tree_col": _NestedOrNA("Hclust"),
        "kmeans": _NestedOrNA("Kmeans"),
    }

    tree_row: Hclust | float
    tree_col: Hclust | float
    kmeans: Kmeans | float

    def _parts_in_r(self) -> dict[str, Any]:
        absent = [name for name in self.r_names if isinstance(self.get(name), float)]
        return dict.fromkeys(absent, pd.array([None], "boolean"))  # R's NA is logical
