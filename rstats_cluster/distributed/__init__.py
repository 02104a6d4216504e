"""Runs `kmeans`, `clara` and `predict` on Dask collections, a block of rows at a time."""
