"""The distances rearranged by cluster, in the order in which fpc sums them.

A cluster's inner distances are in the order of a dist. The block of clusters a < b runs through
the members of b and, for each, through those of a. All inner distances come first, then the
blocks (0, 1), (0, 2), …, (1, 2), …, and last whatever involves the noise.
"""

from typing import NamedTuple

import numpy as np

from ..._rbase.condensed import allocate_pairs, row_origin
from ..._runtime.kernel import kernel, read_only, unsigned
from ..._runtime.threads import run_slices
from ...distance.pairwise import PANEL
from .formulas import ratio


class Concordance(NamedTuple):
    """How often a distance within a cluster is below, above or equal to one between clusters."""

    below: float
    above: float
    tied: float

    @property
    def gamma(self) -> float:
        """Baker and Hubert (1975)."""
        return ratio(self.below - self.above, self.below + self.above)


class PairLists:
    """One copy of the distances, which `walk` fills in through `visit`.

    `clusters` are numbered from 0, and any from `real` on is noise. ``starts[a, b]``, with a ≤ b,
    is where a block or a cluster's inner distances begin in `values`.
    """

    def __init__(self, clusters: np.ndarray, sizes: np.ndarray, real: int) -> None:
        self.clusters, self.sizes = read_only(clusters), sizes
        self.values = allocate_pairs(len(clusters))
        self.starts = np.zeros((len(sizes), len(sizes)), np.int64)
        self._ranks = np.empty(len(clusters), np.int64)
        seen = np.zeros(len(sizes), np.int64)
        split, end = _lay_out(self.clusters, sizes, real, seen, self._ranks, self.starts)
        self.within, self.between = self.values[:split], self.values[split:end]
        self.both = self.values[:end]

    def visit(self, strip: np.ndarray, first: int) -> None:
        room = np.empty((2, len(self.sizes), PANEL), np.int64)
        layout = self.clusters, self.sizes, self._ranks, self.starts
        _scatter(strip, first, *layout, room, self.values)

    def inner(self, cluster: int) -> np.ndarray:
        start, size = self.starts[cluster, cluster], self.sizes[cluster]
        return self.values[start : start + size * (size - 1) // 2]

    def concordance(self) -> Concordance:
        """Sort the two lists, which loses their layout, and compare each pair of them."""

        def sort(start: int, stop: int) -> None:
            for each in (self.within, self.between)[start:stop]:
                each.sort()

        run_slices(sort, 2, 10 * len(self.both), None)
        # Counts can pass 2**63, so pieces are added as Python's integers.
        above = tied = 0
        for start in range(0, len(self.within), _PIECE):
            piece = self.within[start : start + _PIECE]
            more, equal = _rank_sums(piece, self.between, self.between.searchsorted(piece[0]))
            above, tied = above + more, tied + equal
        below = len(self.within) * len(self.between) - above - tied
        return Concordance(float(below), float(above), float(tied))


_PIECE = 2**22


@kernel
def _lay_out(
    clusters: np.ndarray,
    sizes: np.ndarray,
    real: int,
    seen: np.ndarray,
    ranks: np.ndarray,
    starts: np.ndarray,
) -> tuple[int, int]:
    """Rank each object in its cluster. Return the ends of the within and between lists."""
    for member in range(len(clusters)):
        ranks[member] = seen[clusters[member]]
        seen[clusters[member]] += 1
    place = 0
    for a in range(real):
        starts[a, a], place = place, place + sizes[a] * (sizes[a] - 1) // 2
    split = place
    for a in range(real):
        for b in range(a + 1, real):
            starts[a, b], place = place, place + sizes[a] * sizes[b]
    end = place
    for a in range(len(sizes) if real < len(sizes) else 0):
        starts[a, real], place = place, place + sizes[a] * sizes[real]
    return split, end


@kernel
def _scatter(
    strip: np.ndarray,
    first: int,
    clusters: np.ndarray,
    sizes: np.ndarray,
    ranks: np.ndarray,
    starts: np.ndarray,
    room: np.ndarray,
    values: np.ndarray,
) -> None:
    """A lane's distance to a later object goes to a base plus a step times that object's rank."""
    bases, steps, width = room[0], room[1], min(PANEL, len(strip) - first)
    for lane in range(width):
        own, rank = clusters[first + lane], ranks[first + lane]
        for other in range(own):
            bases[other, lane], steps[other, lane] = starts[other, own] + rank * sizes[other], 1
        bases[own, lane], steps[own, lane] = starts[own, own] + row_origin(sizes[own], rank), 1
        for other in range(own + 1, len(sizes)):
            bases[other, lane], steps[other, lane] = starts[own, other] + rank, sizes[own]
    for row in range(first + 1, len(strip)):
        base, step, rank = bases[clusters[row]], steps[clusters[row]], ranks[row]
        for lane in range(min(width, row - first)):
            values[unsigned(base[lane] + step[lane] * rank)] = strip[row, lane]


@kernel
def _rank_sums(within: np.ndarray, between: np.ndarray, smaller: int) -> tuple[int, int]:
    """Add up how many of `between` are smaller than each of `within`, and how many are equal."""
    above, tied, no_larger = 0, 0, smaller
    for value in within:
        while smaller < len(between) and between[smaller] < value:
            smaller += 1
        no_larger = max(no_larger, smaller)
        while no_larger < len(between) and between[no_larger] == value:
            no_larger += 1
        above, tied = above + smaller, tied + no_larger - smaller
    return above, tied
