"""Hierarchical clustering and its trees."""

from ..transform.cmdscale import cmdscale
from .conversion import as_dendrogram, as_hclust
from .cophenetic import cophenetic
from .cut import cut
from .cutree import cutree
from .dendrogram import Dendrogram
from .hclust import hclust
from .leaves import is_leaf, labels, order_dendrogram
from .outline import str_r
from .reorder import reorder, rev
from .tree import Hclust

__all__ = [
    "Dendrogram",
    "Hclust",
    "as_dendrogram",
    "as_hclust",
    "cmdscale",
    "cophenetic",
    "cut",
    "cutree",
    "hclust",
    "is_leaf",
    "labels",
    "order_dendrogram",
    "reorder",
    "rev",
    "str_r",
]
