"""Clustering around means."""

from . import prediction  # noqa: F401 (registers methods of the generics)
