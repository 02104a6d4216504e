"""The gap statistic of Tibshirani, Walther and Hastie."""

from .clus_gap import clusGap
from .max_se import maxSE
from .result import ClusGap

__all__ = ["ClusGap", "clusGap", "maxSE"]
