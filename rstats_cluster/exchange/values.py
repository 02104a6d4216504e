"""An object as R holds it: a type, flat values and attributes. Files and comparisons use this."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from .._rbase.public import public
from ..hierarchy.nodes import as_objects

ATOMIC = ("logical", "integer", "double", "character")
NUMERIC = ("integer", "double")
VECTORS = (*ATOMIC, "complex", "raw", "list")


@public
@dataclasses.dataclass(eq=False, slots=True, repr=False)
class RValue:
    """An object as R holds it. `read_rds` gives one for a function, environment or S4 object.

    `type` is R's ``typeof``, and decides what `values` holds.

    logical, integer
        A 1-D array, masked where it is NA.
    double, complex, raw
        A 1-D array, with NA and NaN as everywhere in this package.
    character
        A 1-D array of objects, None where it is NA.
    list, expression, pairlist, language
        A list of `RValue`. A call's first item is its function.
    symbol, builtin, special
        The name.
    closure
        Its environment, arguments and body, or the name of a Python function.
    dendrogram
        A `Dendrogram` on its way to a file or a comparison, which R would nest.
    any other
        What it takes to write the object back. An S4 object's slots are its `attributes`.
    """

    type: str
    values: Any = ()
    attributes: dict[str, "RValue"] = dataclasses.field(default_factory=dict)

    def listed(self, attribute: str) -> list[Any] | None:
        """Return the values of an attribute as Python objects, or None without it."""
        value = self.attributes.get(attribute)
        if value is None or value.type not in (*ATOMIC, "list"):
            return None
        return value.values.tolist() if value.type in ATOMIC else list(value.values)

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.listed("class") or ())

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.listed("dim") or [len(self.values)])

    @property
    def dimnames(self) -> list[Any]:
        """Each axis's labels, or None."""
        axes = self.listed("dimnames") or [NULL] * len(self.shape)
        return [None if axis.type == "NULL" else axis.values for axis in axes]

    @property
    def row_names(self) -> Sequence[Any] | None:
        """A data frame's row names. R shortens 1…n to NA and n, or to NA and −n if automatic."""
        rows = self.listed("row.names")
        if rows and len(rows) == 2 and rows[0] is None and isinstance(rows[1], int):
            return range(1, abs(rows[1]) + 1)
        return rows

    @property
    def components(self) -> dict[str, "RValue"]:
        """A list's items by name."""
        names = self.listed("names") if self.type == "list" else None
        return dict(zip(names or [], self.values, strict=False))

    def having(self, attributes: Mapping[str, "RValue | None"]) -> "RValue":
        """Return the same values with more attributes, and without those given as None."""
        kept = {k: v for k, v in {**self.attributes, **attributes}.items() if v is not None}
        return RValue(self.type, self.values, kept)

    def to_text(self, digits: int = 7) -> str:
        return f"<R {self.type}{f' of class {class_text(self.classes)}' if self.classes else ''}>"

    __repr__ = to_text


NULL = RValue("NULL")


def character(texts: Iterable[str | None]) -> RValue:
    return RValue("character", as_objects(list(texts)))


def integer(numbers: Any) -> RValue:
    return RValue("integer", np.array(numbers, np.int64, ndmin=1))


def as_floats(values: np.ndarray) -> np.ndarray:
    """Copy the numbers or logicals of an `RValue`, with NaN where they are masked."""
    return np.ma.filled(values.astype(float), np.nan)


@public
class WholeDouble(int):
    """A count that R holds as a double, as it must again in a file that we write."""


def class_text(classes: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in classes)
