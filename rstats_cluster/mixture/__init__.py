"""Gaussian mixture models."""

from . import predict, summary  # noqa: F401 (registers methods of the generics)
