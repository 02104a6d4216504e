"""Clustering around medoids."""

__all__: list[str] = []
