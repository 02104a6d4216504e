"""Makes pickles name what we export by its public name, so that its file is free to move."""

import sys
from typing import Any, Self, TypeVar

_Exported = TypeVar("_Exported")


class _PublicModule(str):
    """A `__module__` that is spelt as the package, but still finds the module of the source.

    Pickle writes the spelling. `inspect`, `doctest` and `typing` look the name up in
    `sys.modules`, and with a plain string would search the package's `__init__` in vain.
    """

    home: str

    def __new__(cls, package: str, home: str) -> Self:
        name = super().__new__(cls, package)
        name.home = home
        return name

    def __eq__(self, other: object) -> bool:
        return other in (self.home, str(self))

    def __hash__(self) -> int:
        return hash(self.home)

    def __reduce__(self) -> Any:
        return str, (str(self),)


def public(exported: _Exported) -> _Exported:
    """Give a class or function of ours its public name, if its package lists it in `__all__`."""
    home = exported.__module__
    for package in "rstats_cluster.estimators", "rstats_cluster":
        if home.startswith(f"{package}.") and not isinstance(home, _PublicModule):
            if getattr(exported, "__qualname__", None) in sys.modules[package].__all__:
                exported.__module__ = _PublicModule(package, home)
            break
    return exported
