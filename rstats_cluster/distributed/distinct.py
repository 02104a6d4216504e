"""Finds where each distinct row first appears, leaving the answer on the workers.

Rows are told apart by a 106-bit digest, so that only 24 bytes a row are shuffled. Among ten
billion rows, the chance that two different ones share a digest is below 1e-12.
"""

import operator
from functools import partial
from typing import Any

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd

from .._runtime.kernel import inline, kernel, read_only
from ..centroids.distinct import distinct_rows
from .blocks import Block, Blocks, combined

_DIGEST = ["high", "low"]
_PROBES = 64  # a round of the search narrows each position this many times


class DistinctRows:
    """The ascending positions that `distinct_rows` would give, with a length and array indexing."""

    def __init__(self, blocks: Blocks) -> None:
        meta = pd.DataFrame({"high": [0.0], "low": [0.0], "position": [0]})
        digests = dd.from_delayed(blocks.tasks(_digests), meta, verify_meta=False)
        groups = digests.shuffle("high", ignore_index=True).to_delayed()
        self._firsts = dask.persist([dask.delayed(_first_positions)(g) for g in groups])[0]
        self._rows = len(blocks)
        self._count = int(self._count_before(np.array(self._rows)))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, ranks: np.ndarray) -> np.ndarray:
        """A distinct row's position is the last with no more than its rank of them before it."""
        positions, doubt = ranks.copy(), self._rows - self._count + 1
        while doubt > 1:
            doubt = -(-doubt // _PROBES)
            counts = self._count_before(positions[..., None] + doubt * np.arange(1, _PROBES))
            positions += doubt * (counts <= ranks[..., None]).sum(axis=-1)
        return positions

    def _count_before(self, positions: np.ndarray) -> Any:
        count = dask.delayed(partial(np.searchsorted, v=positions))
        return combined([count(firsts) for firsts in self._firsts], operator.add)


def _digests(block: Block) -> pd.DataFrame:
    digests = np.empty((len(block.values), 2))
    _digest(read_only(block.values), digests)
    firsts = distinct_rows(digests)
    return pd.DataFrame(digests[firsts], columns=_DIGEST).assign(position=firsts + block.start)


def _first_positions(group: pd.DataFrame) -> np.ndarray:
    order = group["position"].to_numpy().argsort(kind="stable")
    return group["position"].to_numpy()[order[distinct_rows(group[_DIGEST].to_numpy()[order])]]


@inline
def _mix(bits: np.uint64) -> np.uint64:
    """The finaliser of SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def _digest(rows: np.ndarray, digests: np.ndarray) -> None:
    """Keep 53 bits of each half, which floats hold exactly."""
    for row in range(len(rows)):
        high, low = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xD1B54A32D192ED03)
        for column in range(rows.shape[1]):
            bits = np.float64(rows[row, column] + 0.0).view(np.uint64)  # −0 becomes 0
            high = _mix(high ^ bits)
            low = _mix(low + high)
        digests[row, 0] = (high ^ _mix(low)) >> np.uint64(11)
        digests[row, 1] = low >> np.uint64(11)
