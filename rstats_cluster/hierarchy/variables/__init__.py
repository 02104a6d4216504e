"""Hierarchical clustering of variables."""
