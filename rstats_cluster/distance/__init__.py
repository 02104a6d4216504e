"""Distances and dissimilarities between rows."""
