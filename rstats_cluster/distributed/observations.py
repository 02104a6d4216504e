"""Reads the Dask collection that `clara` is given, as `Observations` reads local data."""

from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd

from .._inputs.matrices import Matrix
from .._inputs.observations import NOT_DATA, dtype_in_r, read_coded, refuse_infinite
from .._inputs.variables import read_variables
from .._rbase.arithmetic.sums import column_sums
from ..distance.daisy.scaling import column_extremes
from .blocks import Block, Blocks
from .rowwise import lazy_rows


class Scaling(NamedTuple):
    centers: np.ndarray
    spreads: np.ndarray

    def apply(self, values: np.ndarray) -> np.ndarray:
        """A constant column becomes NA."""
        with np.errstate(all="ignore"):
            return (values - self.centers) / self.spreads


class BlockObservations:
    """The `blocks` of the caller's table, and their `scaling` if they are to be standardised."""

    def __init__(self, x: Any, stand: bool) -> None:
        self._given = x
        self.blocks = blocks = Blocks(_with_levels(x), read_table, _inspect)
        if len(blocks) and not blocks.shape[1]:
            raise ValueError(f"{NOT_DATA} It has no columns")
        found = np.reshape(blocks.findings, (len(blocks.findings), 3, blocks.shape[1]))
        if (infinite := np.isinf(found).any(axis=(1, 2))).any():
            blocks.task(refuse_infinite, int(infinite.argmax())).compute()
        low, high = column_extremes(found[:, 0])[0], column_extremes(found[:, 1])[1]
        self.gaps = bool(found[:, 2].any())
        self._extremes = np.array([np.nan] if self.gaps else [low, high])
        self.scaling = _scaling(blocks, low, high) if stand and len(blocks) else None
        self.gaps |= stand and not (low < high).all()

    def rows(self, positions: np.ndarray) -> Any:
        """Return some rows as they were given, with their names."""
        taken, dtype = self.blocks.take(positions), dtype_in_r(self._given._meta, self._extremes)
        return taken._replace(values=taken.values.astype(dtype)).to_result()

    def data(self) -> Any:
        """Return the lazy table, standardised if it was."""
        if self.scaling is None:
            return self._given
        names = self.blocks.column_names
        columns = pd.RangeIndex(self.blocks.shape[1]) if names is None else pd.Index(names)
        return lazy_rows(partial(_scaled_part, self.scaling), self.blocks.collection, columns)


def read_table(part: Any) -> Matrix:
    return read_coded(part).matrix._replace(row_names=None)


def _with_levels(x: Any) -> Any:
    """Categories count as their codes, on which all the partitions must agree."""
    if not isinstance(x, dd.DataFrame):
        return x
    coded = [name for name, dtype in x.dtypes.items() if isinstance(dtype, pd.CategoricalDtype)]
    distinct = dask.compute({name: x[name].drop_duplicates(split_out=1) for name in coded})[0]
    levels = {name: read_variables(distinct[name].to_frame()).levels[0] for name in coded}
    return x.map_partitions(partial(_coded, levels)) if levels else x


def _coded(levels: dict[Any, pd.Index], part: pd.DataFrame) -> pd.DataFrame:
    part = part.copy(deep=False)
    for name, known in levels.items():
        codes = known.get_indexer(part[name])
        part[name] = np.where(codes < 0, np.nan, codes + 1.0)
    return part


def _inspect(values: np.ndarray) -> list[Any]:
    return [*column_extremes(values), np.isnan(values).any(axis=0)]


def _scaling(blocks: Blocks, low: np.ndarray, high: np.ndarray) -> Scaling:
    """Find the means, and the mean absolute deviations from them."""
    centers = np.where(low == high, low, _means(blocks, None))
    return Scaling(centers, _means(blocks, centers))


def _means(blocks: Blocks, centers: np.ndarray | None) -> np.ndarray:
    sums, counts = blocks.total(partial(_sums, centers))
    return np.array([float(s / int(n)) if n else np.nan for s, n in zip(sums, counts, strict=True)])


def _sums(centers: np.ndarray | None, block: Block) -> tuple[np.ndarray, np.ndarray]:
    """Keep the extra bits of R's sums, as fractions, so that the means are rounded only once."""
    values = block.values if centers is None else np.abs(block.values - centers)
    rounded = column_sums(values, na_rm=True)
    if not np.isfinite(rounded).all():
        raise ValueError("the columns' sums overflow, so they cannot be standardised: rescale them")
    rest = column_sums(np.vstack([values, -rounded]), na_rm=True)
    sums = [Fraction(a) + Fraction(b) for a, b in zip(rounded, rest, strict=True)]
    return np.array(sums), np.count_nonzero(~np.isnan(values), axis=0)


def _scaled_part(scaling: Scaling, part: Any) -> np.ndarray:
    return scaling.apply(read_table(part).values)
