"""Judging a clustering, and choosing k."""

from .silhouette import silhouette
from .silhouette_result import Silhouette, sortSilhouette

__all__ = ["Silhouette", "silhouette", "sortSilhouette"]
