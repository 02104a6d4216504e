"""R's `partition` class: what the results of `pam`, `clara` and `fanny` share."""

from typing import Any

import numpy as np
import pandas as pd

from .. import plotting
from .._rbase.arrays import NamedVector
from .._rbase.frames import axis_names
from .._rbase.lazy_method import lazy_method
from .._rbase.names import numbered
from .._rbase.printing.number_format import label_text
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Clusters, Numbers, OrDistances, Text
from ..distance.dissimilarity import Dissimilarity, summary_text
from ..validation.silhouette_result import COLUMNS, Silhouette


class SilhouetteInfo(RList):
    """The silhouette's rows, sorted by cluster and width, and their averages."""

    r_names = ("widths", "clus.avg.widths", "avg.width")
    r_shapes = {
        "widths": Numbers("n", 3, columns=COLUMNS),
        "clus.avg.widths": Numbers("k"),
        "avg.width": Numbers(),
    }

    widths: pd.DataFrame
    clus_avg_widths: np.ndarray
    avg_width: float


class Partition(RList):
    """A cluster for each object, and the silhouette of those clusters."""

    r_shapes = {
        "clustering": Clusters("n", of="k", named=True),
        "data": OrDistances(Numbers("n", "p", optional=True)),
        "call": Text(optional=True),
    }

    clustering: NamedVector
    silinfo: SilhouetteInfo | None
    diss: Dissimilarity | None
    call: str
    data: pd.DataFrame | np.ndarray

    _prediction: NamedVector

    plot = lazy_method(lambda: plotting.plot_partition)

    def _stored_silhouette(self) -> Silhouette:
        if self.get("silinfo") is None:
            raise ValueError(
                "invalid partition object: a silhouette needs at least 2 clusters, and a fit made"
                " without cluster_only"
            )
        widths = self["silinfo"]["widths"]
        return Silhouette(
            np.array(widths),
            row_names=numbered(axis_names(widths, 0), len(widths)),
            Ordered=True,
            call=self.call,
        )

    def _silhouette_lines(self, digits: int) -> list[str]:
        if (silinfo := self.get("silinfo")) is None:
            return []
        return [
            "\nSilhouette plot information:",
            to_text(silinfo.widths, digits),
            "Average silhouette width per cluster:",
            to_text(silinfo.clus_avg_widths, digits),
            "Average silhouette width of total data set:",
            to_text(silinfo.avg_width, digits),
        ]

    def _closing_lines(self, digits: int, *, with_diss: bool) -> list[str]:
        lines = []
        if with_diss and self.diss is not None:
            lines += ["", summary_text(self.diss, digits)]
        return [*lines, "\nAvailable components:", to_text(self.keys())]

    def _parts_in_r(self) -> dict[str, Any]:
        """These hold labels, which R has as text, if the objects have any, and else positions."""
        if getattr(self.get("clustering"), "names", None) is None:
            return {}
        return {
            name: np.array([*map(label_text, self[name])], object)
            for name in ("medoids", "sample")
            if name in self and np.ndim(self[name]) == 1
        }


class MedoidPartition(Partition):
    """Clusters around medoids."""

    r_shapes = {"clusinfo": Numbers("k", None, columns=("size", "max_diss"))}

    medoids: pd.DataFrame | np.ndarray
    clusinfo: pd.DataFrame
