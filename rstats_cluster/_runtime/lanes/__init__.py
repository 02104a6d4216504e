"""Explicit vectors of floats for kernels.

Each lane follows IEEE arithmetic exactly as a scalar would, so a formula written once gives the
same bits on one pair or on 32. The compiler fits the lanes to whatever registers the CPU has.

Lanes support ``+ - * /``, `abs` and comparisons, with each other or with a scalar. A comparison
gives lanes of truth values, which support ``& | ~``. Positions count elements from the start of a
C-ordered array, whatever its shape, and widths are compile-time constants.
"""

from .access import (
    TILE,
    first_lanes,
    gather,
    load,
    load_columns,
    load_first,
    prefetch,
    scatter,
    store,
    store_where,
)
from .functions import (
    binary_exponent,
    bit_count,
    bits,
    broadcast,
    fused,
    lane,
    lane_sum,
    lowest_bit,
    multiply_add,
    power,
    smallest,
    sqrt,
    two_to_the,
    where,
    with_lane,
)
from .vectors import Lanes

__all__ = [
    "TILE",
    "Lanes",
    "binary_exponent",
    "bit_count",
    "bits",
    "broadcast",
    "first_lanes",
    "fused",
    "gather",
    "lane",
    "lane_sum",
    "load",
    "load_columns",
    "load_first",
    "lowest_bit",
    "multiply_add",
    "power",
    "prefetch",
    "scatter",
    "smallest",
    "sqrt",
    "store",
    "store_where",
    "two_to_the",
    "where",
    "with_lane",
]
