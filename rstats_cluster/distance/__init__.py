"""Distances and dissimilarities between rows."""

from .conversion import as_dist, as_matrix
from .daisy import daisy
from .dissimilarity import Dissimilarity
from .dist import dist

__all__ = ["Dissimilarity", "as_dist", "as_matrix", "daisy", "dist"]
