"""The plot of a `pvclust` result, and `pvrect`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Unpack

import numpy as np

from .._inputs.aliases import Number, Vector
from .._rbase.arguments import as_flag, as_number, match_option
from .._rbase.conditions import warn
from ..hierarchy.nodes import nodes_of_merge
from ..hierarchy.tree import Hclust, checked_merge
from ..stability.multiscale.msfit import P_VALUES
from ..stability.multiscale.pvpick import checked_fit, leaf_spans, match_comparison, picked_steps
from ..stability.multiscale.result import Pvclust
from . import draw
from .graphics import Colours, Graphics, LineTypes
from .tree_layout import hclust_layout
from .tree_methods import plot_hclust

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS: dict[str, Colours] = {"si": 4, "au": 2, "bp": 3, "edge": 8}
# A box passes its leaves by a third of their spacing and of R's margins, and just clears its fork.
_REACH, _LIFT = 1.08 / 3, 1 / 200


def plot_pvclust(
    self: Pvclust,
    print_pv: bool | str | Sequence[str] = True,
    print_num: bool = True,
    float: Number = 0.01,
    col_pv: Mapping[str, Colours] | Vector | None = None,
    cex_pv: Number = 0.8,
    font_pv: int | None = None,
    *,
    labels: Vector | Literal[False] | None = None,
    hang: Number = 0.1,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the tree, with each cluster's support in percent. The root holds the key.

    Parameters
    ----------
    print_pv
        Which of "si", "au" and "bp" to write. True means "au" and "bp".
    print_num
        Whether to write each merge's number below it.
    float
        How far the values stand above their fork, as a share of the plot's height.
    col_pv, cex_pv, font_pv
        Their colours, by the names "si", "au", "bp" and "edge" or in that order; size; and font.
    labels, hang, ax, graphics
        As in `Hclust.plot`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.pvclust(rs.data("mtcars"), nboot=100, iseed=1, quiet=True).plot()
    """
    tree, count = self.hclust, len(self.edges)
    notes = {name: [*map(_percent, self.edges[name][:-1]), name] for name in _shown(self, print_pv)}
    if as_flag(print_num, "print.num"):
        notes["edge"] = [*map(str, range(1, count)), "edge #"]
    colours = _colours(col_pv)
    style = draw.NoteStyle.checked(cex_pv, font_pv, as_number(float, "invalid 'float'"))
    titles: Graphics = {
        "main": "Cluster dendrogram with p-values (%)",
        "sub": f"Cluster method: {tree.method}",
        "xlab": f"Distance: {tree.dist_method}" if tree.get("dist.method") else False,
    }
    ax = plot_hclust(tree, labels, as_number(hang, "invalid 'hang'"), ax=ax, **titles | graphics)

    places = {"si": "far left" if "au" in notes else "left", "au": "left", "bp": "right"}
    draw.fork_notes(
        ax,
        np.c_[_fork_positions(tree), tree.height],
        {places.get(name, "below"): (texts, colours[name]) for name, texts in notes.items()},
        style,
    )
    return ax


def _fork_positions(tree: Hclust) -> np.ndarray:
    """Return where the plot puts each merge. With the steps for heights, the forks sort by them."""
    merge = checked_merge(tree)
    layout = hclust_layout(nodes_of_merge(merge, np.arange(len(merge)), None), tree.order, None)
    forks = ~layout.nodes.is_leaf
    return layout.x[forks][layout.y[forks].argsort()]


def _percent(p: float) -> str:
    return "" if np.isnan(p) else f"{100 * p:.0f}"


def _shown(fit: Pvclust, print_pv: bool | str | Sequence[str]) -> list[str]:
    if np.asarray(print_pv).dtype.kind not in "UO":
        return ["au", "bp"] if as_flag(print_pv, "print.pv") else []
    known = [name for name in P_VALUES if name in fit.edges]
    return [match_option(name, known, "invalid 'print.pv'") for name in np.ravel(print_pv).tolist()]


def _colours(col_pv: Mapping[str, Colours] | Vector | None) -> dict[str, np.ndarray]:
    if col_pv is None or isinstance(col_pv, Mapping):
        given = dict(col_pv or {})
    else:
        rows = draw.colours(col_pv)
        # Scripts from before si give three colours.
        names = list(_COLOURS)[len(rows) == 3 :]
        given = dict(zip(names, np.resize(rows, (len(names), 1, 4)), strict=True))
    for name in given:
        match_option(name, (), "invalid name in 'col.pv'", in_full=list(_COLOURS))
    return {name: draw.colours(colour)[0] for name, colour in (_COLOURS | given).items()}


def pvrect(
    x: Pvclust,
    alpha: Number = 0.95,
    pv: str = "au",
    type: str = "geq",
    max_only: bool = True,
    border: Colours | None = None,
    *,
    lty: LineTypes = 1,
    lwd: float = 1,
    ax: Axes | None = None,
) -> None:
    """Draw a box around each cluster that `pvpick` finds, on the plotted tree.

    Parameters
    ----------
    border
        The boxes' colour. By default, that in which the plot writes `pv`.
    lty, lwd
        The kind and width of their lines.
    ax
        By default, the axes of the last tree drawn in the current figure.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.pvclust(rs.data("mtcars"), nboot=100, iseed=1, quiet=True)
    >>> ax = fit.plot()
    >>> rs.pvrect(fit, alpha=0.95)
    """
    x = checked_fit(x)
    steps = picked_steps(x, alpha, pv, type, max_only)[::-1]
    if match_comparison(type) == "lt":
        warn('R differs: its pvrect takes "lt" for "gt"')
    colour = draw.colours(_COLOURS.get(pv, 2) if border is None else border)
    line = draw.Par({"lty": lty, "lwd": lwd}).line
    edges = np.transpose(leaf_spans(x)) + np.array([1 - _REACH, 1 + _REACH])
    tops = x.hclust.height + np.ptp([0, *x.hclust.height]) * _LIFT
    for step in steps:
        draw.tree_boxes(ax, edges[[step]], tops[step], colour, **line)
