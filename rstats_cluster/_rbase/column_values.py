"""The numbers that a frame keeps in its `attrs`, such as the means that `scale` subtracted."""

from typing import Any, Self

import numpy as np

from .arrays import NamedVector
from .public import public


@public
class ColumnValues(np.lib.mixins.NDArrayOperatorsMixin, list):
    """A number for each column. It computes, subscripts and prints as a `NamedVector` does.

    It is a list underneath, because pandas writes `attrs` to Parquet as JSON.
    pandas also hands `attrs` on to slices, where R drops them. `cells`, the size of the whole
    matrix, tells them apart.
    """

    def __init__(
        self, values: Any, names: np.ndarray | None = None, cells: int | None = None
    ) -> None:
        super().__init__(np.asarray(values).tolist())
        self.names, self.cells = names, cells

    @property
    def vector(self) -> NamedVector:
        return NamedVector(np.asarray(self), names=self.names)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(list(self), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if any(each is self for each in options.get("out", ())):
            del options["out"]
        operands = (each.vector if isinstance(each, ColumnValues) else each for each in inputs)
        return getattr(ufunc, method)(*operands, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.vector, name)

    def __getitem__(self, key: Any) -> Any:
        return self.vector[key]

    def __eq__(self, other: Any) -> Any:
        """To join or show frames, pandas asks whether their `attrs` are equal."""
        if isinstance(other, list):
            return np.bool_(list(self) == list(other))
        return self.vector == other

    def copy(self) -> Self:
        return type(self)(self, self.names, self.cells)

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self), (np.asarray(self), self.names, self.cells)

    def to_text(self, digits: int = 7) -> str:
        """Return what R prints."""
        return self.vector.to_text(digits)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        self.vector._repr_pretty_(printer, cycle)
