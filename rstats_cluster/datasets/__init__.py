"""The data sets of R's clustering examples."""

from .loading import data

__all__ = ["data"]
