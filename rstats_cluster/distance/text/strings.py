"""Turns text, however users hold it, into a list of strings with R's names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..._inputs.dask_collections import refuse_dask
from ..._inputs.tables import as_pandas
from ..._rbase.names import labels_of, name_at
from ..._rbase.printing.number_format import label_text
from ..._rbase.result_base import checked


class Strings(NamedTuple):
    texts: list[Any]  # str, or bytes once encoded; empty where missing
    missing: list[int]  # positions
    names: np.ndarray | None

    def encoded(self) -> "Strings":
        return self._replace(texts=[text.encode(errors="surrogatepass") for text in self.texts])


def as_strings(x: Any, argument: str) -> Strings:
    """Coerce as R's `as.character` does. A Series's index or a dict's keys are the names."""
    x = as_pandas(x)
    if isinstance(x, pd.DataFrame):
        if x.shape[1] != 1:
            raise TypeError(f"'{argument}' must be one column of strings, not {x.shape[1]}")
        x = x.iloc[:, 0]
    refuse_dask(x)
    if isinstance(x, Mapping):
        x = pd.Series(dict(checked(x)), dtype=object)
    names = labels_of(x.index) if isinstance(x, pd.Series) else getattr(x, "names", None)
    if isinstance(x, np.ndarray):
        cells = x.ravel("F").tolist() if x.dtype.kind in "UT" else list(x.ravel("F"))
    elif isinstance(x, pd.Series | pd.Index):
        cells = x.tolist() if x.dtype.kind == "O" else list(x.array)
        names = None if isinstance(x, pd.Index) else names
    elif x is not None and pd.api.types.is_scalar(x):
        cells = [x]
    elif pd.api.types.is_list_like(x, allow_sets=False):
        cells = list(x)
    else:
        raise TypeError(f"'{argument}' must be a vector of strings, not {type(x).__name__}")

    missing = []
    if set(map(type, cells)) != {str}:
        for i, cell in enumerate(cells):
            if cell is np.ma.masked or pd.isna(cell) is True:
                missing.append(i)
                cells[i] = ""
            elif pd.api.types.is_scalar(cell):
                cells[i] = label_text(cell)
            else:
                raise TypeError(
                    f"'{argument}' must be a vector of strings: element {name_at(i, names)} "
                    f"is a {type(cell).__name__}"
                )
    return Strings(cells, missing, names)
