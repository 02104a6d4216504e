"""What each component of a result must be, for its parts to fit together.

A dimension is a number, None for any length, or a name such as "n" or "n-1". The first component
with a name sets its length, and the others must agree.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

Dimension = int | str | None


class Misfit(ValueError):
    """What is wrong with a component. The result that holds it adds the names."""


class Sizes(dict[str, tuple[int, str]]):
    """The length of each named dimension, and the component that set it."""

    def fit(self, dimension: Dimension, length: int, component: str, unit: str) -> None:
        if isinstance(dimension, str):
            name, fewer = dimension.removesuffix("-1"), dimension.endswith("-1")
            known, source = self.setdefault(name, (length + fewer, component))
            if length != known - fewer:
                raise Misfit(f"its {unit} is {length}, but '{source}' calls for {known - fewer}")
        elif dimension not in (None, length):
            raise Misfit(f"its {unit} is {length}, not {dimension}")


class Part:
    """A vector, matrix or array of anything.

    An `optional` one may be None or absent. Methods get a `named` one as a `NamedVector`.
    """

    def __init__(self, *dims: Dimension, optional: bool = False, named: bool = False) -> None:
        self.dims, self.optional, self.named = dims, optional, named

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        """Return the component as the methods expect it, or raise `Misfit`. This is quick."""
        if not hasattr(value, "shape"):
            value = self._as_array(value)
        if len(shape := value.shape) != len(self.dims):
            wanted, given = (_RANKS[min(len(each), 3)] for each in (self.dims, shape))
            raise Misfit(f"it must be {wanted}, not {given}")
        units = ("length",) if len(shape) == 1 else ("count of rows", "count of columns", "depth")
        for dimension, length, unit in zip(self.dims, shape, units, strict=False):
            sizes.fit(dimension, length, name, unit)
        return value

    def check_values(self, value: Any, sizes: Sizes) -> None:
        """Make the checks that take a pass over the component."""

    def _as_array(self, value: Any) -> np.ndarray:
        try:
            return np.asarray(value)
        except ValueError:
            raise Misfit("its rows differ in length") from None


_RANKS = ("a single value", "a vector", "a matrix", "an array")


class Labels(Part):
    """The caller's names for things, of any type. R holds them as text."""

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if not isinstance(value, np.ndarray | pd.DataFrame) and is_list_like(
            value, allow_sets=False
        ):
            value = np.fromiter(value, object)  # in which tuples stay whole
        count, source = sizes.get(str(self.dims[0]), (None, ""))
        if getattr(value, "ndim", 0) == 1 and count not in (None, len(value)):
            raise Misfit(f"it has {len(value)} labels for {count} objects in '{source}'")
        return super().read(value, name, sizes)


class Text(Part):
    """One string, which is one of the `choices` if there are any. An optional one may be NA."""

    def __init__(self, *choices: str, optional: bool = False) -> None:
        super().__init__(optional=optional)
        self.choices = choices

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if not isinstance(value, str) and not (self.optional and pd.isna(value) is True):
            raise Misfit(f"expected a string, not {type(value).__name__}")
        if self.choices and value not in self.choices:
            raise Misfit(f"expected one of {', '.join(self.choices)}, not {value!r}")
        return value


class Numbers(Part):
    """Numbers or logicals. A table may need some `columns`; a `full` one has values, none NA."""

    def __init__(
        self, *dims: Dimension, columns: Sequence[str] = (), full: bool = False, **options: bool
    ) -> None:
        super().__init__(*dims, **options)
        self.columns, self.full = list(columns), full

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if not self.dims and isinstance(value, int | float):
            return value
        value = super().read(value, name, sizes)
        is_table = isinstance(value, pd.DataFrame)
        if (array := value.to_numpy() if is_table else np.asarray(value)).dtype.kind not in "fiub":
            array = _as_numbers(array)
            value = pd.DataFrame(array, value.index, value.columns) if is_table else array
        if self.full and (not array.size or np.isnan(array).any()):
            raise Misfit("it holds NA" if array.size else "it is empty")
        if self.columns and not (is_table and {*self.columns} <= {*value.columns}):
            raise Misfit(f"expected a table with the columns {', '.join(self.columns)}")
        if self.columns and not value.columns.is_unique:
            raise Misfit("its columns must differ in name")
        if is_table or (self.dims and isinstance(value, np.ndarray)):
            return value
        return array if self.dims else array.item()


def _as_numbers(array: np.ndarray) -> np.ndarray:
    held = pd.api.types.infer_dtype(array.ravel())
    if held not in ("integer", "floating", "mixed-integer-float", "boolean", "empty"):
        raise Misfit(f"it must be numeric, not {held}")
    return np.where(pd.isna(array), np.nan, array).astype(float)


class Flags(Numbers):
    """True or False, which may be given as 1 or 0."""

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if not self.dims and isinstance(value, bool):
            return value
        flags = np.asarray(value := super().read(value, name, sizes))
        if flags.dtype != bool and not np.isin(flags, (0, 1)).all():
            raise Misfit("it must be True or False")
        return (value if flags.dtype == bool else flags != 0) if self.dims else bool(flags)


class Count(Numbers):
    """A whole number, which may state the length `of` a named dimension."""

    def __init__(self, of: str | None = None, optional: bool = False) -> None:
        super().__init__(optional=optional)
        self.of = of

    def read(self, value: Any, name: str, sizes: Sizes) -> int:
        count = super().read(value, name, sizes)
        if not (count >= 0 and float(count).is_integer()):
            raise Misfit(f"it is {count}, not a count")
        sizes.fit(self.of, int(count), name, "value")
        return count if isinstance(count, int) else int(count)


class Positions(Numbers):
    """Whole numbers from 1 to the length `of` a named dimension."""

    def __init__(self, *dims: Dimension, of: str, optional: bool = False) -> None:
        super().__init__(*dims, optional=optional)
        self.of = of

    def read(self, value: Any, name: str, sizes: Sizes) -> np.ndarray:
        return _positions(super().read(value, name, sizes), self.of, sizes)


def _positions(values: np.ndarray, of: str, sizes: Sizes) -> np.ndarray:
    plain = np.asarray(values)
    most, source = sizes.get(of, (np.inf, of))  # unknown if the components that have it are lazy
    whole = plain.dtype.kind == "i" or np.array_equal(plain, np.trunc(plain + 0.0))
    if plain.size and not (whole and plain.min() >= 1 and plain.max() <= most):
        raise Misfit(f"it must hold whole numbers in 1…{most}, to match '{source}'")
    return values if plain.dtype.kind == "i" else plain.astype(np.int64)


class Permutation(Positions):
    """Each of 1…n, once."""

    def __init__(self, of: str, optional: bool = False) -> None:
        super().__init__(of, of=of, optional=optional)

    def read(self, value: Any, name: str, sizes: Sizes) -> np.ndarray:
        order = super().read(value, name, sizes)
        if np.bincount(order).max(initial=0) > 1:
            raise Misfit(f"expected each of 1 to {len(order)} exactly once")
        return order


class Clusters(Part):
    """Each object's cluster. Scripts rename clusters, so few methods need them to be 1…`of`."""

    def __init__(self, *dims: Dimension, of: str | None = None, **options: bool) -> None:
        super().__init__(*dims, **options)
        self.of = of

    def check_values(self, value: Any, sizes: Sizes) -> None:
        if self.of is not None:
            _positions(Numbers(None).read(value, "", sizes), self.of, sizes)


class Nested(Part):
    """A result of the class with this name. Keywords say which of our dimensions are its own."""

    def __init__(self, kind: str, optional: bool = False, **shared: str) -> None:
        super().__init__(optional=optional)
        self.kind, self.shared = kind, shared

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        # By name, for the class may live above the one that holds it.
        if not any(base.__name__ == self.kind for base in type(value).__mro__):
            raise Misfit(f"expected a {self.kind}, not {type(value).__name__}")
        try:
            value = value._fitted(own := Sizes())
        except ValueError as error:
            raise Misfit(error) from None
        for theirs, ours in self.shared.items():
            if theirs in own:
                sizes.fit(ours, own[theirs][0], name, "size")
        return value


class OrDistances(Part):
    """The `data` that were clustered, or the dist that stood for them."""

    def __init__(self, data: Part) -> None:
        super().__init__(optional=data.optional)
        self.data = data

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        is_dist = "dist" in getattr(type(value), "r_class", ())
        return (Nested("Dist", n="n") if is_dist else self.data).read(value, name, sizes)


class Fields(Part):
    """A plain list with these `parts`, whose dimensions are ours."""

    def __init__(self, optional: bool = False, **parts: Part) -> None:
        super().__init__(optional=optional)
        self.parts = parts

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if not isinstance(value, Mapping):
            raise Misfit(f"expected a list of {', '.join(self.parts)}, not {type(value).__name__}")
        changed = {}
        for field, part in self.parts.items():
            try:
                if (held := value.get(field)) is None and not part.optional:
                    raise Misfit("it is missing")
                if held is not None and (read := part.read(held, field, sizes)) is not held:
                    changed[field] = read
            except Misfit as problem:
                raise Misfit(f"in '{field}', {problem}") from None
        return type(value)(**{**value, **changed}) if changed else value


class Layers(Part):
    """A list of one `layer`, as a map holds its data."""

    def __init__(self, layer: Part, optional: bool = False) -> None:
        super().__init__(optional=optional)
        self.layer = layer

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        if not isinstance(value, list | tuple) or len(value) != 1:
            raise Misfit("expected a list of one layer")
        layer = self.layer.read(value[0], name, sizes)
        return value if layer is value[0] else [layer]
