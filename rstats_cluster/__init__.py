"""R's clustering functions in Python: the same arguments and the same bits, faster."""

import lazy_loader

from ._rbase.public import public as _public

# The names are listed in __init__.pyi. A script pays only to import the functions that it calls.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    # A result may hold one of our functions, as that of `clusGap` does, and so pickle its name.
    globals()[name] = exported = _public(_load(name))
    return exported
