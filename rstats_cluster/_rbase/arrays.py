"""NumPy arrays that carry R's attributes."""

import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from .printing import vector_text


class RArray(np.ndarray):
    """An array with attributes, which copies and elementwise arithmetic keep.

    Subclasses declare their attributes with defaults. Whatever changes the shape or the order of
    the values falls back on those defaults, so an attribute never describes the wrong values.
    """

    def __new__(cls, values: Any, **attributes: Any) -> Self:
        array = np.asarray(values).view(cls)
        vars(array).update(attributes)
        return array

    def _like(self, values: np.ndarray) -> Any:
        """Give our attributes to values that were computed from ours one by one."""
        return type(self)(values, **vars(self))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:
            return self
        plain = np.asarray(array)
        if context is not None and context[0].signature is None and plain.shape == self.shape:
            return self._like(plain)
        return plain[()] if return_scalar else plain

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __iter__(self) -> Any:
        return iter(np.asarray(self))

    def __reduce__(self) -> Any:
        return type(self), (np.asarray(self),), vars(self)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.__reduce__()

    def __setstate__(self, attributes: Any) -> None:
        vars(self).update(attributes)

    def __copy__(self) -> Self:
        return self.copy("K")

    def __deepcopy__(self, memo: Any) -> Self:
        return type(self)(np.array(self), **copy.deepcopy(vars(self), memo))

    def copy(self, order: Any = "C") -> Self:
        return self._like(np.asarray(self).copy(order))

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        return self._like(np.asarray(self).astype(*args, **kwargs))

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        return self._like(np.asarray(self).round(decimals, out))

    def argsort(self, *args: Any, **kwargs: Any) -> Any:
        return np.asarray(self).argsort(*args, **kwargs)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        super().sort(*args, **kwargs)
        vars(self).clear()

    def partition(self, *args: Any, **kwargs: Any) -> None:
        super().partition(*args, **kwargs)
        vars(self).clear()

    def to_text(self, digits: int = 7) -> str:
        """Return what R prints."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.to_text()

    __str__ = __repr__


class NamedVector(RArray):
    """A vector whose elements may have `names`. It is assigned to a DataFrame by position.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> sizes = rs.NamedVector([3, 1, 2], names=np.array(["a", "b", "c"]))
    >>> sizes[sizes > 1]
    a c
    3 2
    >>> int(sizes["b"])
    1
    """

    names: np.ndarray | None = None

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            key = self._position(key)
        values = np.asarray(self)[key]
        if self.names is None or not isinstance(values, np.ndarray) or values.ndim != 1:
            return values
        return NamedVector(values, names=np.asarray(self.names)[key])

    def _position(self, name: str) -> int:
        names = [] if self.names is None else list(self.names)
        if name not in names:
            raise KeyError(f"no element is named {name!r}")
        return names.index(name)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        names = None if self.names is None else np.asarray(self.names)[self.argsort(kind="stable")]
        super().sort(*args, **kwargs)
        self.names = names

    def to_pandas(self) -> pd.Series:
        """Return a Series indexed by the names."""
        return pd.Series(np.array(self), index=None if self.names is None else list(self.names))

    def to_text(self, digits: int = 7) -> str:
        if self.ndim != 1:
            return repr(np.asarray(self))
        return vector_text(np.asarray(self), self.names, digits)
