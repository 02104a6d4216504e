"""Hierarchical clustering and its trees."""

from .cutree import cutree
from .hclust import hclust
from .tree import Hclust

__all__ = ["Hclust", "cutree", "hclust"]
