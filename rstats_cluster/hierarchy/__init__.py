"""Hierarchical clustering and its trees."""
