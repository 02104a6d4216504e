"""factoextra's `fviz_silhouette`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from ..._inputs.matrices import as_numeric_matrix
from ..._rbase.arguments import as_flag
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.arithmetic.sums import r_mean
from ..._rbase.frames import axis_names
from ..._rbase.names import held, numbered
from ..._rbase.printing.number_format import label_text
from ..._rbase.result_base import checked
from ...stability.one_step.results import ClusterSilhouettes
from ...transform.print_r import print_r
from ...validation.silhouette_result import COLUMNS, Silhouette
from .. import draw
from .look import Ggpar, Look, class_in_r

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .look import DataAxes

_HEIGHT, _LABEL_ROOM = 5, 0.3


def fviz_silhouette(
    sil_obj: Silhouette | Mapping[str, Any],
    label: bool = False,
    print_summary: bool = True,
    *,
    ax: Axes | None = None,
    **ggpar: Unpack[Ggpar],
) -> DataAxes:
    """Draw each object's silhouette width as a bar, and their mean as a dashed line.

    Parameters
    ----------
    sil_obj
        A silhouette, or a result of `pam`, `clara` (its best sample), `fanny`, `hcut` or `eclust`.
    label
        Whether to name the objects.
    print_summary
        Whether to print each cluster's size and mean width.
    ggpar
        `palette`, `ggtheme`, `legend`, titles and limits, as for `fviz_cluster`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.fviz_silhouette(rs.pam(rs.data("ruspini"), 2), palette="jco")
      cluster size ave.sil.width
    1       1   35          0.58
    2       2   40          0.59
    """
    info, label = ClusterSilhouettes.of(_silhouette(sil_obj)), as_flag(label, "label")
    data, clusters = info.widths, info.widths["cluster"].array
    names = list(map(label_text, axis_names(data, 0)))  # type: ignore[arg-type]
    data["name"] = pd.Categorical(names, list(dict.fromkeys(names)))
    widths, sizes = data["sil_width"].to_numpy(), np.bincount(clusters.codes)
    mean = r_mean(widths)
    title = f"Clusters silhouette plot \n Average silhouette width: {r_round(mean, 2):g}"
    look = Look(ggpar, main=title, ylab="Silhouette width Si", ggtheme="grey")
    rgba = look.colours(len(sizes))
    if as_flag(print_summary, "print_summary"):
        means, numbers = r_round(info.clus_avg_widths, 2), clusters.categories
        print_r(pd.DataFrame({"cluster": numbers, "size": sizes, "ave.sil.width": means}, numbers))

    ax = draw.axes_for(ax, height=_HEIGHT)
    draw.polygons(ax, _stairs(widths, sizes), rgba, 0)
    ax.axhline(mean, color="red", linewidth=draw.line_width(1.5), linestyle=draw.dashes(2)[0])
    low = min(0, widths.min())
    bottom, top = draw.padded(low, 1)
    ax.set(xlim=(0, len(widths) + 1), ylim=(bottom - _LABEL_ROOM * label * (top - low), top))
    ticks = np.arange(-1, 1.1, 0.25)
    ax.set(xticks=[], yticks=ticks[ticks >= bottom])
    if label:
        draw.EdgeLabels(ax, names, np.arange(1.0, len(names) + 1), low, "bottom", cex=0.9)
    draw.cluster_key(ax, clusters.categories, rgba, look.par)
    return look.finish(ax, data)


def _silhouette(given: Any) -> Silhouette:
    if isinstance(given, Silhouette):
        names = numbered(held(given.checked(), "row_names"), len(given))
        return Silhouette(np.asarray(given), row_names=names, Ordered=False)
    if not (isinstance(given, Mapping) and {"silinfo", "nbclust", "membership"} & {*given}):
        raise TypeError(
            f"Don't support an oject of class {class_in_r(given)[0]}: pass silhouette(fit, dist(x))"
        )
    if (info := checked(given).get("silinfo")) is None:
        raise ValueError("the fit has no silhouette, which needs from 2 to n − 1 clusters")
    values, rows, _ = as_numeric_matrix(info["widths"][list(COLUMNS)].astype(float))
    return Silhouette(values, row_names=numbered(rows, len(values)), Ordered=False)


def _stairs(widths: np.ndarray, sizes: np.ndarray) -> list[np.ndarray]:
    """One outline holds all the bars of a cluster, which stand at 1…n."""
    outlines = []
    for rows in np.split(np.arange(len(widths)), sizes.cumsum()[:-1]):
        sides = np.repeat(np.r_[rows, rows[-1] + 1] + 0.5, 2)
        outlines.append(np.c_[sides, np.r_[0, np.repeat(widths[rows], 2), 0]])
    return outlines
