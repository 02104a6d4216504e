"""Subscripts that are names: one, or several as in R's ``x[c("a", "b")]``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

_VECTORS = list, tuple, np.ndarray, pd.Index, pd.Series, pd.api.extensions.ExtensionArray


def names_in(key: Any) -> bool:
    """Say whether a subscript is a name or a vector of them."""
    if isinstance(key, _VECTORS) and getattr(key, "ndim", 1) == 1:
        return isinstance(next(iter(key), None), str)
    return isinstance(key, str)


def positions_named(key: Any, names: Sequence[str], noun: str) -> int | list[int]:
    """Return the first position, from 0, of a name or of each of several."""
    first = {name: position for position, name in reversed(list(enumerate(names)))}
    try:
        return first[key] if isinstance(key, str) else [first[name] for name in key]
    except KeyError as absent:
        choices = f"; choose from {', '.join(names)}" if 0 < len(names) < 10 else ""
        raise KeyError(f"no {noun} is named {str(absent.args[0])!r}{choices}") from None
