"""Finds the result class for one of R's, and reads what it declares."""

import contextlib
import functools
import importlib
import inspect
from collections.abc import Iterator
from typing import Any

from .._rbase.result_base import Result
from .._rbase.tables import Table
from .values import RValue

# These are converted for what they hold, not as results.
_DATA = ("data.frame", "factor", "Date", "POSIXt", "difftime")
_PACKAGE = __name__.partition(".")[0]


def result_class(x: RValue) -> Any:
    """Return our class for that of `x`, or else for the nearest that it extends, or None."""
    classes = x.classes
    if not classes or classes[-1] in _DATA:
        return None
    fitting = [
        kind
        for kind in result_classes()
        if set(kind.r_class) <= set(classes) and kind.r_type in (None, x.type)
    ]
    return max(fitting, key=lambda kind: (len(kind.r_class), bool(kind.r_type)), default=None)


def result_classes() -> list[Any]:
    """Return every class that declares an `r_class`, but for that of plain tables."""
    _import_exported()
    return [
        kind
        for kind in _descendants(Result)
        if vars(kind).get("r_class") and kind.__module__.startswith(_PACKAGE) and kind is not Table
    ]


@functools.cache
def annotations_of(kind: type) -> dict[str, Any]:
    return {
        name: annotation
        for base in reversed(kind.__mro__)
        for name, annotation in inspect.get_annotations(base).items()
    }


@functools.cache
def _import_exported() -> None:
    package = importlib.import_module(_PACKAGE)
    for name in package.__all__:
        if name[0].isupper():
            with contextlib.suppress(ImportError):  # it needs an extra
                getattr(package, name)


def _descendants(kind: Any) -> Iterator[Any]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
