"""R's `hcut` and `eclust` classes: the result of a method, with more components after its own."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from ..._rbase.arithmetic.sums import r_mean
from ..._rbase.arrays import NamedVector
from ..._rbase.drawn import WithPlots
from ..._rbase.frames import labelled_frame, r_dimnames
from ..._rbase.names import held
from ..._rbase.printing.number_format import label_text
from ..._rbase.result import RList
from ..._rbase.shapes import Clusters, Count, Nested, Numbers, OrDistances, Part
from ...centroids.result import Kmeans
from ...hierarchy.tree import Hclust
from ...hierarchy.twins.result import Agnes, Diana
from ...medoids.clara_result import Clara
from ...medoids.fuzzy.result import Fanny
from ...medoids.pam_result import Pam
from ...medoids.partition import SilhouetteInfo
from ...transform.summary import summary
from ...validation.gap.result import ClusGap
from ...validation.silhouette_result import COLUMNS, Silhouette, sortSilhouette

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class ClusterSilhouettes(SilhouetteInfo):
    """A `SilhouetteInfo` as factoextra makes it, in which the "cluster" column is a factor."""

    r_shapes = {"widths": Part("n", 3)}  # type: ignore[dict-item]
    r_storage = {"widths": "data.frame"}

    @classmethod
    def of(cls, widths: Silhouette) -> Self:
        clusters, neighbours, values = np.array(widths := sortSilhouette(widths)).T
        numbers, starts, codes = np.unique(clusters, return_index=True, return_inverse=True)
        factor = pd.Categorical.from_codes(codes, numbers.astype(int), validate=False)
        columns = dict(zip(COLUMNS, (factor, neighbours, values), strict=True))
        return cls(
            widths=labelled_frame(columns, held(widths, "row_names")),
            clus_avg_widths=np.array([r_mean(each) for each in np.split(values, starts[1:])]),
            avg_width=r_mean(values),
        )

    def _parts_in_r(self) -> dict[str, Any]:
        """R holds the row numbers as text."""
        names = r_dimnames(self.widths)[0] if isinstance(self.widths, pd.DataFrame) else None
        return (
            {} if names is None else {"widths": self.widths.set_axis(list(map(label_text, names)))}
        )

    def _adopt_parts(self) -> None:
        if isinstance(widths := self.get("widths"), pd.DataFrame) and "cluster" in widths:
            widths["cluster"] = pd.to_numeric(widths["cluster"].astype(str)).astype("category")


class _Assessed(RList):
    r_storage = {"nbclust": "double", "data": "data.frame"}
    r_shapes = {
        "nbclust": Count(),
        "silinfo": Nested("SilhouetteInfo", n="n", optional=True),
        "data": OrDistances(Part("n", None)),
    }

    nbclust: int
    silinfo: ClusterSilhouettes | None
    data: Any  # a frame, an array or a dist


class Hcut(_Assessed):
    """A tree, which serves wherever one of its kind does, and the groups that it was cut into.

    Attributes
    ----------
    cluster, nbclust, size
        Each object's group, from 1; the count of groups; and their sizes.
    silinfo
        The silhouette's `widths`, `clus_avg_widths` and `avg_width`, if there is one.
    data
        The data, scaled if asked, or the dist that was given.
    """

    r_shapes = {"cluster": Clusters("n", of="k", named=True), "size": Numbers("k")}

    cluster: NamedVector
    size: np.ndarray


class Eclust(_Assessed, WithPlots):
    """The result of a method, which serves wherever one of its kind does, and these besides.

    Attributes
    ----------
    nbclust, silinfo, data
        As in `Hcut`.
    clust_plot
        The axes of `fviz_cluster`, if it was drawn. Pickles and RDS files hold None in its place.
    gap_stat
        The result of `clusGap`, if that chose the count.
    """

    r_plots = ("clust_plot",)
    r_shapes = {"gap_stat": Nested("ClusGap", optional=True)}

    clust_plot: "Axes | None"
    gap_stat: ClusGap


class HcutHclust(Hcut, Hclust):
    """An `Hcut` that is an `Hclust`."""

    r_class: ClassVar[tuple[str, ...]] = ("hclust", "hcut")


class HcutAgnes(Hcut, Agnes):
    """An `Hcut` that is an `Agnes`."""

    r_class: ClassVar[tuple[str, ...]] = (*Agnes.r_class, "hcut")


class HcutDiana(Hcut, Diana):
    """An `Hcut` that is a `Diana`."""

    r_class: ClassVar[tuple[str, ...]] = (*Diana.r_class, "hcut")


class EclustHclust(Eclust, HcutHclust):
    """An `Eclust` that is an `HcutHclust`."""

    r_class = (*HcutHclust.r_class, "eclust")


class EclustAgnes(Eclust, HcutAgnes):
    """An `Eclust` that is an `HcutAgnes`."""

    r_class = (*HcutAgnes.r_class, "eclust")


class EclustDiana(Eclust, HcutDiana):
    """An `Eclust` that is an `HcutDiana`."""

    r_class = (*HcutDiana.r_class, "eclust")


class EclustKmeans(Eclust, Kmeans):
    """An `Eclust` that is a `Kmeans`."""

    r_class = ("kmeans", "eclust")


class EclustPam(Eclust, Pam):  # type: ignore[misc]
    """An `Eclust` that is a `Pam`."""

    r_class = (*Pam.r_class, "eclust")


class EclustClara(Eclust, Clara):  # type: ignore[misc]
    """An `Eclust` that is a `Clara`. Its silhouette covers all rows."""

    r_class = (*Clara.r_class, "eclust")


class EclustFanny(Eclust, Fanny):  # type: ignore[misc]
    """An `Eclust` that is a `Fanny`."""

    r_class = (*Fanny.r_class, "eclust")


@summary.register
def _summarise(object: EclustPam | EclustClara | EclustFanny) -> RList:
    """That of the method, which cannot hold a plot."""
    method = type(object).__bases__[-1]
    return summary(method(**vars(object) | object._without_plots()))
