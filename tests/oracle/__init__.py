"""Compares the package with R: stored outputs and a live session share one record format."""
