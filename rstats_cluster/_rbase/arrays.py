"""NumPy arrays that carry R's attributes."""

import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from . import notebook
from .arithmetic.rounding import r_round
from .frames import labelled_series
from .names import NamesInR, RowNames, held
from .printing.layout import vector_text
from .printing.number_format import label_text
from .result_base import Result
from .shapes import Labels, Sizes
from .subscripts import names_in, positions_named


def label_array(labels: Any) -> np.ndarray:
    """Copy labels into an array, by position. Tuples stay whole and dates stay dates."""
    if isinstance(labels, np.ndarray):
        return np.array(labels, ndmin=1) if type(labels) is not RowNames else labels.copy()
    labels = list(labels) if pd.api.types.is_list_like(labels) else [labels]
    return np.fromiter(labels, object, len(labels))


class RArray(Result, np.ndarray):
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
        return type(self)(values, **{name: copy.copy(value) for name, value in vars(self).items()})

    def _take_missing_attributes(self, operands: tuple[Any, ...]) -> None:
        """As in R, an attribute that the first operand lacks comes from a later one."""
        for operand in operands:
            if isinstance(operand, RArray) and operand.shape == self.shape:
                for name, value in vars(operand).items():
                    if getattr(self, name, False) is None:
                        vars(self)[name] = copy.copy(value)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:
            return self
        plain = np.asarray(array)
        if context is not None and context[0].signature is None and plain.shape == self.shape:
            result = self._like(plain)
            if isinstance(result, RArray):
                result._take_missing_attributes(context[1])
            return result
        return plain[()] if return_scalar else plain

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        result = super().__array_function__(function, types, args, kwargs)
        # These work value by value, but start from a copy that NumPy makes without asking us.
        if function in (np.nan_to_num, np.copy) and type(result) is type(self):
            return self if result is self else self._like(result)
        return result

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

    def __round__(self, digits: int | None = None) -> Any:
        return self._like(r_round(self, digits or 0))

    def argsort(self, *args: Any, **kwargs: Any) -> Any:
        return np.asarray(self).argsort(*args, **kwargs)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        super().sort(*args, **kwargs)
        vars(self).clear()

    def partition(self, *args: Any, **kwargs: Any) -> None:
        super().partition(*args, **kwargs)
        vars(self).clear()

    def _shallow_copy(self) -> Self:
        return type(self)(self, **vars(self))

    def _fitted(self, sizes: Sizes) -> Self:
        if self.ndim:
            sizes["length"] = len(self), "the array"
        return super()._fitted(sizes)

    __str__ = Result.__repr__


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
    >>> sizes[["c", "b"]]
    c b
    2 1
    """

    r_shapes = {"names": Labels("length", optional=True)}

    names = NamesInR()

    def __setattr__(self, attribute: str, value: Any) -> None:
        if attribute == "names" and value is not None:
            value = label_array(value)
            if value.ndim != 1:
                raise ValueError(f"'names' must be a vector, not of shape {value.shape}")
            if len(value) > len(self):
                raise ValueError(
                    f"'names' attribute [{len(value)}] must be the same length as the vector "
                    f"[{len(self)}]"
                )
            if len(value) < len(self):  # R fills up with NA
                value = label_array([*value, *[None] * (len(self) - len(value))])
        super().__setattr__(attribute, value)

    def __getitem__(self, key: Any) -> Any:
        key = self._by_position(key)
        values = np.asarray(self)[key]
        if held(self, "names") is None or not isinstance(values, np.ndarray) or values.ndim != 1:
            return values
        return NamedVector(values, names=self._names_at(key))

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(self._by_position(key), value)

    def _names_at(self, key: Any) -> np.ndarray:
        return np.asanyarray(held(self, "names"))[key]

    def _by_position(self, key: Any) -> Any:
        if not names_in(key):
            return key
        names = [] if self.names is None else list(map(label_text, self.names))
        return positions_named(key, names, "element")

    def sort(self, *args: Any, **kwargs: Any) -> None:
        names = None if held(self, "names") is None else self._names_at(self.argsort(kind="stable"))
        super().sort(*args, **kwargs)
        self.names = names

    def to_pandas(self) -> pd.Series:
        """Return a Series with the index of the data, or indexed by the names."""
        return labelled_series(np.array(self), held(self, "names"))

    def to_text(self, digits: int = 7) -> str:
        if self.ndim != 1:
            return repr(np.asarray(self))
        return vector_text(np.asarray(self), self.names, digits)

    def _short_html(self) -> str:
        return notebook.array_html(np.asarray(self), self.names if self.ndim == 1 else None)
