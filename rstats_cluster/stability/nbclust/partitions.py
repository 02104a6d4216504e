"""The partitions that `NbClust` judges, each made when it is first needed."""

import functools
from collections.abc import Callable

import numpy as np

from ...centroids.kmeans import kmeans
from ...hierarchy.cutting.cutree import cutree
from ...hierarchy.tree import Hclust
from ...rng.stream import own_stream

# Gives each row's cluster, from 0, for a number of clusters.
Partitions = Callable[[int], np.ndarray]


def seeded_kmeans(x: np.ndarray, k: int, iter_max: int = 10) -> np.ndarray:
    """As in R, this starts from seed 1 and leaves the caller's stream where it stops."""
    with own_stream(1, as_set_seed=True):
        return np.asarray(kmeans(x, k, iter_max).cluster) - 1


def by_kmeans(x: np.ndarray, iter_max: int = 10) -> Partitions:
    return functools.cache(lambda k: seeded_kmeans(x, k, iter_max))


def by_cutting(tree: Hclust) -> Partitions:
    return functools.cache(lambda k: np.asarray(cutree(tree, k)) - 1)
