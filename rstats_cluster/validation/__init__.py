"""Judging a clustering, and choosing k."""

__all__: list[str] = []
