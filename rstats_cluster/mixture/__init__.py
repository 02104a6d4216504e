"""Gaussian mixture models."""

__all__: list[str] = []
