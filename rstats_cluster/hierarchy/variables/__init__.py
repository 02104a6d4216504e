"""Hierarchical clustering of variables."""

from .cutreevar import cutreevar
from .hclustvar import hclustvar

__all__ = ["cutreevar", "hclustvar"]
