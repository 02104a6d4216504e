"""Ranks mapped to [0, 1], for rank distance."""

from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arguments import match_arg
from .._rbase.conditions import warn
from .._rbase.names import name_at
from .correlation.ranks import rank_columns


def unit_ranks(x: Data, ties_method: str = "average") -> np.ndarray | pd.DataFrame:
    """Replace each value by (r − 1)/(M − 1), where r is its rank among M in its column.

    Any distance between the resulting rows is a rank distance. NA stays NA.

    Parameters
    ----------
    x
        Numbers or ordered factors. For an ordered factor r is the level and M the number of
        levels, whether or not they all occur.
    ties_method
        "average" gives tied numbers their mean rank among the M values, as R's `rank` does.
        "dense" ranks the M distinct values.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.unit_ranks({"income": [20, 35, 35, 900, 41]})["income"].tolist()
    [0.0, 0.375, 0.375, 1.0, 0.75]
    """
    ties_method = match_arg(ties_method, ("average", "dense"))
    x = as_table(x)
    coded, level_counts = _with_level_numbers(x)
    data = as_numeric_matrix(coded, refuse_text="'x' must be numeric or ordered")
    columns = np.array(data.values.T, order="C")
    if ties_method == "average":
        ranks, counts = rank_columns(columns), np.count_nonzero(columns == columns, axis=1)
    else:
        ranks, counts = _ranks_of_distinct(columns)
    for position, count in level_counts.items():
        ranks[position], counts[position] = columns[position], count
    if (counts == 1).any():
        name = name_at(int(np.argmax(counts == 1)), data.column_names)
        warn(f"column {name} has a single rank, so it becomes NA")
    ranks -= 1
    ranks /= np.where(counts > 1, counts - 1, np.nan)[:, None]
    return data.shaped_like(ranks.T, x)


def _with_level_numbers(x: Any) -> tuple[Any, dict[int, int]]:
    """Number the levels of ordered factors from 1, and count them by column."""
    if isinstance(x, pd.Series | pd.Categorical) and x.dtype == "category":
        frame = pd.Series(x).to_frame().set_axis(pd.RangeIndex(1), axis=1)
    elif isinstance(x, pd.DataFrame):
        frame = x.copy(deep=False)
    else:
        return x, {}
    counts = {}
    for position, dtype in enumerate(frame.dtypes):
        if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
            codes = frame.iloc[:, position].cat.codes.to_numpy(float)
            frame.isetitem(position, np.where(codes < 0, np.nan, codes + 1))
            counts[position] = len(dtype.categories)
    return frame, counts


def _ranks_of_distinct(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    ranks, counts = np.full(columns.shape, np.nan), np.empty(len(columns), int)
    for position, column in enumerate(columns):
        present = column == column
        distinct, inverse = np.unique(column[present], return_inverse=True)
        ranks[position, present], counts[position] = inverse + 1, len(distinct)
    return ranks, counts
