"""R's `partition` class: what the results of `pam` and `clara` share."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from ..distance.dissimilarity import Dissimilarity
from ..transform.summary import summary
from ..validation.silhouette_result import Silhouette


class SilhouetteInfo(RList):
    """The silhouette's rows, sorted by cluster and width, and their averages."""

    r_names = ("widths", "clus.avg.widths", "avg.width")

    widths: pd.DataFrame
    clus_avg_widths: np.ndarray
    avg_width: float


class Partition(RList):
    """Clusters around medoids."""

    medoids: Any
    clustering: NamedVector
    clusinfo: pd.DataFrame
    silinfo: SilhouetteInfo | None
    diss: Dissimilarity | None
    call: str
    data: Any

    def plot(
        self,
        which_plots: Any = None,
        *,
        nmax_lab: int = 40,
        max_strlen: int = 5,
        data: Any = None,
        dist: Any = None,
        main: str | None = None,
        ax: Any = None,
        **style: Any,
    ) -> Any:
        """Draw the `clusplot` (1), the silhouette (2), or by default those that the fit allows.

        `data` or `dist` supplies what the fit did not keep, and `style` goes to `clusplot`. One
        plot returns its Axes; two are drawn side by side, or on a pair given as `ax`, and return
        both.

        Examples
        --------
        >>> import rstats_cluster as rs
        >>> left, right = rs.pam(rs.data("ruspini"), 4).plot()
        """
        from ..plotting.canvas import SIDE, new_figure
        from ..plotting.clusplot import clusplot

        if which_plots is None:
            kept = (data, dist, self.get("data"), None if "sample" in self else self.diss)
            which_plots = [1] * any(each is not None for each in kept)
            which_plots += [2] * (self.get("silinfo") is not None or not which_plots)
        chosen = np.ravel(which_plots).tolist()
        if not chosen or not set(chosen) <= {1, 2}:
            raise ValueError(f"'which_plots' must be 1, 2 or both, not {which_plots!r}")
        widths = self._stored_silhouette() if 2 in chosen else None
        if ax is None and len(chosen) > 1:
            ax = new_figure(len(chosen) * SIDE, SIDE).subplots(1, len(chosen))
        if np.size(ax) != len(chosen):
            raise ValueError(f"'ax' must hold {len(chosen)} Axes, or 'which_plots' choose one plot")
        fit = self if data is None else type(self)(**vars(self) | {"data": data})
        drawn = [
            widths.plot(nmax_lab, max_strlen, main, ax=each)
            if number == 2 and widths is not None
            else clusplot(fit, dist=dist, main=main, ax=each, **style)
            for number, each in zip(chosen, np.ravel(ax), strict=True)
        ]
        return drawn[0] if len(drawn) == 1 else tuple(drawn)

    def _stored_silhouette(self) -> Silhouette:
        if self.get("silinfo") is None:
            raise ValueError("invalid partition object: a silhouette needs at least 2 clusters")
        widths = self["silinfo"]["widths"]
        return Silhouette(
            np.array(widths), row_names=np.array(widths.index), Ordered=True, call=self.call
        )

    def _closing_lines(self, digits: int, *, with_diss: bool) -> list[str]:
        lines = []
        if with_diss and self.diss is not None:
            lines += ["", summary(self.diss).to_text(digits)]
        return [*lines, "\nAvailable components:", to_text(self.keys())]
