"""Clustering around means."""

from .kmeans import kmeans
from .result import Kmeans, fitted

__all__ = ["Kmeans", "fitted", "kmeans"]
