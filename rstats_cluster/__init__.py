"""R's clustering functions in Python: the same arguments and the same bits, faster."""

import builtins as _builtins
import concurrent.futures.thread  # noqa: F401  (it refuses to load once the main thread has ended)
import inspect as _inspect

import lazy_loader

from ._rbase.public import public as _public
from ._rbase.short_names import with_short_names as _with_short_names

# The names are listed in __init__.pyi. A script pays only to import the functions that it calls.
_load, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)

# `import *` leaves Python's own `sum` and `round` alone.
__all__ = [name for name in _names if not hasattr(_builtins, name)]


def __getattr__(name: str) -> object:
    exported = _load(name)
    if _inspect.isfunction(exported):
        exported = _with_short_names(exported)
        # A result may hold one of our functions, as that of `clusGap` does, and so pickle its name.
        exported.__module__ = __name__
    globals()[name] = _public(exported)
    return exported
