"""Clustering around means."""

from . import prediction as prediction
from .kmeans import kmeans
from .result import Kmeans, fitted

__all__ = ["Kmeans", "fitted", "kmeans"]
