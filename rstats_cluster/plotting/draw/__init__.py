"""The pieces that plots are made of. Only this package imports matplotlib, on first use."""

import importlib.util
from typing import Any

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    if name in __all__ and importlib.util.find_spec("matplotlib") is None:
        raise ImportError("plots need matplotlib: pip install matplotlib", name="matplotlib")
    return _load(name)
