"""Hierarchical clustering and its trees."""

from ..transform.cmdscale import cmdscale
from .conversion import as_dendrogram, as_hclust
from .cophenetic import cophenetic
from .cut import cut
from .cutree import cutree
from .dendrogram import Dendrogram
from .elbow import elbow_plot
from .hclust import hclust
from .heatmap import heatmap
from .leaves import is_leaf, labels, order_dendrogram
from .outline import str_r
from .rect_hclust import rect_hclust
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
    "elbow_plot",
    "hclust",
    "heatmap",
    "is_leaf",
    "labels",
    "order_dendrogram",
    "rect_hclust",
    "reorder",
    "rev",
    "str_r",
]
