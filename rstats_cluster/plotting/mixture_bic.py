"""The `plot` method of a table of BICs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from .._inputs.aliases import Numbers
from . import draw
from .graphics import Colours, Graphics, Symbols

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..mixture.bic_table import BicTable

# Filled for models of equal volume, and open for the others.
_EQUAL_VOLUME, _VARYING_VOLUME = (17, 16, 15, 18, 20, 16, 15), (2, 1, 0, 5, 6, 10, 12)


def plot_bic(
    self: BicTable,
    G: Numbers | None = None,
    modelNames: str | list[str] | None = None,
    symbols: Symbols | None = None,
    colors: Colours | None = None,
    *,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw each model's BIC against the number of components. A degenerate fit leaves a gap.

    Parameters
    ----------
    G, modelNames
        The numbers of components and the models to show. By default, all.
    symbols, colors, graphics
        mclust's names for `pch` and `col`, and R's graphical arguments, such as `legendArgs`.
    """
    table = self.loc[_among(G, self.index, "G"), _among(modelNames, self.columns, "modelNames")]
    pools = {"V": [*_VARYING_VOLUME] * table.shape[1], "E": [*_EQUAL_VOLUME] * table.shape[1]}
    usual = [pools["V" if name.startswith("V") else "E"].pop(0) for name in table]
    par = draw.Par(
        graphics,
        xlab="Number of components",
        ylab="BIC",
        col=draw.cluster_colours(table.shape[1]) if colors is None else colors,
        pch=usual if symbols is None else symbols,
    )
    styles = [draw.curve_style(par, "o", number) for number in range(table.shape[1])]
    ax = draw.axes_for(ax, height=5.5)
    curves = [
        draw.curve(ax, table.index, bic, style | {"label": name})
        for (name, bic), style in zip(table.items(), styles, strict=True)
    ]
    draw.key(ax, curves, list(table), par, loc="best", ncols=2, fontsize="small")
    return par.finish(ax)


def _among(wanted: Any, held: Any, name: str) -> Any:
    chosen = held if wanted is None else np.ravel(wanted).tolist()
    if not len(chosen) or not set(chosen) <= set(held):
        raise ValueError(f"invalid '{name}': got {wanted!r}; the fit has {held.tolist()}")
    return chosen
