"""A tree of bounding boxes over clusters, 32 to a node, which follows them as they merge.

A node is a panel of 32 entries. Entry e bounds panel e + 1, or in a leaf is one cluster.
Coordinates are centred and scaled copies, in float32 if possible, which only screen candidates.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel
from .._runtime.lanes import load, smallest, where
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL

GONE = np.inf  # the tag of a cluster that has left the tree

# Both keep a squared distance, divided by a lightness, within float32.
_LARGEST_EXPONENT = 30
_LEAST_LIGHTNESS = 2.0**-30

# A tree's `rounding` and `underflow`. In float64, the errors of centring count too.
_ERRORS = {np.float32: (2.0**-24, 2.0**-50), np.float64: (2.0**-48, 2.0**-500)}
_SHARPNESS = 1000  # how many errors apart neighbours should be, for bounds to rule them out


class Centres(NamedTuple):
    """Where each cluster is: at one of its members, plus an offset.

    Kept apart, the two give differences as precise as the data's, however far from the origin.
    """

    anchors: np.ndarray
    offsets: np.ndarray
    weights: np.ndarray  # sizes for Ward's linkage, and otherwise 1
    tags: np.ndarray  # a search passes over a range of these


class BoxTree(NamedTuple):
    origin: np.ndarray
    scale: float
    rounding: float  # the relative error of a coordinate
    underflow: float  # what a distance may lose besides
    least_weight: float
    first_leaf: int
    # By panel, column and lane. Leaves hold points, so they have only `lows`.
    lows: np.ndarray
    highs: np.ndarray
    # By entry, over the clusters under it:
    lightness: np.ndarray  # the greatest of least_weight / weight
    first_tags: np.ndarray
    last_tags: np.ndarray


def box_tree(centres: Centres) -> BoxTree:
    """Index clusters, which should be in `kd_order`."""
    count, columns = centres.anchors.shape
    leaves = -(-count // PANEL)
    first_leaf, capacity = 0, 1
    while capacity < leaves:
        first_leaf, capacity = first_leaf + capacity, capacity * PANEL
    sample = np.sort(centres.anchors[:: 1 + count // PANEL], axis=0)
    origin = sample[len(sample) // 2]  # a median, since an outlier would drag a mean away
    reach = np.abs(centres.anchors - origin).max() + np.abs(centres.offsets).max()
    scale = 2.0 ** min(_LARGEST_EXPONENT - math.frexp(reach)[1], 500)
    dtype = np.float64 if _too_fine_for_float32(centres, origin, scale) else np.float32
    entries = (first_leaf + leaves) * PANEL
    tree = BoxTree(
        origin,
        scale,
        *_ERRORS[dtype],
        float(centres.weights.min()),
        first_leaf,
        aligned_empty((first_leaf + leaves, columns, PANEL), dtype),
        aligned_empty((first_leaf, columns, PANEL), dtype),
        np.zeros(entries, dtype),
        np.full(entries, GONE),
        np.full(entries, -GONE),
    )
    tree.lows[:first_leaf] = tree.lows[-1] = tree.highs[:] = 0
    refresh_all(tree, centres)
    return tree


def _too_fine_for_float32(centres: Centres, origin: np.ndarray, scale: float) -> bool:
    """Whether many leaves hold distinct neighbours that float32 could not tell apart."""
    firsts, seconds = (
        (centres.anchors[rows] - origin + centres.offsets[rows]) * scale
        for rows in (slice(0, -1, PANEL), slice(1, None, PANEL))
    )
    gaps = np.linalg.norm(firsts - seconds, axis=1)
    rounding, underflow = _ERRORS[np.float32]
    errors = rounding * np.linalg.norm(firsts, axis=1) + underflow
    blurred = (gaps > 0) & (gaps < _SHARPNESS * errors)
    return bool(blurred.sum() > math.sqrt(len(gaps)))


def refresh_all(tree: BoxTree, centres: Centres) -> None:
    leaves = len(tree.lows) - tree.first_leaf
    run_slices(partial(_fill_leaves, tree, centres), leaves, 2 * tree.lows.size, None)
    _bound_branches(tree)


@kernel
def refresh(tree: BoxTree, centres: Centres, cluster: int) -> None:
    """Follow a change to one cluster."""
    _place(tree, centres, cluster)
    panel = tree.first_leaf + cluster // PANEL
    while panel:
        _bound(tree, panel)
        panel = (panel - 1) // PANEL


@kernel
def _fill_leaves(tree: BoxTree, centres: Centres, start: int, stop: int) -> None:
    for leaf in range(start, stop):
        for cluster in range(leaf * PANEL, min((leaf + 1) * PANEL, len(centres.tags))):
            _place(tree, centres, cluster)
        if tree.first_leaf:
            _bound(tree, tree.first_leaf + leaf)


@kernel
def _bound_branches(tree: BoxTree) -> None:
    for panel in range(tree.first_leaf - 1, 0, -1):
        _bound(tree, panel)


@inline
def _place(tree: BoxTree, centres: Centres, cluster: int) -> None:
    entry, tag = tree.first_leaf * PANEL + cluster, centres.tags[cluster]
    tree.first_tags[entry], tree.last_tags[entry] = tag, -GONE if tag == GONE else tag
    tree.lightness[entry] = max(tree.least_weight / centres.weights[cluster], _LEAST_LIGHTNESS)
    for column in range(len(tree.origin)):
        anchor = centres.anchors[cluster, column] - tree.origin[column]
        value = (anchor + centres.offsets[cluster, column]) * tree.scale
        tree.lows[entry // PANEL, column, entry % PANEL] = value


@kernel
def _bound(tree: BoxTree, panel: int) -> None:
    """Sum up a panel in the entry that stands for it."""
    entry, start, columns = panel - 1, panel * PANEL, len(tree.origin)
    first_tags = load(tree.first_tags, start, PANEL)
    present = first_tags < GONE
    tree.first_tags[entry] = smallest(first_tags)
    tree.last_tags[entry] = -smallest(0 - load(tree.last_tags, start, PANEL))
    tree.lightness[entry] = -smallest(where(present, 0 - load(tree.lightness, start, PANEL), 0))
    for column in range(columns):
        position = (panel * columns + column) * PANEL
        lows = load(tree.lows, position, PANEL)
        highs = load(tree.highs, position, PANEL) if panel < tree.first_leaf else lows
        place = entry // PANEL, column, entry % PANEL
        tree.lows[place] = smallest(where(present, lows, np.inf))
        tree.highs[place] = -smallest(where(present, 0 - highs, np.inf))
