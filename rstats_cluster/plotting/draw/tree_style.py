"""The look of each node of a tree, from R's `nodePar` and `edgePar`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..._rbase.result_base import python_name
from ...hierarchy.nodes import Nodes, as_objects
from .palette import colours, listed
from .par import Par, as_choice, as_scale, settings
from .r_symbols import dashes, symbols

_NODE_SETTINGS = ("pch", "cex", "col", "bg", "xpd", "lab_col", "lab_cex", "lab_font")
_EDGE_SETTINGS = ("col", "lty", "lwd")


class TreeStyle(NamedTuple):
    """One row a node, in the order of `Nodes`. A node's edge leads to it from its parent."""

    edge_col: np.ndarray
    edge_lwd: np.ndarray
    edge_lty: np.ndarray
    label_col: np.ndarray
    label_cex: np.ndarray
    label_font: np.ndarray
    marked: np.ndarray  # whether a node has a point
    point_pch: np.ndarray
    point_col: np.ndarray
    point_bg: np.ndarray
    point_cex: np.ndarray


def tree_style(nodes: Nodes, par: Par, nodePar: Any = None, edgePar: Any = None) -> TreeStyle:
    """A setting holds one value, or one for forks and one for leaves.

    As in R, a node that has an attribute of the same name takes nothing from the argument.
    """
    edges = _Settings(nodes, edgePar, "edgePar", _EDGE_SETTINGS)
    points = _Settings(nodes, nodePar, "nodePar", _NODE_SETTINGS)

    def colour(value: Any) -> np.ndarray:
        return colours([value])[0]

    def text_colour(value: Any) -> np.ndarray:
        return colour(1 if pd.isna(value) is True else value)  # R hides no text for an NA

    def font(value: Any) -> int:
        return as_choice(value, "lab.font", range(1, 5))

    def scale(source: _Settings, name: str, default: float) -> np.ndarray:
        return source.column(name, default, lambda value: as_scale(value, name))

    return TreeStyle(
        edge_col=edges.column("col", tuple(par.colours()[0]), colour),
        edge_lwd=scale(edges, "lwd", par.lwd),
        edge_lty=edges.column("lty", 1 if par.lty is None else listed(par.lty)[0], _dash),
        label_col=points.column("lab_col", 1, text_colour),
        label_cex=scale(points, "lab_cex", par.cex * par.cex_names),
        label_font=points.column("lab_font", 1, font),
        marked=(points.source > 1) | (nodePar is not None),
        point_pch=points.column("pch", 1, _symbol, for_leaves=2),
        point_col=points.column("col", 1, colour),
        point_bg=points.column("bg", 0, colour),
        point_cex=scale(points, "cex", 1),
    )


def _dash(lty: Any) -> Any:
    return dashes(lty)[0]


def _symbol(pch: Any) -> Any:
    return symbols(pch)[0]


class _Settings:
    """The lists of settings that nodes draw on: the forks', the leaves', then nodes' own."""

    def __init__(self, nodes: Nodes, given: Any, name: str, known: tuple[str, ...]) -> None:
        shared = settings({} if given is None else given, name, known)
        self.lists = [
            {key: (listed(value) * 2)[leaf] for key, value in shared.items()} for leaf in (0, 1)
        ]
        self.source = nodes.is_leaf.astype(int)
        places: dict[int, int] = {}
        for row, own in enumerate(nodes.extras.get(name, ())):
            if own is not None:
                self.source[row] = place = places.setdefault(id(own), len(self.lists))
                if place == len(self.lists):
                    self.lists.append({python_name(k): listed(v)[0] for k, v in _items(own, name)})

    def column(
        self, name: str, default: Any, convert: Callable[[Any], Any], for_leaves: Any = None
    ) -> np.ndarray:
        defaults = [default] * len(self.lists)
        defaults[1] = default if for_leaves is None else for_leaves
        given = [each.get(name, d) for each, d in zip(self.lists, defaults, strict=True)]
        converted = {key: convert(value) for key, value in {id(v): v for v in given}.items()}
        values = [converted[id(value)] for value in given]
        numeric = convert not in (_dash, _symbol)
        return (np.array(values) if numeric else as_objects(values))[self.source]


def _items(own: Any, name: str) -> Any:
    if not isinstance(own, Mapping):
        raise TypeError(f"invalid '{name}' on a node: expected a dict, not {type(own).__name__}")
    return own.items()
