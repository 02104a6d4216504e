"""`sample` and `sample.int`."""

import math
import numbers
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number, Vector
from .._inputs.matrices import as_numeric_vector
from .._inputs.tables import as_pandas
from .._rbase.arguments import LARGEST_INTEGER, PLAIN_NUMBER, as_flag, as_number
from .._runtime.memory import require_memory
from .equal_chances import (
    draw_from_fresh_pools,
    draw_from_pool,
    draw_skipping_repeats,
    draw_with_replacement,
)
from .stream import global_stream
from .unequal_chances import draw_weighted

_LARGEST_POPULATION = 4.5e15
_HASHED_ABOVE = 1e7


def sample(
    x: Data | Number, size: Number | None = None, replace: bool = False, prob: Vector | None = None
) -> Any:
    """Draw R's sample or permutation of the elements of `x`.

    Parameters
    ----------
    x
        What to draw from. As in R, one number of at least 1 stands for 1…x, a matrix for its
        cells by column, and a DataFrame for its columns.
    size, replace, prob
        As in `sample_int`.

    Returns
    -------
    An array, or the kind of object given if that is from pandas or is a list of mixed types.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(7)
    >>> rs.sample(10, 4)
    array([10,  3,  7,  4])
    >>> rs.print_r(rs.sample(["a", "b", "c"], 5, replace=True, prob=[6, 3, 1]))
    [1] "a" "b" "a" "c" "a"
    """
    if isinstance(x, PLAIN_NUMBER) and not isinstance(x, bool) and 1 <= x < math.inf:
        return sample_int(x, size, replace, prob)
    x = as_pandas(x)
    if isinstance(x, pd.DataFrame):
        return x.iloc[:, _draw(x.shape[1], size, replace, prob)]
    if isinstance(x, range) and len(x) > 1:
        return x.start + x.step * _draw(len(x), size, replace, prob)
    items = _as_vector(x)
    if len(items) == 1 and not isinstance(items, list) and items.dtype.kind in "iuf":
        (only,) = items
        if isinstance(only, numbers.Real) and 1 <= float(only) < math.inf:
            return sample_int(float(only), size, replace, prob)
    chosen = _draw(len(items), size, replace, prob)
    if isinstance(items, list):
        return None if x is None else [items[i] for i in chosen]
    return items.iloc[chosen] if isinstance(items, pd.Series) else items[chosen]


def sample_int(
    n: Number,
    size: Number | None = None,
    replace: bool = False,
    prob: Vector | None = None,
    useHash: bool | None = None,
) -> np.ndarray:
    """Draw R's sample from 1…n, as an int64 array.

    Parameters
    ----------
    n
        The size of the population, up to 4.5e15.
    size
        How many to draw. By default, as many as the population holds.
    replace
        Whether an item can be drawn again.
    prob
        A weight for each item. They need not sum to 1.
    useHash
        Whether to discard repeats instead of shrinking a pool, which gives another sample. By
        default it does when n > 1e7 and size ≤ n/2, without `replace` or `prob`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.sample_int(10)
    array([ 9,  4,  7,  1,  2,  5,  3, 10,  6,  8])
    """
    chosen = _draw(n, size, replace, prob, useHash)
    chosen += 1
    return chosen


def draw_rows(n: int, k: int, times: int = 1) -> np.ndarray:
    """Return `times` calls of ``sample.int(n, k)``, 0-based, one a row. Each costs O(k)."""
    _require_enough(n, k)
    rows = np.empty((times, k), np.int64)
    if _hashes_by_default(n, k):
        with global_stream:
            for row in rows:
                draw_skipping_repeats(global_stream, int(n), row)
    else:
        draw_from_fresh_pools(global_stream, int(n), rows)
    return rows


def _draw(n: Any, size: Any, replace: Any, prob: Any, use_hash: Any = None) -> np.ndarray:
    """Check the arguments of `sample_int` and return its sample, 0-based."""
    replace = as_flag(replace, "replace")
    n = as_number(n, "invalid first argument")
    if not 0 <= n <= _LARGEST_POPULATION:
        raise ValueError(f"invalid first argument: expected a number from 0 to 4.5e15, got {n:g}")
    size = n if size is None else as_number(size, "invalid 'size' argument")
    if not -1 < size < math.inf:
        raise ValueError(f"invalid 'size' argument: expected a count, got {size:g}")
    count = int(size)
    if count and n < 1:
        raise ValueError(f"invalid first argument: there is nothing to draw {count} from")
    if not replace:
        _require_enough(int(n), count)
    if use_hash is None:
        use_hash = not replace and prob is None and _hashes_by_default(n, size)
    elif use_hash := as_flag(use_hash, "useHash"):
        _require_hashable(n, count, replace, prob)
    chances = None if prob is None else _chances(prob, int(n), 1 if replace else max(count, 1))

    pool_bytes = 0 if replace else 64 * count if use_hash else 8 * min(int(n), 16 * count)
    require_memory(8 * count + pool_bytes, "the sample", "draw fewer items")
    out = np.empty(count, np.int64)
    if chances is not None:
        draw_weighted(global_stream, chances, replace, out)
    elif use_hash:
        draw_skipping_repeats(global_stream, n, out)
    elif replace:
        # R truncates the population only if it fits an integer.
        draw_with_replacement(global_stream, int(n) if n <= LARGEST_INTEGER else n, out)
    else:
        draw_from_pool(global_stream, int(n), out)
    return out


def _hashes_by_default(n: float, size: float) -> bool:
    return n > _HASHED_ABOVE and size <= n / 2


def _require_enough(n: int, count: int) -> None:
    if count > n:
        raise ValueError(
            "cannot take a sample larger than the population when 'replace = FALSE': "
            f"asked for {count} of {n}"
        )


def _require_hashable(n: float, count: int, replace: bool, prob: Any) -> None:
    if replace:
        raise ValueError("!replace is not TRUE: 'useHash' draws without replacement")
    if prob is not None:
        raise ValueError("is.null(prob) is not TRUE: 'useHash' takes no weights")
    if count > n / 2:
        raise ValueError(f"This algorithm is for size <= n/2: 'useHash' with {count} of {n:g}")


def _chances(prob: Any, n: int, needed: int) -> np.ndarray:
    weights = as_numeric_vector(prob, "'prob' must be numeric")
    if len(weights) != n:
        raise ValueError(f"incorrect number of probabilities: {len(weights)} for {n} items")
    valid = (weights >= 0) & (weights < math.inf)
    if not valid.all():
        first = valid.argmin()
        finite = math.isfinite(weights[first])
        phrase = "negative probability" if finite else "NA in probability vector"
        raise ValueError(f"{phrase}: element {first + 1} is {weights[first]}")
    if (positive := np.count_nonzero(weights)) < needed:
        raise ValueError(f"too few positive probabilities: {positive}, where {needed} are needed")
    with np.errstate(over="ignore"):
        total = weights.cumsum()[-1]  # `sum` would add pairwise
    if total == math.inf:
        raise ValueError("the sum of 'prob' overflows; divide the weights by their largest")
    return weights / total


def _as_vector(x: Any) -> Any:
    """Return something with a length that an array of positions can index, or else a list."""
    if isinstance(x, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return x
    if isinstance(x, np.ndarray):
        return x if x.ndim == 1 else (x if np.ma.isMA(x) else np.asarray(x)).ravel("F")
    if x is None:
        return []
    if isinstance(x, list | tuple):
        kinds = set(map(type, x))
        plain = any(
            all(issubclass(kind, family) for kind in kinds)
            for family in (str, (int, float, np.number, np.bool_))
        )
        return np.array(x) if plain else list(x)
    if not (np.isscalar(x) or isinstance(x, range)):
        raise TypeError(
            f"'x' must be a number, list, array or pandas object, not {type(x).__name__}"
        )
    return np.atleast_1d(x)
