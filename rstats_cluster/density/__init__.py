"""Clusters as dense regions."""

from .clique import CLIQUE, SubspaceClustering
from .dbscan import Dbscan, dbscan
from .knn_distance import kNNdist, kNNdistplot

__all__ = ["CLIQUE", "Dbscan", "SubspaceClustering", "dbscan", "kNNdist", "kNNdistplot"]
