"""dendextend's `color_branches` and `color_labels`."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .._inputs.aliases import Clusters, Tree, Vector
from .._inputs.labels import read_labels
from .._inputs.matching import warn_if_reordered
from .._inputs.tables import as_pandas
from .._rbase.arguments import as_number
from .._rbase.conditions import warn
from .._rbase.factors import is_factor
from ..hierarchy.comparison.leaf_pairs import Leaves, as_texts, tree_nodes
from ..hierarchy.conversion import as_hclust
from ..hierarchy.cutting.cutree import cutree
from ..hierarchy.dendrogram import Dendrogram
from ..hierarchy.dendrogram.node_attributes import with_settings
from ..hierarchy.nodes import Nodes, as_objects
from . import draw
from .graphics import Colours
from .palettes import hex_codes

# Colours, or a function that gives so many.
Palette: TypeAlias = Colours | Callable[[int], Colours]


def color_branches(
    dend: Tree,
    k: int | None = None,
    h: float | None = None,
    col: Palette | None = None,
    groupLabels: bool | Vector | Callable[[np.ndarray], Vector] | None = None,
    clusters: Clusters | None = None,
) -> Dendrogram:
    """Return a dendrogram in which each group's branches have a colour, from left to right.

    Parameters
    ----------
    k, h
        The cut, as for `cutree`. With neither, each leaf is a group.
    col
        A colour for each group, a function of their number, or a matplotlib colormap.
    groupLabels
        What to write above each group of the cut: True for its number from the left, a text for
        each, or a function of those numbers.
    clusters
        Each leaf's group instead of a cut, in the order of the leaves and not of the data. Group 0
        and NA get no colour.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.color_branches(rs.hclust(rs.dist(rs.data("USArrests"))), k=3)
    >>> d[1].attributes["edgePar"]
    {'col': '#CC476B'}
    >>> ax = d.plot()
    """
    nodes = tree_nodes(dend)
    if clusters is None:
        groups = _groups(dend, nodes, k, h)
        count = groups[-1] + 1
    else:
        groups, count = _given_groups(clusters)
        if len(groups) != nodes.members[0]:
            warn(
                "'clusters' is not of the same length as the number of labels. The dend is "
                f"returned as is. It has {nodes.members[0]} leaves, not {len(groups)}"
            )
            return Dendrogram(nodes)
        warn_if_reordered(clusters, nodes.leaf_labels(), "clusters")
    colours = _colours(col, count)
    warn_unless_one_each(len(colours), count)
    colours = _recycled(colours, count)
    nodes = with_branch_colours(nodes, groups, colours)
    if clusters is None and groupLabels is not None and groupLabels is not False:
        nodes = _with_group_labels(nodes, groups, colours, groupLabels)
    return Dendrogram(nodes)


def color_labels(
    dend: Tree,
    k: int | None = None,
    h: float | None = None,
    labels: Vector | str | None = None,
    col: Palette | None = None,
) -> Dendrogram:
    """Return a dendrogram in which each group's labels have a colour, from left to right.

    Parameters
    ----------
    k, h, col
        As for `color_branches`.
    labels
        Colour only these, instead of groups. They too take their colours from left to right.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> tree = rs.hclust(rs.dist(rs.data("USArrests")))
    >>> ax = rs.color_labels(tree, labels=["Ohio", "Utah"], col="red").plot()
    """
    nodes = tree_nodes(dend)
    if labels is None:
        groups = _groups(dend, nodes, k, h)
    else:
        wanted = set(as_texts(as_objects(listed(labels))))
        chosen = np.array([label in wanted for label in Leaves.of(nodes).labels])
        groups = np.where(chosen, np.cumsum(chosen) - 1, -1)
    count = groups.max() + 1
    colours = _recycled(_colours(col, count), count) if count else []
    # As in R, a label that was never coloured gets NA.
    groups[(groups < 0) & _lacking(nodes, "lab.col")[nodes.is_leaf]] = count
    looks = [{"lab.col": colour} for colour in [*colours, pd.NA]]
    return Dendrogram(with_label_settings(nodes, looks, groups))


def with_label_settings(nodes: Nodes, looks: list[dict[str, Any]], groups: np.ndarray) -> Nodes:
    """Give each leaf its group's look, unless that is −1, and no point unless it had one."""
    chosen = np.full(len(nodes.members), -1)
    chosen[nodes.is_leaf] = groups
    return with_node_settings(nodes, looks, chosen, nodes.is_leaf)


def with_node_settings(
    nodes: Nodes, looks: list[dict[str, Any]], chosen: np.ndarray, among: np.ndarray | bool = True
) -> Nodes:
    """Give each node its chosen look. Those that `among` marks get no point unless they had one."""
    nodes = with_settings(nodes, "nodePar", looks, chosen)
    unmarked = np.where(_lacking(nodes, "pch") & among, 0, -1)
    return with_settings(nodes, "nodePar", [{"pch": pd.NA}], unmarked)


def _lacking(nodes: Nodes, setting: str) -> np.ndarray:
    held = nodes.extras.get("nodePar", np.empty(len(nodes.members), object))
    return np.array([not own or setting not in own for own in held])


def rainbow(count: int) -> list[str]:
    """dendextend's colours for so many groups."""
    return hex_codes(draw.hcl(360 * np.arange(count) / count, 90, 50))


def warn_unless_one_each(colours: int, groups: int) -> None:
    if colours != groups:
        length = "shorter" if colours < groups else "longer"
        fate = "color vector was recycled" if colours < groups else "first k elements are used"
        warn(
            f"Length of color vector was {length} than the number of clusters - {fate}: "
            f"{colours} colours for {groups}"
        )


def with_branch_colours(nodes: Nodes, groups: np.ndarray, colours: list[Any]) -> Nodes:
    """Colour the edge above each node whose leaves are of one group, unless that is −1."""
    looks = [{"col": colour} for colour in colours]
    return with_settings(nodes, "edgePar", looks, _node_groups(nodes, groups))


def _node_groups(nodes: Nodes, groups: np.ndarray) -> np.ndarray:
    least, largest = nodes.extremes(groups)
    return np.where(least == largest, least, -1).astype(np.int64)


def _groups(dend: Tree, nodes: Nodes, k: Any, h: Any) -> np.ndarray:
    """Number the leaves' groups from 0 and from the left."""
    if k is None and h is None:
        return np.arange(nodes.members[0])
    tree = dend if isinstance(dend, Dendrogram) else as_hclust(dend)
    if k is None:
        cut = cutree(tree, h=as_number(h, "invalid 'h'"))
    else:
        cut = cutree(tree, as_number(k, "invalid 'k'"))
    ranks = np.argsort(np.argsort(nodes.number[nodes.is_leaf], kind="stable"))
    return pd.factorize(np.asarray(cut)[ranks])[0]


def _given_groups(clusters: Clusters) -> tuple[np.ndarray, int]:
    """As in R, group 0 counts towards the number of colours, but takes none of them."""
    codes, levels = read_labels(clusters, "'clusters'")
    counted = ~np.isin(codes, [] if is_factor(as_pandas(clusters)) else np.flatnonzero(levels == 0))
    groups = np.full(len(codes), -1)
    groups[counted] = pd.factorize(codes[counted])[0]
    return np.where(codes < 0, -1, groups), len(np.unique(codes))


def listed(values: Any) -> list[Any]:
    values = as_pandas(values)
    if not pd.api.types.is_list_like(values):
        return [values]
    return values.tolist() if hasattr(values, "tolist") else list(values)


def _colours(col: Palette | None, count: int) -> list[Any]:
    if col is None:
        return rainbow(count)
    if hasattr(col, "resampled"):  # one of matplotlib's colormaps
        return hex_codes(col.resampled(count)(np.arange(count)))
    given = col(int(count)) if callable(col) else col
    if is_factor(given) or np.ndim(given) > 1:
        return hex_codes(draw.colours(given))
    if not (colours := listed(given)):
        raise ValueError("invalid color specification: no colours were given")
    return colours


def _recycled(colours: list[Any], count: int) -> list[Any]:
    return (colours * -(-count // len(colours)))[:count]


def _with_group_labels(nodes: Nodes, groups: np.ndarray, colours: list[Any], given: Any) -> Nodes:
    numbers = np.arange(1, len(colours) + 1)
    texts = listed(numbers if given is True else given(numbers) if callable(given) else given)
    if len(texts) != len(colours):
        raise ValueError(
            "Must give same number of group labels as clusters: "
            f"got {len(texts)} for {len(colours)}"
        )
    group = _node_groups(nodes, groups)
    group[1:][group[nodes.parents()[1:]] >= 0] = -1
    nodes = with_settings(nodes, "edgePar", [{"p.border": colour} for colour in colours], group)
    column = nodes.extras.get("edgetext", np.empty(len(group), object)).copy()
    column[group >= 0] = as_objects(texts)
    return nodes._replace(extras=nodes.extras | {"edgetext": column})
