"""The minimum spanning tree under any metric, by Prim's algorithm, which measures each pair once.

The points outside the tree stay packed at the front of the panels.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..._runtime.kernel import inline, kernel
from ..._runtime.lanes import (
    Lanes,
    bits,
    broadcast,
    lane,
    load,
    lowest_bit,
    smallest,
    store,
    where,
)
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK
from ...distance.metrics import Metric
from ...distance.pairwise import PANEL, has_gaps, pack, panel_distances
from ..merges import Merges


class PackedOutsiders(NamedTuple):
    panels: np.ndarray
    rows: np.ndarray  # negative in an empty lane
    lengths: np.ndarray  # to the nearest point in the tree
    ends: np.ndarray  # that point


def prim_edges(x: np.ndarray, metric: Metric, parameters: Any) -> Merges:
    """Return the edges and their lengths. A pair at no finite distance ends them, as an edge."""
    count, columns = x.shape
    rows, panels = pack(x)
    padded = len(panels) * PANEL
    outsiders = PackedOutsiders(
        panels, np.arange(padded), np.full(padded, np.inf), np.zeros(padded)
    )
    outsiders.rows[count - 1 :] = -1  # the tree starts from the last row
    edges = Merges(np.empty((count - 1, 2), np.int64), np.zeros(count - 1))
    grow = _grower(panel_distances(metric, has_gaps(rows, metric)))
    steps = 1 + int(SLICE_WORK / (count * (0.2 + 2 * columns * metric.cost)))
    parameters = np.array(parameters, float)
    with Progress("hclust_vector", count**2) as progress:
        for start in range(0, count - 1, steps):
            stop = min(start + steps, count - 1)
            if not grow(rows, parameters, outsiders, edges, start, stop):
                break
            progress.reach(count**2 - (count - stop) ** 2)
    return edges


@functools.cache
def _grower(distances_to_panel: Callable[..., Lanes]) -> Callable[..., bool]:
    @kernel
    def grow(
        rows: np.ndarray,
        parameters: np.ndarray,
        outsiders: PackedOutsiders,
        edges: Merges,
        start: int,
        stop: int,
    ) -> bool:
        for step in range(start, stop):
            left = len(rows) - 1 - step
            newest = edges.pairs[step - 1, 1] if step else left
            least, firsts = broadcast(np.inf, PANEL), broadcast(0.0, PANEL)
            for first in range(0, left, PANEL):
                new = distances_to_panel(rows, newest, outsiders.panels, first // PANEL, parameters)
                lengths = load(outsiders.lengths, first, PANEL)
                present = load(outsiders.rows, first, PANEL) >= 0
                undefined = bits(present & ~(new < np.inf))
                if undefined:
                    place = lowest_bit(undefined)
                    _record(edges, step, newest, outsiders.rows[first + place], lane(new, place))
                    return False
                nearer = present & (new < lengths)
                lengths = where(nearer, new, lengths)
                store(outsiders.lengths, first, lengths)
                ends = load(outsiders.ends, first, PANEL)
                store(outsiders.ends, first, where(nearer, newest, ends))
                nearer = lengths < least
                least, firsts = where(nearer, lengths, least), where(nearer, first, firsts)
            place = lowest_bit(bits(least == smallest(least)))
            place += int(lane(firsts, place))
            end = int(outsiders.ends[place])
            _record(edges, step, end, outsiders.rows[place], outsiders.lengths[place])
            _replace_with_last(outsiders, place, left - 1)
        return True

    return grow


@inline
def _record(edges: Merges, step: int, inside: int, outside: int, length: float) -> None:
    edges.pairs[step, 0], edges.pairs[step, 1], edges.heights[step] = inside, outside, length


@inline
def _replace_with_last(outsiders: PackedOutsiders, place: int, last: int) -> None:
    panels, rows, lengths, ends = outsiders
    for column in range(panels.shape[1]):
        panels[place // PANEL, column, place % PANEL] = panels[last // PANEL, column, last % PANEL]
    rows[place], lengths[place], ends[place] = rows[last], lengths[last], ends[last]
    rows[last], lengths[last] = -1, np.inf
