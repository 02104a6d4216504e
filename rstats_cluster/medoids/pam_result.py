"""R's `pam` class and its summary."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector
from .._rbase.frames import r_dimnames
from .._rbase.printing.layout import matrix_text, vector_text
from .._rbase.printing.number_format import label_text
from .._rbase.printing.print_r import to_text
from .._rbase.shapes import Labels, Nested, Numbers, Part, Positions, Sizes
from ..transform.summary import summary
from ..validation.silhouette import silhouette_of_fit
from ..validation.silhouette_result import Silhouette
from .partition import MedoidPartition


class _Medoids(Numbers):
    """Rows of the data, or the labels of objects that are known by their dissimilarities."""

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if "p" in sizes or getattr(value, "ndim", 1) == 2:
            return super().read(value, name, sizes)
        return Labels("k").read(value, name, sizes)


class Pam(MedoidPartition):
    """A partition around k medoids.

    Attributes
    ----------
    medoids
        The medoids' rows of the data; or, from dissimilarities, their labels or positions.
    id_med
        The medoids' positions, from 1.
    clustering
        Each object's cluster, from 1.
    objective
        The mean dissimilarity to the nearest medoid after the "build" and "swap" phases.
    isolation
        For each cluster, "L*" if its diameter is below its separation, "L" if every member is
        nearer to all its fellows than to any outsider, and otherwise "no".
    clusinfo
        Each cluster's size, largest and mean dissimilarity to its medoid, diameter and separation.
    silinfo
        The silhouette's `widths`, `clus_avg_widths` and `avg_width`; None for one cluster.
    diss, data
        The dissimilarities and the data, standardised if asked, where they were kept.
    """

    r_class: ClassVar[tuple[str, ...]] = ("pam", "partition")
    r_names = (
        *("medoids", "id.med", "clustering", "objective", "isolation", "clusinfo", "silinfo"),
        *("diss", "call", "data"),
    )
    r_shapes = {
        "medoids": _Medoids("k", "p"),
        "id.med": Positions("k", of="n"),
        "objective": Numbers(None),
        "isolation": Part("k"),
        "silinfo": Nested("SilhouetteInfo", n="n", k="k", optional=True),
        "diss": Nested("Dist", n="n", optional=True),
    }

    id_med: np.ndarray
    objective: NamedVector
    isolation: pd.Series

    _summary: "PamSummary"

    def to_text(self, digits: int = 7) -> str:
        return "\n".join(self._opening_lines(digits) + self._closing_lines(digits, with_diss=False))

    def _opening_lines(self, digits: int) -> list[str]:
        return [
            "Medoids:",
            self._medoids_text(digits),
            "Clustering vector:",
            to_text(self.clustering, digits),
            "Objective function:",
            to_text(self.objective, digits),
        ]

    def _medoids_text(self, digits: int) -> str:
        medoids = np.asarray(self.medoids)
        if medoids.ndim == 1 and self.clustering.names is not None:
            medoids = np.array([label_text(label) for label in medoids], object)
        cells = np.column_stack(
            [self.id_med.astype(str) if medoids.dtype == object else self.id_med, medoids]
        )
        rows = columns = None
        if isinstance(self.medoids, pd.DataFrame):
            rows, columns = r_dimnames(self.medoids)
        headings = ["ID", *([""] * (cells.shape[1] - 1) if columns is None else columns)]
        return matrix_text(cells, rows, headings, digits)


class PamSummary(Pam):
    """The same components, printed in full."""

    r_class = ("summary.pam",)

    def to_text(self, digits: int = 7) -> str:
        lines = self._opening_lines(digits)
        lines += ["\nNumerical information per cluster:", to_text(self.clusinfo, digits)]
        lines.append("\nIsolated clusters:")
        for kind in ("L", "L*"):
            numbers = np.flatnonzero(np.asarray(self.isolation) == kind) + 1
            listed = (
                vector_text(numbers.astype(str), quote=False) if len(numbers) else "character(0)"
            )
            lines.append(f" {kind}-clusters: {listed}")
        lines += self._silhouette_lines(digits)
        return "\n".join(lines + self._closing_lines(digits, with_diss=True))


@summary.register
def _summarise(object: Pam) -> PamSummary:
    return PamSummary(**vars(object))


@silhouette_of_fit.register
def _silhouette(x: Pam, full: float, subset: Any) -> Silhouette:
    return x._stored_silhouette()
