"""R's `bannerplot` and `pltree`."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_count, as_flag
from ..hierarchy.conversion import as_hclust

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def bannerplot(
    x: Any,
    *,
    fromLeft: bool = True,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = "Height",
    col: Any = (2, 0),
    labels: Any = None,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw a bar between each two neighbours in a tree's order, over the heights that join them.

    Parameters
    ----------
    x
        A result of `agnes` or `diana`.
    fromLeft
        Whether heights grow to the right, as suits `agnes`, or to the left.
    main, sub, xlab, col
        The titles, and the colours of the bars and of the rest.
    labels, nmax_lab, max_strlen
        The objects' labels from top to bottom; the most objects to label; the letters to keep.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.bannerplot(rs.agnes([0, 7, 1, 9])).get_xlim() == (0, 7.5)
    True
    """
    from .banner import draw_banner

    if "twins" not in getattr(x, "r_class", ()):
        raise TypeError(f"a banner needs the result of agnes() or diana(), not {type(x).__name__}")
    labels = x.get("order.lab", x.order) if labels is None else list(labels)
    if len(labels) != len(x.order):
        raise ValueError(f"invalid 'labels': got {len(labels)} for {len(x.order)} objects")
    return draw_banner(
        as_numeric_vector(x.height, "'height' must be numeric"),
        labels if len(labels) <= as_count(nmax_lab, "invalid 'nmax.lab'", minimum=0) else None,
        as_count(max_strlen, "invalid 'max.strlen'"),
        as_flag(fromLeft, "fromLeft"),
        col,
        {"main": main, "sub": sub, "xlab": xlab},
        ax,
    )


def pltree(
    x: Any, main: str | None = None, labels: Any = None, ylab: str | None = "Height", **style: Any
) -> "Axes":
    """Draw the tree from `agnes` or `diana`. `Hclust.plot` describes the other arguments.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.pltree(rs.diana([0, 7, 1, 9]), hang=-1).get_title()
    'Dendrogram of diana(x = x)'
    """
    tree = as_hclust(x)
    main = f"Dendrogram of {tree.call}" if main is None else main
    style = {"sub": "", "xlab": "", **style}
    return tree.plot(labels, main=main, ylab=ylab, **style)


def plot_twins(
    x: Any, which_plots: Any, main: str | None, banner: dict[str, Any], ax: Any, **tree: Any
) -> Any:
    """`banner` and `tree` hold each plot's own arguments."""
    from .banner import panels

    asked = (1, 2) if which_plots is None else which_plots
    which = np.unique(as_numeric_vector(asked, "'which.plots' must be numeric")).tolist()
    if which not in ([1], [2], [1, 2]):
        raise ValueError(f"'which.plots' must be 1 (banner), 2 (tree) or both: got {which_plots!r}")
    axes, drawn = panels(ax, len(which)), []
    if 1 in which:
        title = f"Banner of {x.call}" if main is None else main
        drawn.append(bannerplot(x, main=title, ax=axes[0], **banner))
    if 2 in which:
        drawn.append(pltree(x, main, sub=banner["sub"], ax=axes[-1], **tree))
    return drawn[0] if len(drawn) == 1 else tuple(drawn)
