"""Clusters as dense regions."""

__all__: list[str] = []
