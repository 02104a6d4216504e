"""Clustering around medoids."""

from . import prediction  # noqa: F401 (registers methods of the generics)
