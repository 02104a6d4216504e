"""Cuts trees into groups."""
