"""Distances and dissimilarities between rows."""

from .conversion import as_dist, as_matrix
from .daisy import daisy
from .dissimilarity import Dissimilarity
from .dist import dist
from .mahalanobis import mahalanobis
from .simil import simil
from .text.adist import adist
from .text.stringdistmatrix import stringdistmatrix

__all__ = [
    "Dissimilarity",
    "adist",
    "as_dist",
    "as_matrix",
    "daisy",
    "dist",
    "mahalanobis",
    "simil",
    "stringdistmatrix",
]
