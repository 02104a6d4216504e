"""R's `bannerplot` and `pltree`, and the `plot` methods of `agnes`, `diana` and `mona`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, Unpack

import numpy as np

from .._inputs.aliases import Numbers, Vector
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_count, as_flag
from .._rbase.arithmetic.rounding import r_round
from .._rbase.printing.number_format import format_number
from ..hierarchy.conversion import as_hclust
from ..hierarchy.tree import as_labels
from . import draw
from .graphics import Graphics, Panels, Title, shared
from .tree_methods import plot_hclust

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..hierarchy.monothetic.mona import Mona
    from ..hierarchy.twins.result import Twins

# With more bars, lines between them would hide the bars themselves.
_MOST_PARTED_BARS = 100


def bannerplot(
    x: Twins,
    *,
    fromLeft: bool = True,
    labels: Vector | None = None,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw a bar between each two neighbours in a tree's order, over the heights that join them.

    Parameters
    ----------
    x
        A result of `agnes` or `diana`.
    fromLeft
        Whether heights grow to the right, as suits `agnes`, or to the left.
    labels, nmax_lab, max_strlen
        The objects' labels from top to bottom; the most objects to label; the letters to keep,
        if those tell them apart.
    graphics
        R's graphical arguments. `col` holds the colours of the bars and of the rest.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.bannerplot(rs.agnes([0, 7, 1, 9])).get_xlim() == (0, 7.5)
    True
    """
    if "twins" not in getattr(x, "r_class", ()):
        raise TypeError(f"a banner needs the result of agnes() or diana(), not {type(x).__name__}")
    x = x.checked()
    names = _ordered_names(x) if labels is None else list(labels)  # type: ignore[arg-type]
    if len(names) != len(x["order"]):
        raise ValueError(f"invalid 'labels': got {len(names)} for {len(x['order'])} objects")
    labelled, max_strlen = _naming(len(names), nmax_lab, max_strlen)
    fromLeft = as_flag(fromLeft, "fromLeft")
    heights = as_numeric_vector(x["height"], "'height' must be numeric")
    par = draw.Par({"xlab": "Height", **graphics}, col=(2, 0))
    ax = _draw_banner(ax, heights, fromLeft, par)
    if labelled:
        draw.name_rows(ax, np.arange(1, len(names) + 1), names, max_strlen, par)
    return ax


def _ordered_names(fit: Twins | Mona) -> np.ndarray:
    return fit["order" if fit.get("order.lab") is None else "order.lab"]


def _naming(count: int, nmax_lab: int, max_strlen: int) -> tuple[bool, int]:
    """Return whether so many objects are named, and by how many letters."""
    most = as_count(nmax_lab, "invalid 'nmax.lab'", minimum=0)
    return count <= most, as_count(max_strlen, "invalid 'max.strlen'")


def _draw_banner(
    ax: Axes | None, heights: np.ndarray, from_left: bool, par: draw.Par, from_zero: bool = False
) -> Axes:
    """Objects stand at 1…n from the top. A bar between two runs from their height to the top one.

    Or, where the heights are the steps of a division, it runs `from_zero` to their height.
    """
    joined, apart = par.colours(2)
    lowest, highest = min(heights.min(), 0), heights.max()
    upper, far = np.arange(1, len(heights) + 1), np.full(len(heights), 0 if from_zero else highest)
    corners = np.array([(heights, upper), (far, upper), (far, upper + 1), (heights, upper + 1)])
    parted = len(heights) <= _MOST_PARTED_BARS
    ax, border = draw.axes_for(ax), draw.paper() if parted else 0
    draw.polygons(ax, corners.transpose(2, 0, 1), joined, border, linewidth=0.5, antialiased=parted)
    ends = (lowest, highest if highest > lowest else lowest + 1)
    ax.set(xlim=ends if from_left else ends[::-1], ylim=(len(heights) + 1, 1))
    ax.set(facecolor=apart, yticks=[])
    ax.yaxis.set_ticks_position("right" if from_left and not from_zero else "left")
    ax.grid(False)
    return par.finish(ax)


def pltree(  # type: ignore[misc]
    x: Twins,
    main: Title = None,
    labels: Vector | Literal[False] | None = None,
    ylab: Title = "Height",
    *,
    hang: float = 0.1,
    k: int | None = None,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the tree from `agnes` or `diana`. `Hclust.plot` describes the other arguments.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.pltree(rs.diana([0, 7, 1, 9]), hang=-1).get_title()
    'Dendrogram of diana(x = x)'
    """
    tree = as_hclust(x)
    main = f"Dendrogram of {tree.get('call')}" if main is None else main
    titled: dict[str, Any] = {"main": main, "sub": "", "xlab": "", "ylab": ylab, **graphics}
    return plot_hclust(tree, labels, hang, k=k, ax=ax, **titled)


def plot_twins(
    self: Twins,
    *,
    which_plots: Numbers | None = None,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    labels: Vector | Literal[False] | None = None,
    hang: float = 0.1,
    k: int | None = None,
    ax: Panels | None = None,
    **graphics: Unpack[Graphics],
) -> Any:
    """Draw the banner beside the tree and return both axes, or one plot and its axes.

    Parameters
    ----------
    which_plots
        1 for the banner alone, or 2 for the tree.
    nmax_lab, max_strlen
        As for `bannerplot`.
    labels, hang, k
        As for `pltree`, with the labels in the order of the data.
    ax
        The axes to draw in, two for both plots.
    graphics
        R's graphical arguments. By default `main` and `sub` give the call and the coefficient.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> banner, tree = rs.agnes(rs.data("agriculture")).plot()
    >>> tree.get_xlabel()
    'Agglomerative Coefficient = 0.78'
    """
    asked = (1, 2) if which_plots is None else which_plots
    which = np.unique(as_numeric_vector(asked, "'which.plots' must be numeric")).tolist()
    if which not in ([1], [2], [1, 2]):
        raise ValueError(f"'which.plots' must be 1 (banner), 2 (tree) or both: got {which_plots!r}")
    merging = "ac" in self
    if graphics.get("sub") is None:
        kind, value = ("Agglomerative", self["ac"]) if merging else ("Divisive", self["dc"])
        graphics["sub"] = f"{kind} Coefficient = {format_number(r_round(value, 2))}"
    draw.Par(graphics)  # refuses bad ones before a figure opens
    axes, drawn = draw.panels(ax, len(which)), []
    if 1 in which:
        own = shared(graphics) if 2 in which else graphics.copy()
        if own.get("main") is None:
            own["main"] = f"Banner of {self.get('call')}"
        names = None
        if labels is not None and labels is not False:
            names = as_labels(labels, len(self["order"]), "invalid 'labels'")[self["order"] - 1]
        most = 0 if labels is False else nmax_lab
        options: dict[str, Any] = {"labels": names, "nmax_lab": most, "max_strlen": max_strlen}
        drawn.append(bannerplot(self, fromLeft=merging, ax=axes[0], **options, **own))
    if 2 in which:
        drawn.append(pltree(self, labels=labels, hang=hang, k=k, ax=axes[-1], **graphics))
    return drawn[0] if len(drawn) == 1 else tuple(drawn)


def plot_mona(
    self: Mona,
    *,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the banner: between two neighbours, a bar up to the step and variable that part them.

    Parameters
    ----------
    nmax_lab, max_strlen
        The most objects for which they and the variables are named, and the letters to keep.
    graphics
        R's graphical arguments. `col` holds the colours of the bars and of the rest.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.mona(rs.data("animals")).plot().get_xlim() == (0, 6)
    True
    """
    fit = self.checked()
    labelled, max_strlen = _naming(len(fit.order), nmax_lab, max_strlen)
    titles = {"main": f"Banner of {fit.get('call')}", "xlab": "Separation step"}
    par = draw.Par(graphics, col=(2, 0), **titles)
    parted = np.flatnonzero(fit.step)
    ends = np.where(fit.step == 0, fit.step.max() + 1, fit.step)
    ax = _draw_banner(ax, ends, True, par, from_zero=True)
    if par.shows["x"]:
        draw.whole_ticks(ax)
    if labelled:
        draw.name_rows(ax, np.arange(1, len(fit.order) + 1), _ordered_names(fit), max_strlen, par)
        places = np.column_stack([ends[parted], parted + 1.5])
        texts = [f" {text}" for text in draw.abbreviated(fit.variable[parted], max_strlen)]
        style: dict[str, Any] = {"ha": "left", "clip_on": False, "in_layout": True}
        draw.write(ax, places, texts, par.colours(1), par.cex, beside=False, **style)
    return ax
