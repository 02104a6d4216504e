"""Clustering around means."""

from . import prediction as prediction
from .hkmeans import Hkmeans, hkmeans
from .kmeans import kmeans
from .result import Kmeans, fitted

__all__ = ["Hkmeans", "Kmeans", "fitted", "hkmeans", "kmeans"]
