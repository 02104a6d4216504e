"""Merging the nearest clusters in a working copy of the distances, by a linkage formula."""
