"""What marks the clusters of a partition, and whether they hold up on other rows."""

from .clusterboot import Clboot, clusterboot
from .interfaces import Clustering, claraCBI, disthclustCBI, hclustCBI, kmeansCBI
from .prediction_strength import Predstr, prediction_strength
from .profile import cluster_profile
from .rand_index import adjustedRandIndex

__all__ = [
    "Clboot",
    "Clustering",
    "Predstr",
    "adjustedRandIndex",
    "claraCBI",
    "cluster_profile",
    "clusterboot",
    "disthclustCBI",
    "hclustCBI",
    "kmeansCBI",
    "prediction_strength",
]
