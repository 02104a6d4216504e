"""Trees from raw data, without the matrix of distances."""

from .hclust_vector import hclust_vector

__all__ = ["hclust_vector"]
