"""dendextend's `set`, which is a method of dendrograms here."""

import numpy as np

from .._inputs.aliases import Vector
from .._rbase.arguments import match_option
from ..hierarchy.comparison.leaf_pairs import tree_nodes
from ..hierarchy.dendrogram import Dendrogram
from ..hierarchy.dendrogram.node_attributes import with_settings
from . import tree_colours
from .tree_colours import Palette, color_branches, color_labels

_SETTINGS = {
    "labels_cex": "lab.cex",
    **{f"leaves_{name}": name for name in ("pch", "cex", "col", "bg")},
    **{f"nodes_{name}": name for name in ("pch", "cex", "col")},
    **{f"branches_{name}": name for name in ("col", "lwd", "lty")},
}


def set_look(
    dend: Dendrogram,
    what: str,
    value: Vector | Palette | float | None = None,
    *,
    k: int | None = None,
    h: float | None = None,
) -> Dendrogram:
    """Return a copy with another look, as dendextend's ``set`` does. Calls can be chained.

    Parameters
    ----------
    what
        "labels_colors", "labels_cex", "branches_k_color"; "branches_" with col, lwd or lty;
        "nodes_" with pch, cex or col; or "leaves_" with those or bg. A unique prefix will do.
    value
        Recycled over the leaves from the left, or over all nodes, each fork before its branches.
    k, h
        For "labels_colors" and "branches_k_color", the cut whose groups take the colours.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist(rs.data("USArrests"))))
    >>> ax = d.set("labels_cex", 0.6).set("branches_k_color", k=3).plot()
    """
    if what == "labels":  # in R it renames the leaves, so it is no prefix
        raise ValueError('"labels" is not supported: relabel the data, or use dendrapply()')
    what = match_option(what, ("labels_colors", "branches_k_color", *_SETTINGS), "invalid 'what'")
    if what == "labels_colors":
        return color_labels(dend, k, h, col=value)
    if what == "branches_k_color":
        return color_branches(dend, k, h, col=value)
    if k is not None or h is not None:
        raise ValueError(f'"{what}" takes no cut: only "labels_colors" and "branches_k_color" do')
    values = [] if value is None else tree_colours.listed(value)
    if not values:
        raise ValueError(f'"{what}" needs a value')
    nodes, looks = tree_nodes(dend), [{_SETTINGS[what]: each} for each in values]
    chosen = np.arange(len(nodes.members)) % len(looks)
    if what.startswith("branches"):
        return Dendrogram(with_settings(nodes, "edgePar", looks, chosen))
    if what.startswith("nodes"):
        return Dendrogram(tree_colours.with_node_settings(nodes, looks, chosen))
    return Dendrogram(tree_colours.with_label_settings(nodes, looks, chosen[: nodes.members[0]]))
