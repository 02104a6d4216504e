"""R's named list, the shape of most results."""

import difflib
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd

from . import notebook
from .arrays import NamedVector
from .names import labels_of, r_names
from .printing.print_r import to_text
from .result_base import Result, python_name
from .shapes import Part
from .subscripts import names_in


class OneObject(Result):
    """Makes NumPy hold a result whole, where it would make an array of its names or branches."""

    __slots__ = ()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        holder = np.empty((), object)
        holder[()] = self
        return holder


class RList(OneObject, Mapping[str, Any]):
    """Named components in order: ``fit.tot_withinss`` is ``fit["tot.withinss"]``.

    A subclass lists R's names for its components in `r_names`, and is built with their Python
    names as keywords, in R's order. Components can be reassigned, and ``fit[["size", "iter"]]``
    picks several.
    """

    # `_as_read` is the outline of a list that came from R, for writing it back as it was.
    __slots__ = ("__dict__", "__weakref__", "_as_read")

    r_class: ClassVar[tuple[str, ...]] = ()
    r_names: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **components: Any) -> None:
        vars(self).update(components)

    def __iter__(self) -> Iterator[str]:
        spelling = {python_name(name): name for name in self._spelt()}
        return (spelling.get(name, name) for name in vars(self))

    def _spelt(self) -> tuple[str, ...]:
        return self.r_names

    def __len__(self) -> int:
        return len(vars(self))

    def keys(self) -> list[str]:  # type: ignore[override]
        """Return R's ``names(x)``."""
        return list(self)

    def __getitem__(self, name: str | Sequence[str]) -> Any:
        if not isinstance(name, str) and names_in(name):
            return self._several(name)
        if not isinstance(name, str) or python_name(name) not in vars(self):
            raise KeyError(self._no_such(name, self.keys()))
        return r_names(vars(self)[python_name(name)])

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and python_name(name) in vars(self)

    def get(self, name: str, default: Any = None) -> Any:
        """Return a component or else `default`, without the slow search for a likely name."""
        return r_names(vars(self)[python_name(name)]) if name in self else default

    def _several(self, names: Iterable[str]) -> "Components":
        spelling = {python_name(name): name for name in self}
        picked = Components(**{python_name(name): self[name] for name in names})
        picked._spelling = tuple(spelling[name] for name in vars(picked))
        return picked

    def __setitem__(self, name: str, value: Any) -> None:
        vars(self)[python_name(name)] = value

    if not TYPE_CHECKING:  # so that type checkers still catch a misspelt component

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_"):  # as copying asks for an empty slot
                raise AttributeError(name)
            raise AttributeError(self._no_such(name, list(vars(self))))

    def _no_such(self, name: object, names: list[str]) -> str:
        close = difflib.get_close_matches(str(name), names, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(names)}"
        return f"{type(self).__name__} has no component {name!r}; {hint}"

    # Components are arrays, for which == has no single answer.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def to_text(self, digits: int = 7) -> str:
        """Return what R prints."""
        return to_text(dict(self), digits)

    def _short_html(self) -> str:
        components = notebook.components_html(vars(self))
        prints_as_list = inspect.unwrap(type(self).to_text) is inspect.unwrap(RList.to_text)
        if prints_as_list:
            return components
        return super()._short_html() + notebook.folded("Components", components)

    def _in_form(self, part: Part, value: Any) -> Any:
        if not part.named or isinstance(value, NamedVector):
            return value
        return NamedVector(
            value, names=labels_of(value.index) if isinstance(value, pd.Series) else None
        )


class Components(RList):
    """Some of a result's components, as a plain list."""

    __slots__ = ("_spelling",)

    _spelling: tuple[str, ...]

    def _spelt(self) -> tuple[str, ...]:
        return getattr(self, "_spelling", ())
