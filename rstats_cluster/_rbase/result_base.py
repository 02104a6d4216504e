"""What every result has: a public name, a check that its parts fit, and a short view."""

import copy
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, ParamSpec, Self, TypeVar

from . import notebook
from .public import public
from .shapes import Misfit, Part, Sizes

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")


def python_name(r_name: str) -> str:
    return r_name.replace(".", "_")


class Result:
    """The base of every class that a function returns.

    Users may alter a result, so a subclass declares in `r_shapes`, by R's names, what its
    components or attributes must be. It inherits its bases' declarations. Its `plot` and `to_…`
    methods, and its methods of the generics, then see only a result that is `checked`.

    For files and `all_equal`, `r_storage` gives R's type for a part where ours is another:
    "double", "integer", "character", "list" or "data.frame". `r_optional` names the components
    and attributes, at any depth, that R's object has and ours may lack. `r_unsigned` names those
    whose signs mean nothing and are not R's. A class is `r_partial` if it cannot hold every object
    that R gives its `r_class`; such a one is then read as plain data, where others are refused.
    """

    __slots__ = ()

    r_shapes: ClassVar[Mapping[str, Part]] = {}
    r_storage: ClassVar[Mapping[str, str]] = {}
    r_unsigned: ClassVar[tuple[str, ...]] = ()
    r_type: ClassVar[str | None] = None  # R's `typeof`, to tell it from another of its `r_class`
    r_partial: ClassVar[bool] = False
    r_optional: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        public(cls)
        cls.r_shapes = {
            name: part
            for base in reversed(cls.__mro__)
            for name, part in vars(base).get("r_shapes", {}).items()
        }
        for name, method in list(vars(cls).items()):
            if inspect.isfunction(method) and (name == "plot" or name.startswith("to_")):
                setattr(cls, name, checking(method))

    def checked(self, *indexing: str, whole: bool = False) -> Self:
        """Raise a ValueError that names a component which does not fit the others.

        The result comes back as it is, or as a shallow copy if a component had to change form,
        say from a list to an array. Only shapes and types are checked, which is quick, but for
        the components that the caller is `indexing` with, or for all if `whole`.
        """
        result = self._fitted(sizes := Sizes())
        for name in self.r_shapes if whole else indexing:
            if (value := result._held(name)) is not None and not _is_lazy(value):
                try:
                    self.r_shapes[name].check_values(value, sizes)
                except Misfit as problem:
                    raise self._invalid(name, problem) from None
        return result

    def _fitted(self, sizes: Sizes) -> Self:
        result = self
        for name, part in self.r_shapes.items():
            if (value := self._held(name)) is None:
                if not part.optional:
                    raise self._invalid(name, "it is missing")
            elif not _is_lazy(value):
                try:
                    read = self._in_form(part, part.read(value, name, sizes))
                except Misfit as problem:
                    raise self._invalid(name, problem) from None
                if read is not value:
                    result = self._shallow_copy() if result is self else result
                    vars(result)[python_name(name)] = read
        return result

    def _held(self, name: str) -> Any:
        return vars(self).get(python_name(name))

    def _in_form(self, part: Part, value: Any) -> Any:
        return value

    def _shallow_copy(self) -> Self:
        return copy.copy(self)

    def _parts_in_r(self) -> dict[str, Any]:
        """Return the components or attributes that R holds in another form, or that only R has."""
        return {}

    def _adopt_parts(self) -> None:
        """Give parts that were just read from R the form that our functions give them."""

    def _invalid(self, name: str, problem: object) -> ValueError:
        return ValueError(f"invalid {type(self).__name__} ('{name}' component): {problem}")

    def to_text(self, digits: int = 7) -> str:
        """Return what R prints."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.to_text()

    def _short_text(self) -> str:
        """Return what IPython shows. A subclass may know a better way to be short."""
        return notebook.shortened(self.to_text)

    def _short_html(self) -> str:
        """Return what Jupyter shows, with all text escaped."""
        return notebook.text_html(self._view_text())

    def _view_text(self) -> str:
        try:
            return self.checked()._short_text()
        except ValueError as problem:  # a view is how users find out what they have altered
            return str(problem)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._view_text())

    def _repr_html_(self) -> str:
        try:
            return notebook.page(self.checked()._short_html())
        except ValueError as problem:
            return notebook.page(notebook.text_html(str(problem)))


def _is_lazy(value: Any) -> bool:
    """Even the length of a Dask collection may take a pass over the data."""
    return hasattr(type(value), "__dask_graph__")


def checked(x: Any) -> Any:
    """Check `x` if it is a result."""
    return x.checked() if isinstance(x, Result) else x


def checking(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    """Make a function check its first argument."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> _Returned:
        try:
            return function(*map(checked, args[:1]), *args[1:], **kwargs)
        except AttributeError as error:
            owner, name = error.obj, str(error.name)
            # Only some calls need an optional component.
            if isinstance(owner, Result) and name in map(python_name, owner.r_shapes):
                raise owner._invalid(name, "it is missing") from None
            raise

    return call
