"""`agnes`'s rule among equally near pairs a < b: the highest a merges, with the highest b."""

import numpy as np

from ..._runtime.kernel import inline
from ..._runtime.lanes import bits, load
from ..partners import UNKNOWN, WIDTH, Clusters, TieRule, first_minimum, searches, set_partner


@inline
def _last_minimum(
    values: np.ndarray, origin: int, penalty: np.ndarray, start: int, floor: float
) -> tuple[int, float]:
    first, least = first_minimum(values, origin, penalty, start, floor)
    if first == UNKNOWN:
        return first, least
    block = len(penalty) - WIDTH
    while block > first and not bits(
        load(values, origin + block, WIDTH) + load(penalty, block, WIDTH) == least
    ):
        block -= WIDTH
    name = block + WIDTH - 1
    while name > first and values[origin + name] + penalty[name] != least:
        name -= 1
    return name, least


@inline
def _review_partner(
    clusters: Clusters, name: int, a: int, b: int, to_a: float, to_b: float, to_union: float
) -> None:
    """Keep the partner of a cluster below `a` right, or else mark it unknown."""
    partner, nearest = clusters.partner[name], clusters.nearest[name]
    if to_union < nearest or (to_union == nearest and UNKNOWN < partner <= a):
        set_partner(clusters, name, a, to_union)
    elif partner in (a, b):
        clusters.partner[name] = UNKNOWN


HIGHEST_NAMES = TieRule(*searches(_last_minimum), _review_partner, highest_wins=True)
