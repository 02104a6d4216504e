"""Distances and dissimilarities between rows."""

from .conversion import as_dist, as_matrix
from .dist import dist

__all__ = ["as_dist", "as_matrix", "dist"]
