"""R's names for rows and columns, to and from the caller's pandas index.

The two can differ: R calls the rows of a default index 1…n, and names none of `pam`'s medoids.
Printouts and files show R's names, and pandas objects carry the index, since pandas aligns on it.
"""

from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from .public import public

# R's names are the index's labels, or positions from 1, or none at all, or something else.
Rule = Literal["labels", "numbers", "none", "other"]


@public
class RowNames(np.ndarray):
    """An array of R's names that remembers the caller's `index` for the same rows or columns.

    Subscripts and copies keep the two in step. Writing to the array forgets the index.
    """

    index: pd.Index | None = None
    rule: Rule = "labels"

    def __new__(cls, names: Any, index: pd.Index | None = None, rule: Rule = "labels") -> Self:
        array = np.asarray(names).view(cls)
        array.index, array.rule = index, rule
        return array

    def __getitem__(self, key: Any) -> Any:
        names = np.asarray(self)[key]
        if self.index is None or not isinstance(names, np.ndarray) or names.ndim != 1:
            return names
        index = self.index[np.arange(len(self))[key] if isinstance(key, tuple) else key]
        return RowNames(names.copy(), index, self.rule)

    def __iter__(self) -> Any:
        return iter(np.asarray(self))

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        vars(self).clear()

    def sort(self, *args: Any, **kwargs: Any) -> None:
        super().sort(*args, **kwargs)
        vars(self).clear()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:
            vars(self).clear()
        return np.asarray(array)[()]

    def copy(self, order: Any = "C") -> Self:
        return type(self)(np.array(self), self.index, self.rule)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self), (np.asarray(self), self.index, self.rule)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class NamesInR:
    """An attribute that holds names. Where R has none it reads as None, and `held` has the rest."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: object, owner: type | None = None) -> np.ndarray | None:
        return None if holder is None else r_names(vars(holder).get(self._name))

    def __set__(self, holder: object, names: Any) -> None:
        vars(holder)[self._name] = names


def held(holder: object, attribute: str) -> np.ndarray | None:
    """Return a result's names with the caller's index, to pass them on to another result."""
    return getattr(holder, "__dict__", {}).get(attribute)


def name_at(position: int, names: Any) -> str:
    """Give a 0-based position as R counts it, with its name if it has one."""
    return f"{position + 1}" if names is None else f"{position + 1} ('{names[position]}')"


def is_default(index: pd.Index) -> bool:
    return isinstance(index, pd.RangeIndex) and index.start == 0 and index.step == 1


def labels_of(index: pd.Index) -> np.ndarray | None:
    """Return an axis's labels, or None for a default index: R's automatic row names."""
    return None if is_default(index) else RowNames(np.array(index.to_flat_index().array), index)


def index_of(labels: Any) -> pd.Index:
    """Return the caller's index for some names, or None for none."""
    if labels is None or isinstance(labels, pd.Index):
        return labels
    if isinstance(labels, RowNames) and labels.index is not None:
        return labels.index.view()  # so that naming one index leaves the others alone
    labels = np.asarray(labels) if isinstance(labels, np.ndarray) else list(labels)
    return pd.Index(list(labels) if len(labels) and isinstance(labels[0], tuple) else labels)


def r_names(labels: Any) -> Any:
    """Return the names that R has, which may be none where the caller has labels."""
    return None if isinstance(labels, RowNames) and labels.rule == "none" else labels


def numbered(names: np.ndarray | None, count: int) -> np.ndarray:
    """Number the rows from 1 unless they have names, as many of R's functions do."""
    if names is None:
        return RowNames(np.arange(1, count + 1), pd.RangeIndex(count), "numbers")
    return renamed(names, np.arange(1, count + 1)) if r_names(names) is None else names


def renamed(names: np.ndarray | None, in_r: np.ndarray) -> np.ndarray:
    """Keep the caller's index for rows to which R gives other names."""
    return RowNames(in_r, pd.RangeIndex(len(in_r)) if names is None else index_of(names), "other")


def unnamed(names: np.ndarray | None) -> np.ndarray | None:
    """Keep the caller's index for rows whose names R drops."""
    if (index := index_of(names)) is None or is_default(index):
        return None
    own = names if getattr(names, "rule", "labels") in ("labels", "none") else labels_of(index)
    return RowNames(own, index, "none")


def names_at(names: np.ndarray | None, positions: np.ndarray) -> np.ndarray | None:
    """Return the names of some rows. Where R has none, pandas still needs to know which rows."""
    return RowNames(positions, pd.Index(positions), "none") if names is None else names[positions]
