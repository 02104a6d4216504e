"""Gaussian mixture models."""

from . import predict as _predict  # noqa: F401 (registers the method)
from . import summary as _summary  # noqa: F401
from .control import emControl
from .mclust import Mclust
from .result import MclustFit

__all__ = ["Mclust", "MclustFit", "emControl"]
